import type { ReactNode } from 'react';
import { Dialog } from '#app/_ui/dialog.tsx';
import { OptionsForm } from '../host/options-form.tsx';
import type { HostProps } from '../host/host-props.ts';
import { PlanPicker } from '../plan/plan-picker.tsx';
import {
  AskFirstCheckbox,
  EndRoomButton,
  CreditSettings,
  LockRoomCheckbox,
  TimerSelect,
} from '../host/room-settings.tsx';

export function OptionsDialog({ onClose, ...props }: HostProps & { onClose: () => void }): ReactNode {
  return (
    <Dialog title="Options" isWide onClose={onClose}>
      <div className="grid grid-cols-1 gap-x-8 gap-y-4 text-base md:grid-cols-2">
        <div className="flex flex-col gap-4">
          <OptionsSection title="Lesson plan">
            <PlanPicker {...props} onLoaded={onClose} />
          </OptionsSection>
          <OptionsSection title="Room">
            <TimerSelect {...props} />
            <CreditSettings {...props} />
            <AskFirstCheckbox {...props} />
            <LockRoomCheckbox {...props} />
            <EndRoomButton {...props} />
          </OptionsSection>
        </div>
        <OptionsSection title="The rule">
          <OptionsForm {...props} onApplied={onClose} />
        </OptionsSection>
      </div>
    </Dialog>
  );
}

function OptionsSection({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="flex min-w-0 flex-col gap-2">
      <h3 className="border-b border-divider pb-1 font-semibold">{title}</h3>
      {children}
    </section>
  );
}
