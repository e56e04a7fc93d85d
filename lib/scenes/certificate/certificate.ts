// The rows of the run's table, and the checks on them.
import {
  type UpdateHistory,
  listWeightsBeforeStep,
  countUpdatesBefore,
  getWeightsAtStep,
} from '../../perceptron/update-history.ts';
import type { Weights } from '../../perceptron/perceptron.ts';
import { serializeWeights } from '../../perceptron/problem.ts';
import type { RunProgress } from '../../perceptron/run/run-snapshot.ts';

/** The steps that a table lists, without an array of them. */
export interface StepList {
  length: number;
  getStep: (index: number) => number;
  /** Counts the listed steps before step `t`, which is the index of `t` if it is listed. */
  countStepsBefore: (t: number) => number;
}

/** Lists the first `stepCount` steps, or only the updates among them if `showsOnlyUpdates`. */
export function createStepList(updateHistory: UpdateHistory, stepCount: number, showsOnlyUpdates: boolean): StepList {
  if (!showsOnlyUpdates) return { length: stepCount, getStep: (index) => index, countStepsBefore: (t) => t };
  return {
    length: countUpdatesBefore(updateHistory, stepCount),
    getStep: (index) => updateHistory.entries[index]?.t ?? 0,
    countStepsBefore: (t) => countUpdatesBefore(updateHistory, t),
  };
}

function isSameWeights(p: Weights, q: Weights): boolean {
  return p.w[0] === q.w[0] && p.w[1] === q.w[1] && p.b === q.b;
}

/** Whether the locally computed `updateHistory` gives the `weights` and `mistakes` that the client received. */
export function verifyProgress(updateHistory: UpdateHistory, { t, weights, mistakes }: RunProgress): boolean {
  const recomputedWeights = serializeWeights(getWeightsAtStep(updateHistory, t), updateHistory.problem.decimalPlaces);
  return (
    updateHistory.stepCount >= t &&
    recomputedWeights.join() === weights.join() &&
    countUpdatesBefore(updateHistory, t) === mistakes
  );
}

/** Whether the weights at step `t` also occurred before an earlier update, so that past steps reveal future ones. */
export function hasRepeatedWeights(updateHistory: UpdateHistory, t: number): boolean {
  const currentWeights = getWeightsAtStep(updateHistory, t);
  return listWeightsBeforeStep(updateHistory, t)
    .slice(0, -1)
    .some((weights) => isSameWeights(weights, currentWeights));
}
