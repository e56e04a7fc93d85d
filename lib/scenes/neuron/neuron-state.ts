// The values that the neuron diagram shows for a run snapshot.
import type { Label } from '../../perceptron/perceptron.ts';
import type { PointText, WeightsText } from '../../perceptron/setup.ts';
import type { RunSnapshot } from '../../perceptron/run/run-snapshot.ts';

export interface NeuronState {
  /** Null before the first step. */
  point: PointText | null;
  /** The weights that the weighted sum uses, and the weights after any update. */
  before: WeightsText;
  after: WeightsText;
  /** Null until the weighted sum is computed. A `prediction` of 0 is neither class, so it is always a mistake. */
  outcome: { a: string; prediction: Label | 0; updated: boolean } | null;
}

const PREDICTION_AT_ZERO = { update: 0, positive: 1, negative: -1 } as const;

/** While `isQuestionPending`, returns the next point with no outcome. */
export function computeNeuronState(
  { setup, rows, nextPoint, weights }: RunSnapshot,
  isQuestionPending: boolean,
): NeuronState {
  const lastRow = rows.at(-1);
  if (isQuestionPending || !lastRow)
    return { point: isQuestionPending ? nextPoint : null, before: weights, after: weights, outcome: null };

  const { point, before, after, a, updated } = lastRow;
  const sign = a.startsWith('-') ? -1 : 1;
  return {
    point,
    before,
    after,
    outcome: { a, prediction: a === '0' ? PREDICTION_AT_ZERO[setup.options.tie] : sign, updated },
  };
}
