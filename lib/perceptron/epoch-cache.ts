// Caches the result of each epoch of a problem, so that a long run can be precomputed incrementally.
import type { Weights } from './perceptron.ts';
import type { Problem } from './problem.ts';
import { runSteps } from './trace.ts';
import { memoizeByIdentity } from './memoize.ts';

type EpochResult = ReturnType<typeof runSteps>;

const getCachedEpochs = memoizeByIdentity<Problem, EpochResult[]>(() => []);

/**
 * Returns the result of the zero-based epoch `epochIndex`. `startWeights` must be the weights at the start of that
 * epoch.
 */
export function getEpochResult(problem: Problem, epochIndex: number, startWeights: Weights): EpochResult {
  return getCachedEpochs(problem)[epochIndex] ?? runSteps(problem, startWeights, 0, problem.points.length);
}

/** Computes epochs until the run ends or passes `endStep`. Yields after each epoch. */
export function* fillEpochCache(problem: Problem, endStep: number): Generator<void> {
  const epochs = getCachedEpochs(problem);
  const pointCount = problem.points.length;
  const epochLimit = Math.min(endStep / pointCount, problem.setup.options.maxEpochs);
  while (epochs.length < epochLimit && epochs.at(-1)?.updates !== 0) {
    epochs.push(runSteps(problem, epochs.at(-1)?.weights ?? problem.initialWeights, 0, pointCount));
    yield;
  }
}
