// The pocket algorithm: of all the weights in a run, it keeps the earliest that classify the most points correctly.
import { type UpdateHistory, countUpdatesBefore, getWeightsAfterUpdates } from './update-history.ts';
import { type Weights, computeMargin } from './perceptron.ts';
import { getPointAtStep, type Problem } from './problem.ts';
import { runToCompletion } from './incremental-task.ts';
import { memoizeByIdentity } from './memoize.ts';

interface PocketState {
  /**
   * `signedVectors` holds y·x₁, y·x₂ and y of each point as floats. `maxMagnitudes` is the largest absolute value of
   * each feature.
   */
  signedVectors: Float64Array;
  maxMagnitudes: [number, number];
  /** At index k, the number of updates that produced the best weights within the first k updates. */
  bestUpdateCounts: number[];
  minErrorCount: number;
}

/** Well above the accumulated error of three floating-point roundings. */
const RELATIVE_ERROR_BOUND = 1e-14;
/** About 1 ms of computation. */
const POINTS_PER_YIELD = 300_000;

/**
 * Evaluates all the weights of the run before step `t`, and returns the best. Yields every `POINTS_PER_YIELD` points.
 */
export function* computePocketWeights(updateHistory: UpdateHistory, t: number): Generator<void, Weights> {
  const { problem } = updateHistory;
  const pocket = getPocketState(problem);
  const { bestUpdateCounts } = pocket;
  const updateCount = countUpdatesBefore(updateHistory, t);
  const updatesPerYield = Math.ceil(POINTS_PER_YIELD / problem.points.length);

  while (bestUpdateCounts.length <= updateCount) {
    const errorCount = countMisclassified(
      problem,
      pocket,
      getWeightsAfterUpdates(updateHistory, bestUpdateCounts.length),
    );
    bestUpdateCounts.push(errorCount < pocket.minErrorCount ? bestUpdateCounts.length : (bestUpdateCounts.at(-1) ?? 0));
    pocket.minErrorCount = Math.min(errorCount, pocket.minErrorCount);
    if (bestUpdateCounts.length % updatesPerYield === 0) yield;
  }
  return getWeightsAfterUpdates(updateHistory, bestUpdateCounts[updateCount] ?? 0);
}

export function getPocketWeights(updateHistory: UpdateHistory, t: number): Weights {
  return runToCompletion(computePocketWeights(updateHistory, t));
}

const getPocketState = memoizeByIdentity(({ points }: Problem): PocketState => {
  const signedVectors = new Float64Array(points.flatMap(({ x, y }) => [y * Number(x[0]), y * Number(x[1]), y]));
  const computeMaxMagnitude = (axis: 0 | 1): number =>
    points.reduce((max, { x }) => Math.max(max, Math.abs(Number(x[axis]))), 0);
  return {
    signedVectors,
    maxMagnitudes: [computeMaxMagnitude(0), computeMaxMagnitude(1)],
    bestUpdateCounts: [],
    minErrorCount: Infinity,
  };
});

/**
 * The count is exact, and stops at `minErrorCount`. Floating point decides only the points whose margin exceeds its
 * error bound.
 */
function countMisclassified(
  { points }: Problem,
  { signedVectors, maxMagnitudes, minErrorCount }: PocketState,
  weights: Weights,
): number {
  const [w1, w2, bias] = [Number(weights.w[0]), Number(weights.w[1]), Number(weights.b)];
  const errorBound =
    RELATIVE_ERROR_BOUND * (Math.abs(w1) * maxMagnitudes[0] + Math.abs(w2) * maxMagnitudes[1] + Math.abs(bias));
  let errorCount = 0;
  for (let offset = 0; offset < signedVectors.length && errorCount < minErrorCount; offset += 3) {
    const margin =
      w1 * (signedVectors[offset] ?? 0) +
      w2 * (signedVectors[offset + 1] ?? 0) +
      bias * (signedVectors[offset + 2] ?? 0);
    errorCount += Number(
      Math.abs(margin) > errorBound ? margin < 0 : computeMargin(weights, getPointAtStep(points, offset / 3)) <= 0n,
    );
  }
  return errorCount;
}
