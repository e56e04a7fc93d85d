import clsx from 'clsx';
import type { ReactNode } from 'react';

/** Displayed on every page of a room that has a simulated class. */
export function SimulatedBadge({ className }: { className?: string }): ReactNode {
  return (
    <span
      className={clsx(
        'shrink-0 rounded-[0.4em] bg-secondary px-[0.5em] font-semibold whitespace-nowrap text-card',
        className,
      )}
    >
      Simulated class
    </span>
  );
}
