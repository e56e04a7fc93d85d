// What the projected views of a vote and its result have in common.
import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { RoomQuestion } from '#lib/client/displayed-question.ts';
import { getLabelRole } from '#lib/notation/terms.ts';
import type { RunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { QUESTION_TYPES } from '#lib/questions/registry.ts';
import type { ProjectorSlices } from '#lib/room/core/slices.ts';
import { Countdown } from '#app/_ui/countdown.tsx';
import { FormulaText } from '../math/formula-text.tsx';
import { ROLE_CLASS_NAMES } from '../math/formula-view.tsx';
import { formatCorrectAnswer } from '../questions/answer-text.ts';
import { QUESTION_VIEWS } from '../questions/view-registry.ts';

export interface VoteDisplayProps {
  question: RoomQuestion;
  slices: ProjectorSlices;
  runSnapshot: RunSnapshot;
  /** Host controls, on the stage only. */
  action: ReactNode;
}

export function formatPrompt({ questionType, id, roundId }: RoomQuestion): string {
  const { title } = QUESTION_TYPES[questionType];
  return roundId === id ? title : `Again: ${title.charAt(0).toLowerCase()}${title.slice(1)}`;
}

export function AnswerHeading({
  question,
  maxHeadlineLength,
}: {
  question: RoomQuestion;
  maxHeadlineLength: number;
}): ReactNode {
  const answerText = formatCorrectAnswer(question);
  const label = QUESTION_VIEWS[question.questionType].getAnswerLabel?.(question);
  return (
    <h2
      data-question
      className={clsx(
        'font-bold tracking-tight',
        answerText.length > maxHeadlineLength ? 'text-lead' : 'text-headline',
      )}
    >
      Answer:{' '}
      <span className={clsx('inline-block', label ? ROLE_CLASS_NAMES[getLabelRole(label)] : 'text-accent')}>
        <FormulaText text={answerText} />
      </span>
    </h2>
  );
}

export function HostActions({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <div data-slide-control className={clsx('ml-auto flex shrink-0 gap-1 empty:hidden', className)}>
      {children}
    </div>
  );
}

export function VoteStatus({ question: { scored } }: { question: RoomQuestion }): ReactNode {
  return !scored && <p className="text-muted">Seen before, so not scored.</p>;
}

export function VoteTurnout({
  question,
  tally: { votedCount, joinedCount },
}: {
  question: RoomQuestion;
  tally: ProjectorSlices['tally'];
}): ReactNode {
  return (
    <div>
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <p className="text-lead font-bold tracking-tight tabular-nums">
          {votedCount} of {joinedCount} voted
        </p>
        {question.state === 'closed' && <p className="font-bold">Voting is closed</p>}
        {question.state === 'open' && question.endsAt !== undefined && (
          <Countdown endsAt={question.endsAt} className="text-lead" />
        )}
      </div>
      <div className="mt-1 h-3 overflow-hidden rounded-full bg-divider forced-colors:outline">
        <div
          className={clsx(
            'h-full forced-colors:bg-[CanvasText] motion-safe:[transition:width_100ms_linear]',
            question.state === 'closed' ? 'bg-subtle' : 'bg-accent',
          )}
          style={{ width: `${joinedCount && (100 * votedCount) / joinedCount}%` }}
        />
      </div>
    </div>
  );
}
