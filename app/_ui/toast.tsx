import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';

/** A live region for transient messages. Its position is fixed, so that they cause no layout shift. */
export function ToastContainer({ className, children }: { className: string; children: ReactNode }): ReactNode {
  return (
    <div
      aria-live="polite"
      className={clsx('pointer-events-none fixed inset-x-2 z-30 flex flex-col items-center gap-2', className)}
    >
      {children}
    </div>
  );
}

/** Renders nothing without `children`. `onDismiss` adds an OK button. */
export function Toast({ children, onDismiss }: { children: ReactNode; onDismiss?: () => void }): ReactNode {
  if (!children) return null;
  return (
    <div className="pointer-events-auto flex items-center gap-3 max-w-[48em] rounded-xl bg-foreground px-[1em] py-[0.45em] font-medium text-card shadow-lg">
      {children}
      {onDismiss && (
        <Button className="text-sm text-foreground in-data-projected:text-base" onClick={onDismiss}>
          OK
        </Button>
      )}
    </div>
  );
}
