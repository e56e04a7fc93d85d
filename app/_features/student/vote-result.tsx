import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { VoteStatus } from '#lib/client/vote-state.ts';
import type { RoomQuestion } from '#lib/client/displayed-question.ts';
import { formatShortNumber } from '#lib/notation/notation.ts';
import { QUESTION_TYPES } from '#lib/questions/registry.ts';
import { computePercentage } from '#lib/questions/rounds.ts';
import type { RevealedQuestion } from '#lib/room/voting/question-slices.ts';
import { FormulaText } from '../math/formula-text.tsx';
import { formatAnswer, formatCorrectAnswer } from '../questions/answer-text.ts';

const HEADINGS_BY_STATUS: Record<VoteStatus['status'], string> = {
  correct: 'Correct',
  incorrect: 'Not this time',
  sending: 'Sending…',
  saved: 'Vote saved',
  'saved-earlier': 'Vote saved',
  none: 'No vote from you',
};

interface VoteResultProps {
  question: RoomQuestion<RevealedQuestion>;
  voteStatus: VoteStatus;
}

export function VoteResult({ question, voteStatus: { status, choice } }: VoteResultProps): ReactNode {
  const { totals, scored } = question;
  const questionType = QUESTION_TYPES[question.questionType];
  // With exactly two choices the incorrect answer is implied, so it is omitted.
  const incorrectAnswerText =
    status === 'incorrect' && questionType.listChoices?.(question)?.length !== 2 && formatAnswer(choice, question);
  const feedback = status === 'incorrect' && questionType.buildFeedback(formatShortNumber, choice, question);
  const notes = [
    scored ? '' : 'Not scored',
    totals.voteCount > 0 ? `Class: ${computePercentage(totals.correctCount, totals.voteCount)}% correct` : '',
  ].filter(Boolean);
  return (
    <div
      className={clsx('rounded-xl px-3 py-1.5', status === 'correct' ? 'bg-accent text-on-accent' : 'bg-divider/60')}
    >
      <p className="flex items-center justify-between gap-2">
        <strong className="text-xl font-bold">{HEADINGS_BY_STATUS[status]}</strong>
        <span className="flex flex-col text-right text-xs leading-[1.15]">
          {notes.map((note) => (
            <span key={note}> {note}</span>
          ))}
        </span>
      </p>
      {feedback && (
        <p className="mb-1 leading-snug font-medium landscape:text-[0.9375rem] landscape:leading-tight">
          <FormulaText text={feedback.text} />
        </p>
      )}
      {incorrectAnswerText && (
        <p className="text-sm">
          You said <FormulaText text={incorrectAnswerText} />
        </p>
      )}
      <p className="text-sm">
        Answer:{' '}
        <b className="font-bold">
          <FormulaText text={formatCorrectAnswer(question)} />
        </b>
      </p>
    </div>
  );
}
