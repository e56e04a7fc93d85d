import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getBuiltInDataset } from '#lib/perceptron/datasets.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import { getSeparability } from '#lib/perceptron/separability.ts';
import { trainPerceptron } from '#lib/perceptron/trace.ts';
import { createBuiltInSetup, runSetupToEnd, createTestSetup } from '#tests/support/setups.ts';

test.each([
  ['Four points', ['2', '-1', '0'], 4, 12],
  ['AND', ['3', '2', '-4'], 18, 36],
  ['OR', ['2', '2', '-1'], 9, 24],
  ['XOR', ['0', '0', '0'], 400, 400],
  ['Iris', ['-3.4', '9.1', '-2'], 10, 600],
] as const)('%s ends with weights %j after %i updates and %i steps', (name, weights, mistakes, t) => {
  expect(runSetupToEnd(createBuiltInSetup(name)).position).toMatchObject({ weights, mistakes, t });
});

test('samples have the named separability for any seed, with 10 points per class and at most one decimal place', async () => {
  await fc.assert(
    fc.property(fc.nat(), (seed) => {
      const [separableProblem, nonSeparableProblem] = (['Separable', 'Non-separable'] as const).map((name) => {
        const { points } = getBuiltInDataset(name, seed);
        expect(points).toEqual(getBuiltInDataset(name, seed).points);
        expect(points.map(([, , y]) => y).sort()).toEqual([
          ...Array<number>(10).fill(-1),
          ...Array<number>(10).fill(1),
        ]);
        for (const [x1, x2] of points) expect(`${x1} ${x2}`).toMatch(/^-?\d(\.\d)? -?\d(\.\d)?$/);
        return getProblem(createTestSetup([...points]));
      });

      const { converged, epochs, updates } = trainPerceptron(separableProblem!);
      expect(converged).toBe(true);
      expect([3, 4, 5, 6]).toContain(epochs);
      expect(updates).toBeGreaterThanOrEqual(6);
      expect(getSeparability(nonSeparableProblem!).separable).toBe(false);
    }),
    { numRuns: 60 },
  );
});

test('different seeds give different samples', () => {
  expect(getBuiltInDataset('Separable', 2).points).not.toEqual(getBuiltInDataset('Separable', 3).points);
});
