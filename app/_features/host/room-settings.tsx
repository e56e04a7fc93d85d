import { type ReactNode, useId, useState } from 'react';
import { isPending } from '#lib/questions/question.ts';
import { TIMER_CHOICES_SECONDS } from '#lib/questions/vote-timer.ts';
import { type Address, selectJoinAddress } from '#lib/room/core/join-address.ts';
import { Button } from '#app/_ui/button.tsx';
import { Checkbox } from '#app/_ui/form-fields.tsx';
import { OptionSelect, SelectField } from '#app/_ui/select-field.tsx';
import type { HostProps } from './host-props.ts';
import { useOptimisticState, useRoomSetting } from './optimistic-state.ts';

export function AskFirstCheckbox(props: HostProps): ReactNode {
  const { value, onChange } = useRoomSetting(props, 'askFirst');
  return <Checkbox label="Ask before every step, with the clicker" checked={value} onCheckedChange={onChange} />;
}

export function LockRoomCheckbox({ host, slices }: HostProps): ReactNode {
  const [roomInfo, setLock] = useOptimisticState(host, slices.roomInfo, (change: { locked: boolean }) => ({
    type: 'lock',
    ...change,
  }));
  return (
    <Checkbox
      label="Lock the room to new students"
      checked={roomInfo.locked}
      onCheckedChange={(locked) => setLock({ locked })}
    />
  );
}

export function CreditSettings(props: HostProps): ReactNode {
  const { value: isForCredit, onChange } = useRoomSetting(props, 'isForCredit');
  return (
    <div className="flex w-full flex-wrap items-center justify-between gap-2">
      <Checkbox label="For credit?" checked={isForCredit} onCheckedChange={onChange} />
      {isForCredit ? (
        <ThresholdSelect {...props} />
      ) : (
        <p className="text-sm text-muted">Asks each student for an ID.</p>
      )}
    </div>
  );
}

const THRESHOLD_PERCENTAGES = [1, ...Array.from({ length: 20 }, (_, index) => 5 * (index + 1))];

export function ThresholdSelect(props: HostProps): ReactNode {
  const selectId = useId();
  return (
    <label htmlFor={selectId} className="flex flex-wrap items-center gap-x-2 text-sm">
      Credit for answering
      <OptionSelect
        id={selectId}
        options={THRESHOLD_PERCENTAGES.map((percent) => [percent, `${percent}%`])}
        {...useRoomSetting(props, 'threshold')}
      />
    </label>
  );
}

export function TimerSelect(props: HostProps): ReactNode {
  return (
    <div className="w-full">
      <SelectField
        label="Timer, from the next vote"
        options={[null, ...TIMER_CHOICES_SECONDS].map((seconds) => [
          seconds,
          seconds ? `${seconds} seconds` : 'No timer',
        ])}
        {...useRoomSetting(props, 'timerSeconds')}
      />
    </div>
  );
}

const ADDRESS_TYPE_LABELS: Record<Address['kind'], string> = {
  public: 'public address',
  network: 'this network',
  virtual: 'virtual network',
  vpn: 'VPN',
  loopback: 'this computer only',
};

export function AddressPicker(props: HostProps): ReactNode {
  const { addresses } = props.slices;
  const { value, onChange } = useRoomSetting(props, 'address');
  return (
    <SelectField
      label="Address for students"
      value={selectJoinAddress(addresses, value)?.url ?? null}
      options={addresses.map(({ url, kind }) => [url, `${new URL(url).host} (${ADDRESS_TYPE_LABELS[kind]})`])}
      onChange={onChange}
    />
  );
}

/** Ending a room cannot be undone, so it requires confirmation. */
export function EndRoomButton({ host, slices }: HostProps): ReactNode {
  const [isConfirming, setConfirming] = useState(false);
  return (
    <div className="flex flex-wrap items-center gap-2">
      {isConfirming && (
        <p className="w-full">
          End the room for everyone? Answers are kept, but it cannot be reopened.
          {isPending(slices.question) && ' The open vote will not be scored unless you reveal it first.'}
        </p>
      )}
      <Button onClick={() => setConfirming(!isConfirming)}>{isConfirming ? 'Keep it open' : 'End room'}</Button>
      {isConfirming && (
        <Button variant="primary" onClick={() => host.dispatch({ type: 'end' })}>
          End it now
        </Button>
      )}
    </div>
  );
}
