import type { ReactNode } from 'react';
import { buildWeightsFormula } from '#lib/notation/notation.ts';
import type { RunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { FormulaView } from './formula-view.tsx';

export function WeightsDisplay({
  runSnapshot,
  className,
}: {
  runSnapshot: Pick<RunSnapshot, 'weights'>;
  className?: string;
}): ReactNode {
  return (
    <div role="group" aria-label="Weights" className={className}>
      <FormulaView formula={(notation) => buildWeightsFormula(notation, runSnapshot.weights)} />
    </div>
  );
}

/** The weights, in a scene that stays on the stage during a vote. */
export function VoteWeights({ runSnapshot }: { runSnapshot: RunSnapshot }): ReactNode {
  return (
    <div data-question>
      <WeightsDisplay runSnapshot={runSnapshot} className="text-lead font-bold" />
    </div>
  );
}
