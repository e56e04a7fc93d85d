// Counts the points that a drawn line misclassifies. The count is exact, so the server and every browser agree on it.
import { greatest, max } from 'd3-array';
import { countDecimalPlaces, type Decimal } from '../perceptron/decimal.ts';
import { memoizeByIdentity } from '../perceptron/memoize.ts';
import { getPointAtStep, scalePoints } from '../perceptron/problem.ts';
import type { Dataset, PointText } from '../perceptron/setup.ts';
import { convertDrawnLineToLine, createLineAtAngle, type DrawnLine, getPointBounds } from './drawn-line.ts';
import type { Line } from './geometry.ts';

interface LineErrors {
  errorCount: number;
  /** 1 if the class +1 is predicted to the left of the direction from the line's first point to its second, else −1. */
  orientation: 1 | -1;
}

/** Bounds the rounding error of a cross product, relative to the magnitudes of its inputs. */
const RELATIVE_ERROR_BOUND = 2 ** -48;
/** Bounds the error that underflow adds. */
const ABSOLUTE_ERROR_BOUND = 1e-300;

/** `points` as floating-point columns. `maxX` and `maxY` are the largest magnitudes. */
export const getPointColumns = memoizeByIdentity((points: Dataset['points']) => {
  const xs = Float64Array.from(points, ([x]) => Number(x));
  const ys = Float64Array.from(points, ([, y]) => Number(y));
  const labels = Int8Array.from(points, ([, , label]) => label);
  return { xs, ys, labels, maxX: max(xs, Math.abs) ?? 0, maxY: max(ys, Math.abs) ?? 0 };
});

/**
 * A drawn line has no direction, so it takes the orientation with fewer errors. A point exactly on the line is an error
 * in both. `agreements`, if given, receives for each point the orientation that classifies it correctly, or 0.
 */
function classifyPoints(line: DrawnLine, points: Dataset['points'], agreements?: Int8Array): LineErrors {
  const { xs, ys, labels, maxX, maxY } = getPointColumns(points);
  const [{ x: x1, y: y1 }, { x: x2, y: y2 }] = line;
  const [dx, dy] = [x2 - x1, y2 - y1];
  const [xMagnitude, yMagnitude] = [Math.abs(x1) + Math.abs(x2), Math.abs(y1) + Math.abs(y2)];
  const errorBound =
    RELATIVE_ERROR_BOUND * (xMagnitude * (maxY + yMagnitude) + yMagnitude * (maxX + xMagnitude)) + ABSOLUTE_ERROR_BOUND;

  let getExactSide: ((index: number) => number) | undefined;
  let [agreementSum, onLineCount] = [0, 0];
  for (let index = 0; index < xs.length; index++) {
    const crossProduct = dx * ((ys[index] ?? 0) - y1) - dy * ((xs[index] ?? 0) - x1);
    // Branch-free, because the side of a point is unpredictable.
    let side = Number(crossProduct > errorBound) - Number(crossProduct < -errorBound);
    if (side === 0) {
      side = (getExactSide ??= createExactSideFunction(line, points))(index);
      onLineCount += Number(side === 0);
    }
    const agreement = side * (labels[index] ?? 0);
    agreementSum += agreement;
    if (agreements) agreements[index] = agreement;
  }
  return {
    errorCount: (xs.length + onLineCount - Math.abs(agreementSum)) / 2,
    orientation: agreementSum < 0 ? -1 : 1,
  };
}

export function countLineErrors(line: DrawnLine, points: Dataset['points']): number {
  return classifyPoints(line, points).errorCount;
}

/** Returns the points that `countLineErrors` counts, and `line` with its `w` toward the side that predicts +1. */
export function findLineErrors(
  line: DrawnLine,
  points: Dataset['points'],
): { misclassifiedPoints: PointText[]; orientedLine: Line } {
  const agreements = new Int8Array(points.length);
  const { orientation } = classifyPoints(line, points, agreements);
  return {
    misclassifiedPoints: points.filter((_, index) => agreements[index] !== orientation),
    orientedLine: convertDrawnLineToLine(orientation === 1 ? line : [line[1], line[0]]),
  };
}

/** Returns a line through the centre of `dataset` with many errors, so that it suggests no solution. */
export const getUnfittedLine = memoizeByIdentity((dataset: Dataset): DrawnLine => {
  const createLine = (degrees: number): DrawnLine => createLineAtAngle(getPointBounds(dataset), degrees, 0);
  return createLine(greatest([0, 90, 45, -45], (degrees) => countLineErrors(createLine(degrees), dataset.points)) ?? 0);
});

/** Returns a function that gives 1 if the point at `index` is to the left of `line`, −1 to its right and 0 on it. */
function createExactSideFunction(line: DrawnLine, pointTexts: Dataset['points']): (index: number) => number {
  const { x: pointDecimalPlaces, points } = scalePoints(pointTexts);
  const coordinates = line.flatMap(({ x, y }) => [x, y].map(convertToDecimal));
  const decimalPlaces = Math.max(pointDecimalPlaces, ...coordinates.map((decimal) => decimal.decimalPlaces));
  const [x1 = 0n, y1 = 0n, x2 = 0n, y2 = 0n] = coordinates.map(
    (decimal) => decimal.units * 10n ** BigInt(decimalPlaces - decimal.decimalPlaces),
  );
  const pointScale = 10n ** BigInt(decimalPlaces - pointDecimalPlaces);
  const [w1, w2, threshold] = [(y1 - y2) * pointScale, (x2 - x1) * pointScale, x2 * y1 - x1 * y2];
  return (index) => {
    const { x } = getPointAtStep(points, index);
    const projection = w1 * x[0] + w2 * x[1];
    return Number(projection > threshold) - Number(projection < threshold);
  };
}

/** Returns the shortest decimal that rounds to `value`, which is the one in an answer. `decimalPlaces` may be negative. */
function convertToDecimal(value: number): Decimal {
  const [mantissa = '', exponent] = value.toExponential().split('e');
  return { units: BigInt(mantissa.replace('.', '')), decimalPlaces: countDecimalPlaces(mantissa) - Number(exponent) };
}
