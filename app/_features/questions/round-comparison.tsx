import clsx from 'clsx';
import type { ReactNode } from 'react';
import { computePercentage } from '#lib/questions/rounds.ts';
import type { AnswerDistribution } from '#lib/questions/answer-distribution.ts';

/** How the answers changed between the first round and the last. Renders nothing if there was only one round. */
export function RoundComparison({
  distribution: { answerChanges, totals },
  hidesCounts = false,
  className,
}: {
  distribution: AnswerDistribution;
  /** If true, only screen readers receive the numbers of changed answers. */
  hidesCounts?: boolean;
  className?: string;
}): ReactNode {
  if (!answerChanges) return null;
  const { firstRoundTotals, toCorrectCount, toIncorrectCount } = answerChanges;
  return (
    <p className={className}>
      <b className="font-bold">
        {computePercentage(firstRoundTotals.correctCount, firstRoundTotals.voteCount)}% →{' '}
        {computePercentage(totals.correctCount, totals.voteCount)}% correct.
      </b>{' '}
      <span className={clsx('in-data-projected:block', hidesCounts && 'sr-only')}>
        {toCorrectCount} changed to the correct answer, {toIncorrectCount} away from it.
      </span>
    </p>
  );
}
