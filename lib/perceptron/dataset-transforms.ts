// Transforms of a whole dataset, all in exact arithmetic.
import { sort } from 'd3-array';
import { countDecimalPlaces, formatDecimal, scaleToUnits } from './decimal.ts';
import type { Label } from './perceptron.ts';
import { createRandomBelow } from './random.ts';
import type { Dataset, PointText } from './setup.ts';

export function invertLabel(y: Label): Label {
  return y === 1 ? -1 : 1;
}

/** The resulting order depends only on `seed` and the set of points, not on their initial order. */
export function shuffleDataset(dataset: Dataset, seed: number): Dataset {
  const randomBelow = createRandomBelow(seed);
  const sortedPoints = sort(dataset.points, (point) => point.join());
  return { ...dataset, points: sort(sortedPoints, () => randomBelow(2 ** 30)) };
}

export function swapLabels({ points, classes, ...rest }: Dataset): Dataset {
  return {
    ...rest,
    points: points.map(([x1, x2, y]) => [x1, x2, invertLabel(y)]),
    ...(classes && { classes: { positive: classes.negative, negative: classes.positive } }),
  };
}

/** Subtracts each feature's mean, rounded to the feature's own number of decimal places (at least 1). */
export function centerDataset(dataset: Dataset): Dataset {
  const centerX1 = createCenteringTransform(dataset.points, 0);
  const centerX2 = createCenteringTransform(dataset.points, 1);
  return { ...dataset, points: dataset.points.map(([x1, x2, y]) => [centerX1(x1), centerX2(x2), y]) };
}

function createCenteringTransform(points: readonly PointText[], axis: 0 | 1): (decimalText: string) => string {
  const decimalPlaces = points.reduce((max, point) => Math.max(max, countDecimalPlaces(point[axis])), 1);
  const sum = points.reduce((total, point) => total + scaleToUnits(point[axis], decimalPlaces), 0n);
  const pointCount = BigInt(points.length || 1);
  // Rounds half toward 0, so that centring is idempotent.
  const mean = (2n * sum + (sum < 0n ? 1n - pointCount : pointCount - 1n)) / (2n * pointCount);
  return (decimalText) => formatDecimal(scaleToUnits(decimalText, decimalPlaces) - mean, decimalPlaces);
}

/** Returns the multiple of `step` in [`min`, `max`] that is nearest to `value`. */
export function snapToGrid(value: number, step: string, min = -Infinity, max = Infinity): string {
  const [decimalPlaces, stepSize] = [countDecimalPlaces(step), Number(step)];
  const multiple = Math.min(
    Math.floor(max / stepSize),
    Math.max(Math.ceil(min / stepSize), Math.round(value / stepSize)),
  );
  return formatDecimal(BigInt(multiple) * scaleToUnits(step, decimalPlaces), decimalPlaces);
}

/**
 * Chooses from `listGridSteps(extent)`: 1 if all coordinates are integers, else a coarse step that divides every
 * coordinate, else a fine step.
 */
export function chooseGridStep(points: readonly PointText[], extent: number): string {
  const steps = listGridSteps(extent);
  const coordinates = points.flatMap(([x1, x2]) => [x1, x2]);
  const dividesEveryCoordinate = (step: string): boolean =>
    coordinates.every((coordinate) => {
      const decimalPlaces = Math.max(countDecimalPlaces(coordinate), countDecimalPlaces(step));
      return scaleToUnits(coordinate, decimalPlaces) % scaleToUnits(step, decimalPlaces) === 0n;
    });
  if (steps.includes('1') && dividesEveryCoordinate('1')) return '1';
  return steps.slice(0, 2).find(dividesEveryCoordinate) ?? steps[2] ?? '1';
}

/** Returns the grid steps that suit data of size `extent`, coarsest first. */
export function listGridSteps(extent: number): string[] {
  const exponent = Math.min(25, Math.max(-25, Math.floor(Math.log10(extent / 2 || 1))));
  return [100n, 50n, 10n, 1n].map((units) => formatDecimal(units * 10n ** BigInt(exponent + 25), 27));
}
