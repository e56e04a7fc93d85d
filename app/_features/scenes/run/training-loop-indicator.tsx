import clsx from 'clsx';
import type { ReactNode } from 'react';
import { type LoopStage, getLoopStage } from '#lib/scenes/run/training-loop.ts';
import type { RunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';

const STAGE_LABELS: Record<LoopStage, [verb: string, rest: string]> = {
  pick: ['Pick', 'the next point'],
  predict: ['Predict', 'its label'],
  update: ['Update', 'if wrong'],
  repeat: ['Repeat', 'until no mistakes'],
};

interface TrainingLoopIndicatorProps {
  runSnapshot: RunSnapshot;
  isQuestionPending: boolean;
  /** Lists the stages in a column that fills the height, instead of in a row. */
  isVertical?: boolean;
  className: string;
}

export function TrainingLoopIndicator({
  runSnapshot,
  isQuestionPending,
  isVertical = false,
  className,
}: TrainingLoopIndicatorProps): ReactNode {
  const currentStage = getLoopStage(runSnapshot, isQuestionPending);
  return (
    <div className={clsx('@container', className)}>
      <ol aria-label="The loop" className={clsx('flex gap-[0.25em]', isVertical && 'h-full flex-col')}>
        {Object.entries(STAGE_LABELS).map(([stage, [verb, rest]]) => (
          <li
            key={stage}
            aria-current={stage === currentStage ? 'step' : undefined}
            className={clsx(
              'flex grow items-center gap-x-[0.25em] rounded-[0.5em] bg-divider/50 py-[0.2em] leading-tight text-muted aria-[current]:bg-accent aria-[current]:text-on-accent',
              isVertical
                ? 'px-[0.8em]'
                : 'flex-col justify-center px-[0.3em] text-center @min-[24em]:whitespace-nowrap @min-[38em]:flex-row',
            )}
          >
            <b className="font-bold">{verb}</b> {rest}
          </li>
        ))}
      </ol>
    </div>
  );
}
