// The grid on which weights are explored, and their exact evaluation on a dataset.
import { countDecimalPlaces, formatDecimal, normalizeDecimal, scaleToUnits } from '../../perceptron/decimal.ts';
import { memoizeByIdentity } from '../../perceptron/memoize.ts';
import { computeActivation, isMisclassified } from '../../perceptron/perceptron.ts';
import { getProblem } from '../../perceptron/problem.ts';
import type { Dataset, Setup, WeightsText } from '../../perceptron/setup.ts';

/** A drag keeps each component of w within this magnitude. */
export const MAX_DRAGGED_WEIGHT = 2;
/** The grid step of w₁ and w₂ is 10 to this power. */
export const WEIGHT_STEP_EXPONENT = -1;

/** Keeps the grid within the digits that a decimal may have. */
const MAX_SCALE_EXPONENT = 30;
const MIN_BIAS_STEP_COUNT = 30;
const MAX_BIAS_STEP_COUNT = 300;
/** The candidates for the initial w. Their tips are off the integer grid, where small datasets have their points. */
const INITIAL_DIRECTIONS = [
  [0.5, 1.5],
  [1.5, 0.5],
  [-0.5, 1.5],
  [1.5, -0.5],
  [-1.5, 0.5],
  [0.5, -1.5],
  [-0.5, -1.5],
  [-1.5, -0.5],
] as const;

export interface ExploreGrid {
  /** w is drawn from the origin at this multiple of its length: a power of ten of the order of the coordinates. */
  arrowScale: number;
  /** The grid step of b is 10 to this power. */
  biasStepExponent: number;
  /** The slider of b has this many grid steps on each side of 0. */
  biasStepCount: number;
}

export const getExploreGrid = memoizeByIdentity(({ points }: Dataset): ExploreGrid => {
  const magnitudes = points.map(([x1, x2]) => [Math.abs(Number(x1)), Math.abs(Number(x2))] as const);
  const maxCoordinate = Math.max(...magnitudes.flat()) || 1;
  const exponent = clampMagnitude(Math.floor(Math.log10(maxCoordinate)), MAX_SCALE_EXPONENT);
  const arrowScale = Number(`1e${exponent}`);
  const maxSum = Math.max(...magnitudes.map(([x1, x2]) => x1 + x2));
  return {
    arrowScale,
    biasStepExponent: exponent + WEIGHT_STEP_EXPONENT,
    biasStepCount: Math.min(
      MAX_BIAS_STEP_COUNT,
      Math.max(MIN_BIAS_STEP_COUNT, 10 * Math.ceil((1.5 * maxSum) / arrowScale)),
    ),
  };
});

/** Returns the multiple of its length at which `w` is drawn. Typed weights may be too long for the grid's `arrowScale`. */
export function computeArrowScale(w: { x: number; y: number }, { arrowScale }: ExploreGrid): number {
  const overflowRatio = Math.max(Math.abs(w.x), Math.abs(w.y), MAX_DRAGGED_WEIGHT) / MAX_DRAGGED_WEIGHT;
  const powerOfTen = 10 ** Math.floor(Math.log10(overflowRatio));
  const divisor = [1, 2, 5].find((digit) => digit * powerOfTen >= overflowRatio) ?? 10;
  return arrowScale / (divisor * powerOfTen);
}

function clampMagnitude(value: number, maxMagnitude: number): number {
  return Math.max(-maxMagnitude, Math.min(maxMagnitude, value));
}

/** Returns `stepCount` × 10^`exponent` as decimal text. */
export function formatGridValue(stepCount: number, exponent: number): string {
  return formatDecimal(BigInt(stepCount) * 10n ** BigInt(Math.max(0, exponent)), Math.max(0, -exponent));
}

/** Returns the multiple of 10^`exponent` that is nearest to `value`, as a count of those steps. */
export function countGridSteps(value: number, exponent: number): number {
  return Math.round(value / 10 ** exponent);
}

/** Adds `stepCount` × 10^`exponent` to `decimalText` exactly. Returns `decimalText` if the sum has too many digits. */
export function addGridSteps(decimalText: string, stepCount: number, exponent: number): string {
  const decimalPlaces = Math.max(countDecimalPlaces(decimalText), -exponent);
  const units = scaleToUnits(decimalText, decimalPlaces) + BigInt(stepCount) * 10n ** BigInt(decimalPlaces + exponent);
  return normalizeDecimal(formatDecimal(units, decimalPlaces)) ?? decimalText;
}

/** Returns the grid value of a component of w that is nearest to `value`, within the range of a drag. */
export function snapWeight(value: number): string {
  const stepCount = countGridSteps(clampMagnitude(value, MAX_DRAGGED_WEIGHT), WEIGHT_STEP_EXPONENT);
  return formatGridValue(stepCount, WEIGHT_STEP_EXPONENT);
}

/** Returns the grid value of b that is nearest to `value`, within the range of its slider. */
export function snapBias(value: number, { biasStepExponent, biasStepCount }: ExploreGrid): string {
  return formatGridValue(clampMagnitude(countGridSteps(value, biasStepExponent), biasStepCount), biasStepExponent);
}

export interface Evaluation {
  /** Returns the exact activation of the point at `index`. */
  getActivation: (index: number) => string;
  /** The indexes of the points that the setup's tie rule counts as mistakes. */
  misclassifiedIndexes: number[];
}

export function evaluateWeights({ dataset, options }: Setup, weights: WeightsText): Evaluation {
  const { points, initialWeights, decimalPlaces } = getProblem({ dataset, options: { ...options, start: weights } });
  const activations = points.map((point) => computeActivation(initialWeights, point));
  return {
    getActivation: (index) => formatDecimal(activations[index] ?? 0n, decimalPlaces.activation),
    misclassifiedIndexes: points.flatMap(({ y }, index) =>
      isMisclassified(activations[index] ?? 0n, y, options.tie) ? index : [],
    ),
  };
}

/**
 * Returns weights whose line passes near the mean of the points. It prefers a line that misclassifies at least one
 * point, so that there is something to correct, and at most half of them.
 */
const getInitialWeights = memoizeByIdentity((setup: Setup): WeightsText => {
  const { points } = setup.dataset;
  const computeMean = (axis: 0 | 1): number =>
    points.reduce((sum, point) => sum + Number(point[axis]), 0) / points.length;
  const [mean1, mean2] = [computeMean(0), computeMean(1)];
  const createWeights = ([w1, w2]: readonly [number, number]): WeightsText => [
    String(w1),
    String(w2),
    setup.options.bias ? snapBias(-(w1 * mean1 + w2 * mean2), getExploreGrid(setup.dataset)) : '0',
  ];
  const direction = INITIAL_DIRECTIONS.find((candidate) => {
    const mistakeCount = evaluateWeights(setup, createWeights(candidate)).misclassifiedIndexes.length;
    return mistakeCount > 0 && mistakeCount <= points.length / 2;
  });
  return createWeights(direction ?? INITIAL_DIRECTIONS[0]);
});

/** Returns the weights to display for the stored `weights`. Without a bias, b is 0. */
export function resolveWeights(setup: Setup, weights: WeightsText | null): WeightsText {
  if (!weights) return getInitialWeights(setup);
  return setup.options.bias || weights[2] === '0' ? weights : [weights[0], weights[1], '0'];
}
