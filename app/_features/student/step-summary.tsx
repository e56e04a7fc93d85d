import type { ReactNode } from 'react';
import { describeUpdateRule } from '#lib/notation/notation.ts';
import type { RunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { StepArithmetic } from '../math/step-arithmetic.tsx';
import { FormulaText } from '../math/formula-text.tsx';
import { NextPoint } from '../math/next-point.tsx';
import { VerdictNote } from '../math/verdict-note.tsx';
import { TrainingLoopIndicator } from '../scenes/run/training-loop-indicator.tsx';
import { EXPLANATION_CLASSES } from './student-layout.tsx';

interface StepSummaryProps {
  runSnapshot: RunSnapshot;
  /** Omits details, to leave space for a question's result above. */
  isCompact: boolean;
  /** Whether the student has a marked answer, in which case the start of a run does not greet them. */
  hasScore: boolean;
}

/** The content of the student's panel while no vote is in progress. */
export function StepSummary({ runSnapshot, isCompact, hasScore }: StepSummaryProps): ReactNode {
  const { options, dataset } = runSnapshot.setup;
  const lastRow = runSnapshot.rows.at(-1);
  return (
    <>
      {lastRow && !isCompact && (
        <TrainingLoopIndicator runSnapshot={runSnapshot} isQuestionPending={false} className="text-[0.7rem]" />
      )}
      {lastRow ? (
        <div className={EXPLANATION_CLASSES}>
          <StepArithmetic row={lastRow} options={options} />
        </div>
      ) : (
        <div className="my-auto flex flex-col gap-1 text-center">
          <h2 className="text-xl font-bold">{hasScore ? 'The start of the run' : 'You’re in'}</h2>
          {!hasScore && <p className="text-muted">Waiting for the instructor. Questions will appear here.</p>}
          <p>
            <FormulaText text={describeUpdateRule(options)} />
          </p>
          <p className="text-xs text-muted">{dataset.credit}</p>
        </div>
      )}
      <div className="mt-auto flex flex-col gap-2 text-sm empty:hidden">
        {!(isCompact && runSnapshot.nextPoint) && <VerdictNote runSnapshot={runSnapshot} />}
        {runSnapshot.nextPoint && !isCompact && !runSnapshot.verdict && (
          <NextPoint
            point={runSnapshot.nextPoint}
            isDashed={lastRow !== undefined}
            className="border-t border-divider pt-2 text-base"
          />
        )}
      </div>
    </>
  );
}
