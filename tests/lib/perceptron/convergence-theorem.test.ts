import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { extendUpdateHistory, getUpdateHistory } from '#lib/perceptron/update-history.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import type { Setup } from '#lib/perceptron/setup.ts';
import { type ConvergenceGuarantee, evaluateConvergenceTheorem } from '#lib/perceptron/convergence-theorem.ts';
import { computeGapRuns } from '#lib/scenes/theorem/gap-runs.ts';
import { setupArbitrary, createBuiltInSetup, createTestSetup } from '#tests/support/setups.ts';

const computeGuarantee = (setup: Setup) => evaluateConvergenceTheorem(getProblem(setup)) as ConvergenceGuarantee;

test('on Four points, R is √3, γ is √2/3 and the bound is exactly 13.5', () => {
  const { R, gamma, bound, maxUpdates } = computeGuarantee(createBuiltInSetup('Four points'));
  expect(R).toBeCloseTo(Math.sqrt(3), 12);
  expect(gamma).toBeCloseTo(Math.SQRT2 / 3, 12);
  expect(bound).toEqual({ text: '13.5', isExact: true });
  expect(maxUpdates).toBeCloseTo(13.5, 12);
});

test('without a bias, R and γ are measured on x alone', () => {
  const { R, gamma, bound } = computeGuarantee(createBuiltInSetup('Four points', { bias: false }));
  expect([R, gamma]).toEqual([expect.closeTo(Math.SQRT2, 12), expect.closeTo(1 / Math.sqrt(5), 12)]);
  expect(bound.text).toBe('10');
});

test('a run with distant initial weights needs more than (R/γ)² updates, and at most maxUpdates', () => {
  const setup = createBuiltInSetup('Four points', { start: ['-40', '30', '0'] });
  const updateHistory = getUpdateHistory(getProblem(setup));
  Array.from(extendUpdateHistory(updateHistory, 2000));
  expect(updateHistory.entries.length).toBeGreaterThan(13.5);
  expect(updateHistory.entries.length).toBeLessThanOrEqual(computeGuarantee(setup).maxUpdates);
});

test('every update of a separable run satisfies both inequalities, for any initial weights, learning rate and tie rule', async () => {
  await fc.assert(
    fc.property(setupArbitrary, (setup) => {
      const theorem = evaluateConvergenceTheorem(getProblem(setup));
      fc.pre(theorem.separable);
      const updateHistory = getUpdateHistory(getProblem(setup));
      Array.from(extendUpdateHistory(updateHistory, 300));

      for (const [index, { weights }] of updateHistory.entries.entries()) {
        const { projection, norm } = theorem.measureWeights(weights);
        expect(projection).toBeGreaterThanOrEqual(theorem.computeMinProjection(index + 1) - 1e-9);
        expect(norm).toBeLessThanOrEqual(theorem.computeMaxNorm(index + 1) + 1e-9);
      }
      expect(updateHistory.entries.length).toBeLessThanOrEqual(theorem.maxUpdates + 1e-9);
      expect(
        theorem.computeMinProjection(theorem.maxUpdates) / (theorem.computeMaxNorm(theorem.maxUpdates) || 1),
      ).toBeCloseTo(1, 5);
    }),
  );
});

test('measures a margin of 10⁻²⁵', () => {
  const tinyOffset = `0.${'0'.repeat(24)}1`;
  const { gamma } = computeGuarantee(
    createTestSetup([
      ['1', tinyOffset, 1],
      ['1', `-${tinyOffset}`, -1],
    ]),
  );
  expect(gamma / 1e-25).toBeCloseTo(1, 9);
});

test('the bound increases as the gap narrows, and the update count grows more than 100-fold over all gaps', () => {
  const runs = computeGapRuns();
  for (const [index, { theorem, updates }] of runs.slice(1).entries()) {
    expect(theorem.maxUpdates).toBeGreaterThan(Math.max(updates, runs[index]!.theorem.maxUpdates));
  }
  expect(runs.at(-1)!.updates).toBeGreaterThan(100 * runs[0]!.updates);
});

test('in every gap run, R is 3 and the gap is the band of width 2γ', () => {
  for (const { gap, theorem } of computeGapRuns())
    expect(theorem).toMatchObject({ hasBias: false, R: expect.closeTo(3, 12), gamma: expect.closeTo(gap / 2, 12) });
});
