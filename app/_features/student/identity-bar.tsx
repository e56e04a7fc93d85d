import { type ReactNode, useState } from 'react';
import { useStore } from 'zustand';
import { computeRunningScore } from '#lib/client/vote-state.ts';
import type { StudentClient } from '#lib/client/student-client.ts';
import type { ClassSlices } from '#lib/room/core/slices.ts';
import { InlineButton } from '#app/_ui/button.tsx';
import { Dialog } from '#app/_ui/dialog.tsx';
import { SimulatedBadge } from '../room/simulated-badge.tsx';
import { AnswerHistoryDialog } from './answer-history-dialog.tsx';
import { SwitchProfileButton } from './profile-switch.tsx';
import { StudentIdForm } from './student-id-form.tsx';
import { useStudentSession } from './use-student-session.ts';

export interface JoinedStudentProps {
  student: StudentClient;
  studentInfo: { name: string; hasId: boolean };
  slices: ClassSlices;
}

/** The student's name and score, with buttons that open the answer history and the student ID form. */
export function IdentityBar({ student, studentInfo, slices: { question, roomInfo } }: JoinedStudentProps): ReactNode {
  const { correctCount, answeredCount } = computeRunningScore(useStore(student.voteState));
  const hasJoinedWithoutIdField = useStudentSession()?.joinAttempt?.hadIdField === false;
  const [dialog, setDialog] = useState<'answers' | 'id' | null>(
    roomInfo.isForCredit && !studentInfo.hasId && hasJoinedWithoutIdField ? 'id' : null,
  );
  const closeDialog = (): void => setDialog(null);

  // A new round or a change of question state closes the answer history, so that the dialog does not hide it.
  const questionPhase = question && `${question.roundId} ${question.state}`;
  const [previousPhase, setPreviousPhase] = useState(questionPhase);
  if (questionPhase && questionPhase !== previousPhase) {
    setPreviousPhase(questionPhase);
    if (dialog === 'answers') closeDialog();
  }

  return (
    <>
      <div className="flex items-center gap-2 text-sm text-muted">
        <h1 className="truncate font-medium">
          <bdi>{studentInfo.name}</bdi>
        </h1>
        <SwitchProfileButton className="mr-auto" />
        {roomInfo.rehearsal && <SimulatedBadge className="text-xs" />}
        <InlineButton aria-haspopup="dialog" onClick={() => setDialog('answers')} className="tabular-nums">
          {answeredCount > 0 ? `Score: ${correctCount} of ${answeredCount}` : 'No score yet'}
        </InlineButton>
      </div>
      {roomInfo.isForCredit && !studentInfo.hasId && (
        <button
          type="button"
          aria-haspopup="dialog"
          onClick={() => setDialog('id')}
          className="my-1 w-full cursor-pointer rounded-lg bg-foreground py-1 text-sm font-semibold text-card"
        >
          Add your student ID for credit
        </button>
      )}
      {dialog === 'answers' && <AnswerHistoryDialog student={student} onClose={closeDialog} />}
      {dialog === 'id' && (
        <Dialog title="For credit" onClose={closeDialog}>
          <StudentIdForm student={student} onSaved={closeDialog} />
        </Dialog>
      )}
    </>
  );
}
