// Scales a setup to fixed-point integers once, and converts the engine's integers back to decimal text.
import { countDecimalPlaces, formatDecimal, scaleToUnits } from './decimal.ts';
import type { Point, UpdateRule, Weights } from './perceptron.ts';
import type { Dataset, Setup, WeightsText } from './setup.ts';
import { memoizeByIdentity } from './memoize.ts';

/** The decimal places of each quantity. b uses those of `activation`, so that a = w·x + b needs no rescaling. */
interface DecimalPlaces {
  x: number;
  w: number;
  activation: number;
}

export interface Problem {
  setup: Setup;
  points: readonly Point[];
  rule: UpdateRule;
  initialWeights: Weights;
  decimalPlaces: DecimalPlaces;
}

export const getProblem = memoizeByIdentity((setup: Setup): Problem => {
  const { x, points } = scalePoints(setup.dataset.points);
  const { eta, start, bias, tie } = setup.options;

  const w = Math.max(x + countDecimalPlaces(eta), ...start.map(countDecimalPlaces));
  const decimalPlaces = { x, w, activation: w + x };

  return {
    setup,
    decimalPlaces,
    points,
    rule: {
      eta: { w: scaleToUnits(eta, w - x), b: bias ? scaleToUnits(eta, decimalPlaces.activation) : 0n },
      tie,
    },
    initialWeights: parseWeights(start, decimalPlaces),
  };
});

/** Memoized separately, because setups that differ only in their options share their points. */
export const scalePoints = memoizeByIdentity((points: Dataset['points']) => {
  const x = points.reduce((max, [x1, x2]) => Math.max(max, countDecimalPlaces(x1), countDecimalPlaces(x2)), 0);
  return { x, points: points.map(([x1, x2, y]): Point => ({ x: [scaleToUnits(x1, x), scaleToUnits(x2, x)], y })) };
});

export function parseWeights([w1, w2, b]: WeightsText, decimalPlaces: DecimalPlaces): Weights {
  return {
    w: [scaleToUnits(w1, decimalPlaces.w), scaleToUnits(w2, decimalPlaces.w)],
    b: scaleToUnits(b, decimalPlaces.activation),
  };
}

export function serializeWeights({ w, b }: Weights, decimalPlaces: DecimalPlaces): WeightsText {
  return [
    formatDecimal(w[0], decimalPlaces.w),
    formatDecimal(w[1], decimalPlaces.w),
    formatDecimal(b, decimalPlaces.activation),
  ];
}

/** Returns the point that step `t` visits. Steps cycle through `points` in order. */
export function getPointAtStep<T>(points: readonly T[], t: number): T {
  const point = points[t % points.length];
  if (point === undefined)
    throw new RangeError(`Cannot get the point for step ${t}: expected at least one point, found ${points.length}.`);
  return point;
}
