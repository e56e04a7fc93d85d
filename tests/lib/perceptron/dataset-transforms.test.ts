import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { countDecimalPlaces } from '#lib/perceptron/decimal.ts';
import {
  centerDataset,
  chooseGridStep,
  listGridSteps,
  shuffleDataset,
  snapToGrid,
  swapLabels,
} from '#lib/perceptron/dataset-transforms.ts';
import { setupArbitrary, createBuiltInSetup } from '#tests/support/setups.ts';

const { dataset: iris } = createBuiltInSetup('Iris');

test('shuffling depends on the seed and not on the initial order', () => {
  const shuffledDataset = shuffleDataset(iris, 7);
  expect(shuffledDataset.points.toSorted()).toEqual(iris.points.toSorted());
  expect(shuffleDataset(shuffleDataset(iris, 8), 7)).toEqual(shuffledDataset);
  expect(shuffleDataset(iris, 8)).not.toEqual(shuffledDataset);
});

test('swapping the labels also swaps the class names', () => {
  expect(swapLabels(iris)).toMatchObject({
    points: { 0: ['5.1', '1.4', 1] },
    classes: { positive: 'setosa' },
  });
});

test('centring subtracts a rounded mean, keeps at most two decimal places, and is idempotent', async () => {
  expect(centerDataset(iris).points[0]).toEqual(['-0.4', '-1.5', -1]);
  expect(centerDataset(createBuiltInSetup('XOR').dataset).points[0]).toEqual(['-0.5', '-0.5', -1]);
  await fc.assert(
    fc.property(setupArbitrary, ({ dataset }) => {
      const { points } = centerDataset(dataset);
      expect(Math.abs(points.reduce((sum, [x1]) => sum + Number(x1), 0) / points.length)).toBeLessThan(0.0501);
      expect(Math.max(...points.map(([x1]) => countDecimalPlaces(x1)))).toBeLessThanOrEqual(2);
      expect(centerDataset({ ...dataset, points }).points).toEqual(points);
    }),
  );
});

test('snapping stays within its bounds', () => {
  expect([snapToGrid(3.6, '1', -3.7, 3.7), snapToGrid(-3.6, '0.5', -3.4, 3.7)]).toEqual(['3', '-3']);
});

test('the default grid step is no coarser than the precision of the points', () => {
  const chooseStepForPoint = (x1: string, x2: string, extent: number) => chooseGridStep([[x1, x2, 1]], extent);
  expect([
    chooseStepForPoint('5', '-5', 20),
    chooseStepForPoint('5.1', '1.4', 8),
    chooseStepForPoint('3750', '40', 6000),
  ]).toEqual(['1', '0.1', '100']);
  expect(chooseGridStep([], 6)).toBe('1');
});

test('snapping gives short, exact decimals at any scale', () => {
  expect([snapToGrid(0.30000000000000004, '0.1'), snapToGrid(-0.2, '0.5'), snapToGrid(3749, '50')]).toEqual([
    '0.3',
    '0',
    '3750',
  ]);
  expect([listGridSteps(4), listGridSteps(6000)]).toEqual([
    ['1', '0.5', '0.1', '0.01'],
    ['1000', '500', '100', '10'],
  ]);
});
