import { scaleToUnits } from './decimal.ts';
import { computeDotProduct, findMinNormPoint, type Vector3 } from './convex-hull.ts';
import { isMisclassified, multiplyByLabel } from './perceptron.ts';
import { getPointAtStep, type Problem } from './problem.ts';
import { memoizeByIdentity } from './memoize.ts';

/** Each result includes its proof. */
export type Separability =
  /**
   * `direction` is a (w₁, w₂, b) with y·a > 0 at every point. Its length divided by `denominator` is the margin γ, in
   * the units of x.
   */
  | { separable: true; direction: Vector3; denominator: bigint }
  /** The indexes of at most four points that no line separates. */
  | { separable: false; witness: number[] };

/**
 * Some line has y·a > 0 everywhere exactly when the origin is outside the hull of the vectors y·(x₁, x₂, 1).
 * Without a bias the line must pass through the origin, and the third coordinate is 0.
 */
export const getSeparability = memoizeByIdentity((problem: Problem): Separability => {
  const { numerator, denominator, vertices } = findMinNormPoint(buildSignedVectors(problem));
  return computeDotProduct(numerator, numerator) > 0n
    ? { separable: true, direction: numerator, denominator }
    : { separable: false, witness: vertices.map(({ index }) => index) };
});

export function buildSignedVectors({ points, decimalPlaces, setup }: Problem): Vector3[] {
  const biasInput = setup.options.bias ? scaleToUnits('1', decimalPlaces.x) : 0n;
  return points.map(({ x, y }) => [multiplyByLabel(y, x[0]), multiplyByLabel(y, x[1]), multiplyByLabel(y, biasInput)]);
}

/**
 * Whether the data proves that every epoch has a mistake under the problem's tie rule. A witness's margins have a
 * weighted sum of 0, so if none is negative, all are 0. That is a mistake unless the tie rule treats every witness
 * point as correct.
 */
export function isConvergenceImpossible(problem: Problem): boolean {
  const result = getSeparability(problem);
  if (result.separable) return false;
  return result.witness.some((index) => isMisclassified(0n, getPointAtStep(problem.points, index).y, problem.rule.tie));
}
