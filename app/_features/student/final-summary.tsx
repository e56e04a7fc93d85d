import { type ReactNode, useState } from 'react';
import { useStore } from 'zustand';
import { computeRunningScore } from '#lib/client/vote-state.ts';
import type { StudentClient } from '#lib/client/student-client.ts';
import type { ClassSlices, Update } from '#lib/room/core/slices.ts';
import { Button } from '#app/_ui/button.tsx';
import { FormError } from '#app/_ui/form-fields.tsx';
import { MessagePage } from '#app/_ui/message-page.tsx';
import { SimulatedBadge } from '../room/simulated-badge.tsx';
import { AnswerHistoryDialog } from './answer-history-dialog.tsx';
import { MissedQuestions } from './missed-questions.tsx';
import { SwitchProfileButton, UndoProfileSwitchNotice } from './profile-switch.tsx';
import { StudentIdForm } from './student-id-form.tsx';

export function FinalSummary({
  student,
  slices: { roomInfo, studentInfo },
}: {
  student: StudentClient;
  slices: Update & ClassSlices;
}): ReactNode {
  const voteState = useStore(student.voteState);
  const { correctCount, answeredCount } = computeRunningScore(voteState);
  const [isHistoryOpen, setHistoryOpen] = useState(false);
  return (
    <MessagePage
      title="This room has ended"
      text={answeredCount > 0 && `You got ${correctCount} of ${answeredCount} correct. Thanks for taking part.`}
    >
      {studentInfo ? (
        <p className="flex flex-wrap justify-center gap-x-2 text-muted">
          <span className="min-w-0 wrap-anywhere">
            You took part as <bdi className="font-medium">{studentInfo.name}</bdi>.
          </span>
          <SwitchProfileButton />
        </p>
      ) : (
        <UndoProfileSwitchNotice />
      )}
      {roomInfo.rehearsal && <SimulatedBadge className="self-center" />}
      <FormError message={voteState.rejectionMessage} />
      {roomInfo.isForCredit && studentInfo && <StudentIdForm student={student} />}
      {studentInfo && <MissedQuestions student={student} />}
      {answeredCount > 0 && (
        <Button size="large" onClick={() => setHistoryOpen(true)}>
          Your answers
        </Button>
      )}
      {isHistoryOpen && <AnswerHistoryDialog student={student} onClose={() => setHistoryOpen(false)} />}
    </MessagePage>
  );
}
