// Evaluates the convergence theorem for one problem. Here w is (w₁, w₂, b), and w* is the unit separator with the
// maximum margin γ. Each update adds at least ηγ to w·w*, and at most η²R² to |w|². Since w·w* ≤ |w|, the number of
// updates is finite.
import { formatDecimal } from './decimal.ts';
import { computeDotProduct } from './convex-hull.ts';
import type { Weights } from './perceptron.ts';
import { serializeWeights, type Problem } from './problem.ts';
import { getSeparability, buildSignedVectors } from './separability.ts';

export interface ConvergenceGuarantee {
  separable: true;
  hasBias: boolean;
  isZeroInitialized: boolean;
  R: number;
  gamma: number;
  /** w*, as (w₁, w₂, b). */
  separator: readonly [number, number, number];
  /** (R/γ)², computed from exact integers. `text` is in canonical form, and is truncated unless `isExact`. */
  bound: { text: string; isExact: boolean };
  /** The number of updates at which the two bounds are equal. With zero initial weights it is (R/γ)². */
  maxUpdates: number;
  /** After k updates, w·w* is at least `computeMinProjection(k)` and |w| is at most `computeMaxNorm(k)`. */
  computeMinProjection: (k: number) => number;
  computeMaxNorm: (k: number) => number;
  measureWeights: (weights: Weights) => { projection: number; norm: number };
}

export type TheoremResult = ConvergenceGuarantee | { separable: false; witness: number[] };

const BOUND_DECIMAL_PLACES = 30;

export function evaluateConvergenceTheorem(problem: Problem): TheoremResult {
  const separabilityResult = getSeparability(problem);
  if (!separabilityResult.separable) return separabilityResult;

  const { direction, denominator } = separabilityResult;
  const unitSquared = 10n ** BigInt(2 * problem.decimalPlaces.x);
  const radiusSquared = buildSignedVectors(problem)
    .map((z) => computeDotProduct(z, z))
    .reduce((max, normSquared) => (normSquared > max ? normSquared : max));
  const directionNormSquared = computeDotProduct(direction, direction);
  const R = Math.sqrt(computeRatio(radiusSquared, unitSquared));
  const gamma = Math.sqrt(computeRatio(directionNormSquared, denominator ** 2n * unitSquared));

  const scaledBound = radiusSquared * denominator ** 2n * 10n ** BigInt(BOUND_DECIMAL_PLACES);
  const bound = {
    text: formatDecimal(scaledBound / directionNormSquared, BOUND_DECIMAL_PLACES),
    isExact: scaledBound % directionNormSquared === 0n,
  };

  const normalizeComponent = (component: bigint): number =>
    (component < 0n ? -1 : 1) * Math.sqrt(computeRatio(component * component, directionNormSquared));
  const separator = [
    normalizeComponent(direction[0]),
    normalizeComponent(direction[1]),
    normalizeComponent(direction[2]),
  ] as const;
  function measureWeights(weights: Weights): { projection: number; norm: number } {
    const components = serializeWeights(weights, problem.decimalPlaces).map(Number);
    return {
      projection: components.reduce((sum, component, index) => sum + component * (separator[index] ?? 0), 0),
      norm: Math.hypot(...components),
    };
  }

  const { options } = problem.setup;
  const eta = Number(options.eta);
  const initialMeasures = measureWeights(problem.initialWeights);
  // The larger root of computeMinProjection(k)² = computeMaxNorm(k)², written as k² − 2pk − q = 0.
  const p = Number(bound.text) / 2 - initialMeasures.projection / (eta * gamma);
  const q = Math.max(0, initialMeasures.norm ** 2 - initialMeasures.projection ** 2) / (eta * gamma) ** 2;
  const root = Math.sqrt(p * p + q);

  return {
    separable: true,
    hasBias: options.bias,
    isZeroInitialized: options.start.every((weight) => weight === '0'),
    R,
    gamma,
    separator,
    bound,
    maxUpdates: p >= 0 ? p + root : q / (root - p),
    computeMinProjection: (k) => initialMeasures.projection + k * eta * gamma,
    computeMaxNorm: (k) => Math.sqrt(initialMeasures.norm ** 2 + k * (eta * R) ** 2),
    measureWeights,
  };
}

/** Returns `numerator` ÷ `divisor` as a float, for positive integers of any size. */
function computeRatio(numerator: bigint, divisor: bigint): number {
  const decimalPlaces = 20 + Math.max(0, divisor.toString().length - numerator.toString().length);
  return Number(`${(numerator * 10n ** BigInt(decimalPlaces)) / divisor}e-${decimalPlaces}`);
}
