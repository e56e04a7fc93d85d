import { type ReactNode, useSyncExternalStore } from 'react';

function subscribeToTicks(onTick: () => void): () => void {
  const timer = setInterval(onTick, 200);
  return () => clearInterval(timer);
}

/** `endsAt` is on the clock of `performance.now`. Display only: the server closes the vote. */
export function Countdown({ endsAt, className }: { endsAt: number; className?: string }): ReactNode {
  const remainingSeconds = useSyncExternalStore(subscribeToTicks, () =>
    Math.max(0, Math.ceil((endsAt - performance.now()) / 1000)),
  );
  return (
    <span role="timer" aria-label="Time left" className={className}>
      <span translate="no" className="font-bold tabular-nums">
        {Math.floor(remainingSeconds / 60)}:{String(remainingSeconds % 60).padStart(2, '0')}
      </span>
    </span>
  );
}
