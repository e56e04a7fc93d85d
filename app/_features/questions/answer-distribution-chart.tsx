import clsx from 'clsx';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { computePercentage } from '#lib/questions/rounds.ts';
import type { AnswerDistribution } from '#lib/questions/answer-distribution.ts';
import { FormulaText } from '../math/formula-text.tsx';

interface AnswerDistributionChartProps {
  distribution: AnswerDistribution;
  /** Limits the causes of incorrect answers to those of the most frequent ones. */
  maxCauseCount?: number;
  className?: string;
}

/** A bar chart of the answer distribution, with each answer on its bar and a check mark on the correct one. */
export function AnswerDistributionChart({
  distribution: { bars, totals },
  maxCauseCount = Infinity,
  className,
}: AnswerDistributionChartProps): ReactNode {
  const explainedBars = bars
    .filter(({ cause, count }) => cause && count > 0)
    .sort((p, q) => q.count - p.count)
    .slice(0, maxCauseCount);
  return (
    <ul aria-label="How the class voted" className={clsx('flex flex-col gap-[0.25em]', className)}>
      {bars.map((bar, index) => (
        <li key={index} className="flex grow flex-col overflow-hidden rounded-[0.35em] bg-divider/40">
          <div className="relative isolate flex grow items-center gap-[0.3em] px-[0.45em] py-[0.1em] tabular-nums @max-3xs:flex-wrap">
            <span
              className={clsx(
                'absolute inset-y-0 left-0 -z-10 border-b-[0.15em] motion-safe:[transition:width_100ms_linear]',
                bar.isCorrect ? 'border-accent bg-accent/30' : 'border-subtle bg-subtle/35',
              )}
              style={{ width: `${totals.voteCount && (100 * bar.count) / totals.voteCount}%` }}
            />
            <span className={clsx(bar.isCorrect && 'font-bold')}>
              <FormulaText text={bar.text} />
            </span>
            {bar.isCorrect && (
              <Check role="img" aria-label="the correct answer" strokeWidth={3.5} className="size-[1em] shrink-0" />
            )}
            <span className={clsx('ml-auto whitespace-nowrap', bar.isCorrect && 'font-bold')}>
              {bar.count} ({computePercentage(bar.count, totals.voteCount)}%)
            </span>
          </div>
          {explainedBars.includes(bar) && (
            <div className="px-[0.45em] text-muted">
              <p className="in-data-projected:text-body">
                <FormulaText text={`They ${bar.cause}.`} />
              </p>
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}
