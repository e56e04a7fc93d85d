// Stores only the updates of a run. Any row can be recomputed from them without replaying the run from its start.
import { bisector } from 'd3-array';
import { trainOnPoint, type Weights } from './perceptron.ts';
import { getPointAtStep, type Problem } from './problem.ts';
import { type TraceRow, computeTraceRow } from './trace.ts';
import { memoizeByIdentity } from './memoize.ts';

interface UpdateEntry {
  t: number;
  /** The weights after the update. */
  weights: Weights;
}

export interface UpdateHistory {
  problem: Problem;
  entries: UpdateEntry[];
  /** The number of steps that have been computed. */
  stepCount: number;
}

/** About 1 ms of computation. */
const STEPS_PER_YIELD = 4096;

const stepBisector = bisector((entry: UpdateEntry) => entry.t);

/** Each problem has one history, which is append-only. */
export const getUpdateHistory = memoizeByIdentity((problem: Problem): UpdateHistory => ({
  problem,
  entries: [],
  stepCount: 0,
}));

/**
 * Computes the run up to `endStep`, and yields every `STEPS_PER_YIELD` steps. Several generators may be interleaved on
 * one `updateHistory`.
 */
export function* extendUpdateHistory(updateHistory: UpdateHistory, endStep: number): Generator<void, void> {
  const { points, rule } = updateHistory.problem;
  while (updateHistory.stepCount < endStep) {
    let weights = getWeightsAtStep(updateHistory, updateHistory.stepCount);
    const batchEndStep = Math.min(endStep, updateHistory.stepCount + STEPS_PER_YIELD);
    for (let t = updateHistory.stepCount; t < batchEndStep; t++) {
      const step = trainOnPoint(weights, getPointAtStep(points, t), rule);
      weights = step.weights;
      if (step.updated) updateHistory.entries.push({ t, weights });
    }
    updateHistory.stepCount = batchEndStep;
    yield;
  }
}

/** Counts the updates before step `t`. */
export function countUpdatesBefore({ entries }: UpdateHistory, t: number): number {
  return stepBisector.left(entries, t);
}

export function getWeightsAfterUpdates({ entries, problem }: UpdateHistory, updateCount: number): Weights {
  return entries[updateCount - 1]?.weights ?? problem.initialWeights;
}

/** Returns the initial weights, followed by the weights after each update before step `t`. */
export function listWeightsBeforeStep(updateHistory: UpdateHistory, t: number): Weights[] {
  const updates = updateHistory.entries.slice(0, countUpdatesBefore(updateHistory, t));
  return [updateHistory.problem.initialWeights, ...updates.map(({ weights }) => weights)];
}

/** Returns the weights at the start of step `t`. */
export function getWeightsAtStep(updateHistory: UpdateHistory, t: number): Weights {
  return getWeightsAfterUpdates(updateHistory, countUpdatesBefore(updateHistory, t));
}

export function computeRowAtStep(updateHistory: UpdateHistory, t: number): TraceRow {
  return computeTraceRow(updateHistory.problem, getWeightsAtStep(updateHistory, t), t);
}

/** Counts the mistakes of `epoch` (one-based) within the first `t` steps. */
export function countEpochMistakes(updateHistory: UpdateHistory, epoch: number, t: number): number {
  const pointCount = updateHistory.problem.points.length;
  const countUpdatesThroughEpoch = (epochCount: number): number =>
    countUpdatesBefore(updateHistory, Math.min(t, epochCount * pointCount));
  return countUpdatesThroughEpoch(epoch) - countUpdatesThroughEpoch(epoch - 1);
}
