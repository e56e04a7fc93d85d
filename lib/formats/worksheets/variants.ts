// Generates exercises that have different points but equal difficulty.
import { getProblem } from '../../perceptron/problem.ts';
import { createRandomBelow } from '../../perceptron/random.ts';
import { getSeparability } from '../../perceptron/separability.ts';
import type { TrainingOptions, PointText, Setup } from '../../perceptron/setup.ts';
import { traceSteps, trainPerceptron } from '../../perceptron/trace.ts';
import { type Rejection, createRejection } from '../../rejection.ts';

/**
 * Every variant has two points of each class, and converges in exactly `EPOCH_COUNT` epochs and `UPDATE_COUNT` updates.
 */
const POINT_COUNT = 4;
const EPOCH_COUNT = 3;
const UPDATE_COUNT = 4;
/** The number of steps after the first at which the activation is 0, where students most often make mistakes. */
const TIE_COUNT = 1;
const MAX_COORDINATE = 3;
/** After this many consecutive failed attempts, the options are assumed to allow no more variants. */
const MAX_ATTEMPTS = 200_000;

/** For a given `seed`, the first variants are the same for any `variantCount`. */
export function generateVariants(variantCount: number, seed: number, options: TrainingOptions): Setup[] | Rejection {
  const randomBelow = createRandomBelow(seed);
  const generateCoordinate = (): string => String(randomBelow(2 * MAX_COORDINATE + 1) - MAX_COORDINATE);
  const variants = new Map<string, Setup>();

  for (let attemptCount = 0; variants.size < variantCount; attemptCount++) {
    if (attemptCount > MAX_ATTEMPTS) {
      return createRejection(
        'bad-options',
        `These options allow only ${variants.size} exercises of ${UPDATE_COUNT} updates in ${EPOCH_COUNT} epochs. Try the default options.`,
      );
    }
    const points = Array.from({ length: POINT_COUNT }, (): PointText => [
      generateCoordinate(),
      generateCoordinate(),
      randomBelow(2) ? 1 : -1,
    ]);
    const variantKey = points
      .map((point) => point.join())
      .sort()
      .join(' ');
    const setup = { dataset: { name: `Variant ${variants.size + 1}`, points }, options };
    if (variants.has(variantKey) || !hasTargetDifficulty(setup)) continue;
    variants.set(variantKey, setup);
    attemptCount = 0;
  }
  return [...variants.values()];
}

function hasTargetDifficulty({ dataset, options }: Setup): boolean {
  const positions = new Set(dataset.points.map(([x1, x2]) => `${x1},${x2}`));
  const labelSum = dataset.points.reduce((sum, [, , y]) => sum + y, 0);
  if (labelSum !== 0 || positions.size < POINT_COUNT || positions.has('0,0')) return false;

  const problem = getProblem({
    dataset,
    options: { ...options, maxEpochs: Math.min(EPOCH_COUNT, options.maxEpochs) },
  });
  const { converged, epochs, updates } = trainPerceptron(problem);
  if (!converged || epochs !== EPOCH_COUNT || updates !== UPDATE_COUNT) return false;
  const tieRows = [...traceSteps(problem, problem.initialWeights, 0, POINT_COUNT * EPOCH_COUNT)].filter(
    ({ t, a }) => t > 0 && a === '0',
  );
  return tieRows.length === TIE_COUNT && getSeparability(problem).separable;
}
