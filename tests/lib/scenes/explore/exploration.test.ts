import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalizeDecimal } from '#lib/perceptron/decimal.ts';
import { computeStepRow } from '#lib/questions/step-state.ts';
import {
  addGridSteps,
  computeArrowScale,
  evaluateWeights,
  getExploreGrid,
  MAX_DRAGGED_WEIGHT,
  resolveWeights,
  snapBias,
  snapWeight,
} from '#lib/scenes/explore/exploration.ts';
import { createBuiltInSetup, createTestSetup, setupArbitrary } from '#tests/support/setups.ts';

test.each([
  ['Four points', ['0.5', '1.5', '-0.9'], 2],
  ['Iris', ['1.5', '0.5', '-9.6'], 4],
] as const)('the initial line on %s misclassifies some points', (name, expectedWeights, expectedMistakeCount) => {
  const setup = createBuiltInSetup(name);
  expect(resolveWeights(setup, null)).toEqual(expectedWeights);
  expect(evaluateWeights(setup, expectedWeights).misclassifiedIndexes).toHaveLength(expectedMistakeCount);
});

test.each([
  ['Four points', 1.5, -0.5, 0],
  ['Iris', 0, 1, -2.5],
] as const)('the grid on %s contains a separating line', (name, w1, w2, b) => {
  const setup = createBuiltInSetup(name);
  const weights = [snapWeight(w1), snapWeight(w2), snapBias(b, getExploreGrid(setup.dataset))] as const;
  expect(evaluateWeights(setup, weights).misclassifiedIndexes).toEqual([]);
});

test('an activation of 0 is exact where floating point is not, and follows the tie rule', () => {
  const weights = ['0.1', '0.2', '-0.3'] as const;
  const evaluations = (['update', 'positive'] as const).map((tie) =>
    evaluateWeights(createTestSetup([['1', '1', 1]], { tie }), weights),
  );
  expect(
    evaluations.map(({ getActivation, misclassifiedIndexes }) => [getActivation(0), misclassifiedIndexes]),
  ).toEqual([
    ['0', [0]],
    ['0', []],
  ]);
});

test('every activation and mistake equals that of a training step from the same weights', async () => {
  const valueArbitrary = fc.double({ min: -3, max: 3, noNaN: true });
  await fc.assert(
    fc.property(setupArbitrary, valueArbitrary, valueArbitrary, valueArbitrary, (setup, w1, w2, b) => {
      const weights = resolveWeights(setup, [
        snapWeight(w1),
        snapWeight(w2),
        snapBias(b, getExploreGrid(setup.dataset)),
      ]);
      const { getActivation, misclassifiedIndexes } = evaluateWeights(setup, weights);
      const startedSetup = { ...setup, options: { ...setup.options, start: weights } };
      for (const t of setup.dataset.points.keys()) {
        const { a, updated } = computeStepRow({ setup: startedSetup, t, weights });
        expect([getActivation(t), misclassifiedIndexes.includes(t)]).toEqual([a, updated]);
      }
    }),
  );
});

test('without a bias, b is 0', () => {
  const setup = createBuiltInSetup('Iris', { bias: false });
  expect([resolveWeights(setup, null)[2], resolveWeights(setup, ['1', '2', '3'])]).toEqual(['0', ['1', '2', '0']]);
});

test('a drag snaps to the grid, within its range, and never gives −0', () => {
  expect([0.30000000000000004, -0.04, 7, -7].map(snapWeight)).toEqual(['0.3', '0', '2', '-2']);
  const grid = getExploreGrid(createTestSetup([['123456', '200000', 1]]).dataset);
  expect([grid.arrowScale, snapBias(-123456, grid), snapBias(1e9, grid)]).toEqual([100000, '-120000', '500000']);
});

test.each(['0', `0.${'0'.repeat(39)}1`, '9'.repeat(40)])(
  'the weights are valid decimals for a coordinate of %s',
  (x) => {
    const setup = createTestSetup([[x, x, 1]]);
    const grid = getExploreGrid(setup.dataset);
    for (const value of [
      ...resolveWeights(setup, null),
      snapBias(Infinity, grid),
      addGridSteps('0', 1, grid.biasStepExponent),
    ])
      expect(normalizeDecimal(value)).toBe(value);
  },
);

test('an arrow key adds a grid step exactly, and keeps a typed value’s other digits', () => {
  const largestValue = '9'.repeat(40);
  expect([
    addGridSteps('0.2', 1, -1),
    addGridSteps('0.125', -10, -1),
    addGridSteps('5', 1, 2),
    addGridSteps(largestValue, 10, -1),
  ]).toEqual(['0.3', '-0.875', '105', largestValue]);
});

test('a typed w that is longer than a drag allows is drawn at a round scale that fits', () => {
  const grid = getExploreGrid(createBuiltInSetup('Four points').dataset);
  expect([0, MAX_DRAGGED_WEIGHT, 3, -9, 11, 400].map((x) => computeArrowScale({ x, y: 0 }, grid))).toEqual([
    1, 1, 0.5, 0.2, 0.1, 0.005,
  ]);
});
