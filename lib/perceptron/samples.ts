// Random datasets that are suitable for teaching. A seed gives the same points on every machine.
import { sort } from 'd3-array';
import { formatDecimal } from './decimal.ts';
import type { Label } from './perceptron.ts';
import { type Problem, getProblem } from './problem.ts';
import { type RandomSymmetric, createRandomSymmetric } from './random.ts';
import { getSeparability } from './separability.ts';
import { DEFAULT_OPTIONS, type PointText } from './setup.ts';
import { traceSteps, trainPerceptron } from './trace.ts';

const POINTS_PER_CLASS = 10;
// Lengths are in tenths, so that the displayed arithmetic stays short.
const HALF_WIDTH = 30;
const HALF_HEIGHT = 22;
const SPACING = 6;
const MIN_MARGIN = 2;

/**
 * Under the default options, the sample converges in 3 to 6 epochs, after at least 6 updates and a large rotation of
 * the line.
 */
export function generateSeparableSample(seed: number): PointText[] {
  return sampleUntilAccepted(seed, 0, (problem) => {
    const { converged, epochs, updates } = trainPerceptron(problem);
    return converged && epochs >= 3 && updates >= 6 && hasLargeRotation(problem, epochs);
  });
}

/** Generates two classes with a few points on the wrong side of the line between them. */
export function generateNonSeparableSample(seed: number): PointText[] {
  return sampleUntilAccepted(seed, 2, (problem) => !getSeparability(problem).separable);
}

function sampleUntilAccepted(
  seed: number,
  outlierCount: number,
  isAcceptable: (problem: Problem) => boolean,
): PointText[] {
  const randomSymmetric = createRandomSymmetric(seed);
  for (;;) {
    const points = samplePoints(randomSymmetric, outlierCount);
    const options = { ...DEFAULT_OPTIONS, maxEpochs: 6 };
    if (isAcceptable(getProblem({ dataset: { name: '', points }, options }))) return points;
  }
}

/**
 * Samples points on both sides of a random line. The last `outlierCount` points of each class may lie slightly across
 * it.
 */
function samplePoints(randomSymmetric: RandomSymmetric, outlierCount: number): PointText[] {
  const [nx, ny] = [randomSymmetric(9), randomSymmetric(9) || 1];
  const offset = randomSymmetric(6);
  const normalLength = Math.sqrt(nx * nx + ny * ny);

  const points: { x1: number; x2: number; y: Label }[] = [];
  while (points.length < 2 * POINTS_PER_CLASS) {
    const y = points.length % 2 === 0 ? 1 : -1;
    const [x1, x2] = [randomSymmetric(HALF_WIDTH), randomSymmetric(HALF_HEIGHT)];
    const signedDistance = y * ((nx * x1 + ny * x2) / normalLength + offset);
    const isOutlier = points.length >= 2 * (POINTS_PER_CLASS - outlierCount);
    const isMarginValid = isOutlier
      ? signedDistance < MIN_MARGIN && signedDistance > -2 * SPACING
      : signedDistance >= MIN_MARGIN;
    const isTooClose = points.some(
      (otherPoint) => (otherPoint.x1 - x1) ** 2 + (otherPoint.x2 - x2) ** 2 < (SPACING - 1) ** 2,
    );
    if (isMarginValid && !isTooClose) points.push({ x1, x2, y });
  }

  return sort(points, () => randomSymmetric(1_000_000)).map(({ x1, x2, y }) => [
    formatDecimal(BigInt(x1), 1),
    formatDecimal(BigInt(x2), 1),
    y,
  ]);
}

/** Whether the final line is at least 45° from the first. */
function hasLargeRotation(problem: Problem, epochCount: number): boolean {
  const rows = [...traceSteps(problem, problem.initialWeights, 0, epochCount * problem.points.length)];
  const [p = 0, q = 0] = rows[0]?.after.map(Number) ?? [];
  const [r = 0, s = 0] = rows.at(-1)?.after.map(Number) ?? [];
  return Math.abs(p * s - q * r) > Math.abs(p * r + q * s);
}
