import clsx from 'clsx';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { VoteStatus } from '#lib/client/vote-state.ts';
import type { RoomQuestion } from '#lib/client/displayed-question.ts';
import { QUESTION_TYPES } from '#lib/questions/registry.ts';
import type { PendingQuestion } from '#lib/room/voting/question-slices.ts';
import { Button } from '#app/_ui/button.tsx';
import { Countdown } from '#app/_ui/countdown.tsx';
import { FormulaText } from '../math/formula-text.tsx';
import { formatAnswer } from '../questions/answer-text.ts';
import type { AnswerControls } from '../questions/question-view.ts';
import { QUESTION_VIEWS } from '../questions/view-registry.ts';

interface VoteFormProps {
  question: RoomQuestion<PendingQuestion>;
  voteStatus: VoteStatus;
  answerControls: AnswerControls & { isDraft: boolean };
}

const LONG_TITLE_LENGTH = 20;

export function VoteForm(props: VoteFormProps): ReactNode {
  const { question, voteStatus, answerControls } = props;
  const { id, scored, endsAt } = question;
  const { Instructions, Form } = QUESTION_VIEWS[question.questionType];
  const { title } = QUESTION_TYPES[question.questionType];
  const status = answerControls.isDraft ? 'draft' : voteStatus.status;
  const hint = getHint(props);
  return (
    <>
      <div>
        <div className="flex flex-wrap items-baseline justify-between gap-x-2">
          <h2 className={clsx('font-bold tracking-tight', title.length > LONG_TITLE_LENGTH ? 'text-xl' : 'text-2xl')}>
            {title}
          </h2>
          {!scored && <p className="text-sm text-muted">Not scored</p>}
          {endsAt !== undefined && <Countdown endsAt={endsAt} className="text-xl" />}
        </div>
        <Instructions question={question} />
      </div>
      <div className="mt-auto flex items-center gap-2">
        <p
          role="status"
          className="flex min-h-6 flex-1 items-center justify-center gap-2 text-center font-medium text-muted"
        >
          {status === 'draft' && <span>Not sent yet</span>}
          {status === 'sending' && 'Sending…'}
          {status === 'saved' && (
            <>
              <Check strokeWidth={3} className="size-4 text-accent" />
              <span className="font-semibold text-accent">Vote saved</span>
            </>
          )}
          <span className="text-sm font-normal empty:hidden">{hint && <FormulaText text={hint} />}</span>
        </p>
        {answerControls.onConfirm && (
          // The negative margin keeps the row's height, so that the plot does not resize when a drag removes the button.
          <Button variant="primary" onClick={answerControls.onConfirm} className="-my-1.5 text-sm">
            Send again
          </Button>
        )}
      </div>
      <Form key={id} question={question} {...answerControls} />
    </>
  );
}

function getHint({
  question,
  voteStatus: { status, choice },
  answerControls: { isClosed, isDraft, onConfirm },
}: VoteFormProps): string | null {
  if (isDraft || onConfirm) return status === 'none' ? null : 'Your earlier answer counts.';
  if (isClosed && status === 'saved-earlier') return 'Voting is closed. Your earlier answer counts.';
  if (isClosed) return status === 'none' ? 'Voting is closed. No vote from you.' : 'Voting is closed.';
  if (status === 'saved-earlier') return `Vote again, or your “${formatAnswer(choice, question)}” counts.`;
  if (status !== 'none') return null;
  return QUESTION_VIEWS[question.questionType].inputHint ?? 'You can change your mind while voting is open.';
}
