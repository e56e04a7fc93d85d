// "Not you?" and its undo, for a browser that several students share.
import type { ReactNode } from 'react';
import { InlineButton } from '#app/_ui/button.tsx';
import { UndoNotice } from '#app/_ui/undo-notice.tsx';
import { useStudentSession } from './use-student-session.ts';

export function SwitchProfileButton({ className }: { className?: string }): ReactNode {
  return (
    <InlineButton onClick={() => window.studentSession?.startNewProfile()} className={className}>
      Not you?
    </InlineButton>
  );
}

/** Render it only for a profile that has not joined. */
export function UndoProfileSwitchNotice(): ReactNode {
  if (!useStudentSession()?.canUndoNewProfile) return null;
  return (
    <UndoNotice
      text="This browser now starts as a new student. Earlier answers are kept."
      onUndo={() => window.studentSession?.undoNewProfile()}
    />
  );
}
