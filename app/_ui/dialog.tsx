import clsx from 'clsx';
import { X } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId } from 'react';
import { Button } from './button.tsx';

interface DialogProps extends ComponentProps<'dialog'> {
  title: string;
  onClose: () => void;
  /** Uses a wider dialog and a smaller font, as an editor needs. */
  isWide?: boolean;
}

function showModal(dialog: HTMLDialogElement | null): void {
  if (dialog && !dialog.open) dialog.showModal();
}

/** A modal dialog that is open while it is mounted. */
export function Dialog({ title, isWide, className, children, ...props }: DialogProps): ReactNode {
  const titleId = useId();
  return (
    <dialog
      ref={showModal}
      {...props}
      aria-labelledby={titleId}
      className={clsx(
        'm-auto rounded-2xl bg-card text-foreground shadow-2xl backdrop:bg-black/50',
        isWide
          ? 'w-[62rem] max-w-[calc(100%-0.5rem)] p-3 text-sm md:p-6'
          : 'w-[42rem] max-w-[calc(100%-min(2rem,5vw))] p-[min(1.5rem,5vw)]',
        className,
      )}
    >
      <h2
        id={titleId}
        className="mr-[min(3rem,18vw)] mb-4 text-[length:clamp(1rem,6.7vw,1.5rem)] leading-[1.33] font-bold tracking-tight"
      >
        {title}
      </h2>
      <div className={clsx('flex flex-col', isWide ? 'gap-2' : 'gap-4')}>{children}</div>
      <form method="dialog" className="absolute top-[min(1rem,3vw)] right-[min(1rem,1.5vw)]">
        <Button type="submit" variant="ghost" aria-label="Close" className="px-[min(0.85em,4vw)]!">
          <X className="size-5" />
        </Button>
      </form>
    </dialog>
  );
}
