import type { ReactNode } from 'react';
import { Button } from './button.tsx';

/** Focuses `button` if no element has focus, as happens when the focused control is removed. */
function recoverFocus(button: HTMLButtonElement | null): void {
  if (document.activeElement === document.body) button?.focus();
}

/** Reports a removal, with a button that undoes it. */
export function UndoNotice({ text, onUndo }: { text: string; onUndo: () => void }): ReactNode {
  return (
    <div role="status" className="flex items-center gap-2 rounded-xl bg-accent-soft py-1 pr-1 pl-3 text-sm">
      <p className="min-w-0 flex-1 text-left wrap-anywhere">{text}</p>
      {/* Ignore the second click of a double click (`detail` ≥ 2): its target was the removed control. */}
      <Button ref={recoverFocus} onClick={({ detail }) => detail < 2 && onUndo()}>
        Undo
      </Button>
    </div>
  );
}
