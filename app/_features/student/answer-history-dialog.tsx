import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { StudentClient } from '#lib/client/student-client.ts';
import { QUESTION_TYPES } from '#lib/questions/registry.ts';
import { isRejection } from '#lib/rejection.ts';
import type { PastAnswer } from '#lib/room/voting/answer-history.ts';
import { StepArithmetic } from '../math/step-arithmetic.tsx';
import { Dialog } from '#app/_ui/dialog.tsx';
import { FormError } from '#app/_ui/form-fields.tsx';
import { FormulaText } from '../math/formula-text.tsx';
import { StudentIdForm } from './student-id-form.tsx';
import { useAnswerHistory } from './use-answer-history.ts';

/** The student's answers to the revealed questions. They are fetched only when the dialog opens. */
export function AnswerHistoryDialog({ student, onClose }: { student: StudentClient; onClose: () => void }): ReactNode {
  const result = useAnswerHistory(student);
  const history = isRejection(result) ? null : result;
  const { slices } = student.store.getState();

  return (
    <Dialog title="Your answers" onClose={onClose}>
      <p className="text-muted">
        On a leaderboard you are <b className="font-semibold text-foreground">{slices?.studentInfo?.alias}</b>.
      </p>
      {slices?.roomInfo?.isForCredit && !slices.ended && <StudentIdForm student={student} />}
      {!result && <p>Loading your answers…</p>}
      {isRejection(result) && <FormError message={result.message} />}
      {history?.length === 0 && <p>No question has been revealed yet.</p>}
      <ol className="flex flex-col gap-2 empty:hidden">
        {history?.map((pastAnswer) => (
          <AnswerHistoryEntry key={pastAnswer.id} {...pastAnswer} />
        ))}
      </ol>
    </Dialog>
  );
}

function AnswerHistoryEntry(props: PastAnswer): ReactNode {
  const { number, questionType, promptText, feedbackText, row, options, correctAnswer, studentAnswer, scored } = props;
  return (
    <li
      className={clsx(
        'rounded-xl px-3 py-2 text-left text-sm',
        studentAnswer?.isCorrect ? 'bg-accent-soft' : 'bg-divider/50',
      )}
    >
      <p className="text-base font-semibold">
        {number}.{' '}
        {studentAnswer ? (
          <>
            You said <FormulaText text={studentAnswer.text} />: {studentAnswer.isCorrect ? 'correct' : 'incorrect'}
          </>
        ) : (
          'You did not vote'
        )}
      </p>
      <p>
        {QUESTION_TYPES[questionType].title} The answer was{' '}
        <b className="font-semibold">
          <FormulaText text={correctAnswer} />
        </b>
        .{!scored && ' Not scored.'}
      </p>
      {studentAnswer && feedbackText && (
        <p className="font-medium">
          <FormulaText text={feedbackText} />
        </p>
      )}
      <div className="mt-1 border-t border-subtle/40 pt-1">
        <FormulaText text={promptText} />
        {row && <StepArithmetic row={row} options={options} />}
      </div>
    </li>
  );
}
