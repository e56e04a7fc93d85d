import type { ReactNode } from 'react';
import { createOverlayToggle, isRunHistoryShown, toggleRunHistory } from '#lib/client/host-commands.ts';
import type { Settings } from '#lib/room/lifecycle/settings.ts';
import { Button } from '#app/_ui/button.tsx';
import { Card } from '#app/_ui/card.tsx';
import { DataControls, RunButtons, SceneSelect, SpeedSelect } from '../host/run-controls.tsx';
import { FileDropHandler } from '../editor/file-drop-handler.tsx';
import { VoteButtons } from '../host/vote-controls.tsx';
import type { ConsoleProps } from '../host/host-props.ts';
import { LiveQuestion } from './live-question.tsx';

const OVERLAY_OPTIONS: [Settings['overlay'], string][] = [
  ['blank', 'Blank'],
  ['qr', 'QR code'],
  ['leaderboard', 'Leaderboard'],
];

/** The controls that are needed during a lecture, sized to fit a phone's first screen. */
export function RemoteControls(props: ConsoleProps): ReactNode {
  const { host, slices } = props;
  const showsRunHistory = isRunHistoryShown(slices.sceneState);
  return (
    <>
      <Card>
        {/* The buttons come first, so that changes to the bars below cause no layout shift of the buttons. */}
        <div className="grid grid-cols-[repeat(auto-fit,minmax(max(7rem,40%),1fr))] gap-2">
          <VoteButtons {...props} className="col-span-full" />
        </div>
        <div className="flex min-h-28 flex-col gap-1">
          <LiveQuestion {...props} />
        </div>
      </Card>
      <Card>
        <div className="grid grid-cols-[repeat(auto-fit,minmax(max(4.85rem,30%),1fr))] gap-2 text-lg">
          <RunButtons {...props} />
        </div>
        <div className="grid grid-cols-[1fr_auto] gap-2">
          <SceneSelect {...props} />
          <SpeedSelect {...props} />
        </div>
        <div className="flex flex-wrap gap-2 empty:hidden [&>select]:flex-1 [&>select]:basis-32">
          <DataControls {...props} />
        </div>
        <div className="flex flex-wrap gap-1 text-sm *:flex-auto *:px-[0.4em]">
          <Button
            variant={showsRunHistory ? 'primary' : 'default'}
            aria-pressed={showsRunHistory}
            onClick={() => host.dispatch(toggleRunHistory)}
          >
            Run history
          </Button>
          {OVERLAY_OPTIONS.map(([overlay, label]) => {
            const isActive = slices.settings.overlay === overlay;
            return (
              <Button
                key={overlay}
                variant={isActive ? 'primary' : 'default'}
                aria-pressed={isActive}
                onClick={() => host.dispatch(createOverlayToggle(overlay))}
              >
                {label}
              </Button>
            );
          })}
        </div>
      </Card>
      <FileDropHandler {...props} />
    </>
  );
}
