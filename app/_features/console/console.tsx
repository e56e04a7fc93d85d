import { type ComponentType, type ReactNode, useState } from 'react';
import { isPending } from '#lib/questions/question.ts';
import { Button } from '#app/_ui/button.tsx';
import { Card } from '#app/_ui/card.tsx';
import { REFLOW_CLASS_NAME } from '#app/_ui/reflow.ts';
import { LazyComponent } from '#app/_ui/lazy-component.tsx';
import { OptionsForm } from '../host/options-form.tsx';
import { SimulatedBadge } from '../room/simulated-badge.tsx';
import { StartRoomButton } from '../home/start-room-button.tsx';
import { HostToasts } from '../host/host-toasts.tsx';
import { AddressPicker, AskFirstCheckbox, EndRoomButton, CreditSettings, TimerSelect } from '../host/room-settings.tsx';
import { useHostShortcuts } from '../host/use-host-shortcuts.tsx';
import { buildJoinInfo } from '../projector/join-info.ts';
import type { ConsoleProps } from '../host/host-props.ts';
import { PrivacyScreen, isPossiblyProjected } from './privacy-screen.tsx';
import { HostDevicesCard } from './host-devices-card.tsx';
import { DiagnosisFindings } from '../report/diagnosis-findings.tsx';
import { PlanEditor, SavePlanButton } from '../plan/plan-editor.tsx';
import { CurrentStopCard } from '../plan/current-stop-card.tsx';
import { RemoteControls } from './remote-controls.tsx';
import { Roster } from '../roster/roster.tsx';
import { SceneCard } from './scene-card.tsx';
import { type GradesProps, useGrades } from '../roster/use-grades.ts';

const loadReport = async (): Promise<ComponentType<GradesProps>> => (await import('../report/report.tsx')).Report;

export function Console(consoleProps: Omit<GradesProps, 'grades'>): ReactNode {
  const props = { ...consoleProps, grades: useGrades(consoleProps) };
  const { host, slices } = props;
  const [isCovered, setCovered] = useState(isPossiblyProjected);
  const [isReportRequested, setReportRequested] = useState(false);
  const isReportVisible = isReportRequested || slices.ended;

  if (isCovered) {
    return (
      <>
        <PrivacyScreen joinInfo={buildJoinInfo(host.code, slices)} onDismiss={() => setCovered(false)} />
        <HostShortcuts {...props} />
      </>
    );
  }
  return (
    <main className="mx-auto flex max-w-7xl flex-col gap-2 p-2 md:gap-4 md:p-4 print:block print:p-0">
      <header className="flex flex-wrap items-center gap-x-2 gap-y-1 pl-2 print:mb-2">
        <h1 className="text-lg font-bold">{isReportVisible ? 'Report' : 'Console'}</h1>
        <p className="flex-1 text-sm whitespace-nowrap text-muted">
          <b className="font-semibold tracking-wider">{host.code}</b> {slices.ended && 'has ended'}
        </p>
        {slices.roomInfo.rehearsal && (
          <SimulatedBadge className="text-center text-sm max-sm:order-last max-sm:mt-1 max-sm:w-full" />
        )}
        <div className="flex flex-wrap gap-1 text-sm print:hidden">
          {slices.ended ? (
            <>
              <SavePlanButton {...props} />
              <StartRoomButton roomOptions={{ sourceCode: host.code }}>Teach this again</StartRoomButton>
            </>
          ) : (
            <Button onClick={() => setReportRequested(!isReportRequested)}>
              {isReportRequested ? 'Controls' : 'Report'}
            </Button>
          )}
          <Button variant="ghost" onClick={() => setCovered(true)}>
            Hide
          </Button>
        </div>
      </header>

      {isReportVisible ? (
        <>
          <LazyComponent load={loadReport} props={props} fallback={<p className="p-4 text-muted">Loading…</p>} />
          {slices.ended && (
            <div className="grid grid-cols-1 items-start gap-2 md:grid-cols-2 md:gap-4 print:hidden">
              <Roster {...props} />
              <HostDevicesCard {...props} />
            </div>
          )}
        </>
      ) : (
        <>
          <ConsoleDashboard {...props} />
          <HostShortcuts {...props} />
        </>
      )}
      <HostToasts host={host} slices={slices} className="top-2 text-sm" />
    </main>
  );
}

/** Not mounted with the report, where the same keys scroll the page. */
function HostShortcuts({ host }: ConsoleProps): ReactNode {
  return useHostShortcuts(host).shortcutDialog;
}

function ConsoleDashboard(props: GradesProps): ReactNode {
  const { host, slices } = props;
  return (
    <div className="grid grid-cols-1 items-start gap-2 md:grid-cols-2 md:gap-4 xl:grid-cols-3">
      <Column>
        <CurrentStopCard {...props} />
        <RemoteControls {...props} />
      </Column>
      <Column>
        <Card title="Misconceptions" className={REFLOW_CLASS_NAME}>
          <Button
            disabled={isPending(slices.question)}
            onClick={() => host.dispatch({ type: 'ask', format: 'diagnostic' })}
          >
            Ask a diagnostic question
          </Button>
          <DiagnosisFindings diagnosis={slices.diagnosis} />
        </Card>
        <SceneCard {...props} />
        <Roster {...props} />
      </Column>
      <Column>
        <PlanEditor {...props} />
        <Card title="Options">
          <OptionsForm {...props} />
        </Card>
        <Card title="Room" className={REFLOW_CLASS_NAME}>
          <TimerSelect {...props} />
          <AskFirstCheckbox {...props} />
          <CreditSettings {...props} />
          <AddressPicker {...props} />
          <p className="text-sm text-muted">
            A classroom computer can show the stage without controls at {buildJoinInfo(host.code, slices).shortUrl}
            /screen.
          </p>
          <EndRoomButton {...props} />
        </Card>
        <HostDevicesCard {...props} />
      </Column>
    </div>
  );
}

function Column({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-col gap-2 md:gap-4">{children}</div>;
}
