import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DATASET_NAMES } from '#lib/perceptron/dataset-names.ts';
import { getBuiltInDataset } from '#lib/perceptron/datasets.ts';
import { formatDecimal } from '#lib/perceptron/decimal.ts';
import type { Label } from '#lib/perceptron/perceptron.ts';
import type { PointText } from '#lib/perceptron/setup.ts';
import { computeActivationAtPosition } from '#lib/plot/boundary.ts';
import { parseDrawnLine, serializeDrawnLine } from '#lib/plot/drawn-line.ts';
import { convertToPosition } from '#lib/plot/geometry.ts';
import { countLineErrors, findLineErrors, getUnfittedLine } from '#lib/plot/line-errors.ts';

const FOUR_POINTS = getBuiltInDataset('Four points').points;

test.each([
  ['separates the classes', '0.5,0,0.5,1', 0],
  ['separates them in the other direction', '0.5,1,0.5,0', 0],
  ['passes through one point', '0,0,0,1', 1],
  ['passes through two points', '1,0,1,1', 2],
  ['has every point on one side', '5,0,5,1', 2],
])('counts the errors of a line that %s', (_, text, expectedCount) => {
  expect(countLineErrors(parseDrawnLine(text)!, FOUR_POINTS)).toBe(expectedCount);
});

test('agrees with integer arithmetic, including for points exactly on the line, at any scale and offset', async () => {
  // A small grid puts many points on the line, where floating point alone gives the wrong sign.
  const coordinate = fc.integer({ min: -3, max: 3 });
  const label = fc.constantFrom<Label>(1, -1);
  await fc.assert(
    fc.property(
      fc.array(fc.tuple(coordinate, coordinate, label), { minLength: 1, maxLength: 20 }),
      fc.tuple(coordinate, coordinate, coordinate, coordinate).filter(([x1, y1, x2, y2]) => x1 !== x2 || y1 !== y2),
      fc.constantFrom(0, 1, 7, 30),
      fc.constantFrom(0n, 7n, 123_456_789_012n),
      (gridPoints, gridLine, decimalPlaces, offset) => {
        const formatCoordinate = (value: number) => formatDecimal(BigInt(value) + offset, decimalPlaces);
        const points = gridPoints.map(([x, y, label]): PointText => [formatCoordinate(x), formatCoordinate(y), label]);
        const line = parseDrawnLine(gridLine.map(formatCoordinate).join())!;

        const [x1, y1, x2, y2] = gridLine;
        const margins = gridPoints.map(([x, y, label]) => label * ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)));
        const expectedCount = Math.min(
          ...[1, -1].map((orientation) => margins.filter((margin) => orientation * margin <= 0).length),
        );
        expect(countLineErrors(line, points)).toBe(expectedCount);
        expect(findLineErrors(line, points).misclassifiedPoints).toHaveLength(expectedCount);
      },
    ),
    { numRuns: 500 },
  );
});

test.each(['0.5,0,0.5,1', '0.5,1,0.5,0'])('orients the line %s toward the class +1', (text) => {
  const { orientedLine } = findLineErrors(parseDrawnLine(text)!, FOUR_POINTS);
  for (const point of FOUR_POINTS)
    expect(Math.sign(computeActivationAtPosition(orientedLine, convertToPosition(point)))).toBe(point[2]);
});

test.each(DATASET_NAMES)('the initial line does not separate %s', (name) => {
  const dataset = getBuiltInDataset(name);
  expect(countLineErrors(getUnfittedLine(dataset), dataset.points)).toBeGreaterThan(0);
});

test('serializes a short line far from the origin without merging its points', () => {
  const line = [
    { x: 1_000_000.125, y: 3 },
    { x: 1_000_000.375, y: 3 },
  ] as const;
  expect(parseDrawnLine(serializeDrawnLine(line))).toEqual(line);
});
