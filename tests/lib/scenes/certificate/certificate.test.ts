import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  extendUpdateHistory,
  getUpdateHistory,
  countEpochMistakes,
  computeRowAtStep,
} from '#lib/perceptron/update-history.ts';
import { formatFullNumber, formatWeights } from '#lib/notation/notation.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import type { Setup } from '#lib/perceptron/setup.ts';
import { traceSteps } from '#lib/perceptron/trace.ts';
import { createStepList, verifyProgress } from '#lib/scenes/certificate/certificate.ts';
import { computeTableLayout } from '#lib/scenes/certificate/table-layout.ts';
import { computeProgressAfterSteps } from '#lib/perceptron/run/progress.ts';
import { setupArbitrary, createBuiltInSetup } from '#tests/support/setups.ts';

function computeCertificate(setup: Setup, stepCount = Infinity) {
  const run = computeProgressAfterSteps(setup, stepCount);
  const updateHistory = getUpdateHistory(getProblem(setup));
  Array.from(extendUpdateHistory(updateHistory, run.t));
  return { run, updateHistory };
}

test('an update history gives the same rows and epoch mistake counts as a full trace', async () => {
  await fc.assert(
    fc.property(setupArbitrary, fc.nat(100), (setup, startStep) => {
      const problem = getProblem(setup);
      const updateHistory = getUpdateHistory(problem);
      for (const endStep of [7, 3, 120]) Array.from(extendUpdateHistory(updateHistory, endStep));

      const rows = [...traceSteps(problem, problem.initialWeights, 0, 120)];
      const pointCount = problem.points.length;
      expect([0, 1, 2, 3, 4].map((offset) => computeRowAtStep(updateHistory, startStep + offset))).toEqual(
        rows.slice(startStep, startStep + 5),
      );
      expect(countEpochMistakes(updateHistory, 2, startStep)).toBe(
        rows.slice(pointCount, Math.min(startStep, 2 * pointCount)).filter((row) => row.updated).length,
      );
    }),
  );
});

test('the updates of Four points give its four successive weights', () => {
  const { updateHistory, run } = computeCertificate(createBuiltInSetup('Four points'));
  const { length, getStep } = createStepList(updateHistory, run.t, true);
  const rows = Array.from({ length }, (_, index) => computeRowAtStep(updateHistory, getStep(index)));
  expect(rows.map(({ after }) => formatWeights(formatFullNumber, after))).toEqual([
    'w = (1, 0), b = 1',
    'w = (1, −1), b = 0',
    'w = (2, 0), b = 1',
    'w = (2, −1), b = 0',
  ]);
});

test('a step list has the steps or the updates of a trace, and ends at the displayed step of a longer history', async () => {
  await fc.assert(
    fc.property(setupArbitrary, fc.nat(60), fc.boolean(), (setup, stepCount, showsOnlyUpdates) => {
      const problem = getProblem(setup);
      const updateHistory = getUpdateHistory(problem);
      Array.from(extendUpdateHistory(updateHistory, 100));
      const expectedSteps = [...traceSteps(problem, problem.initialWeights, 0, stepCount)]
        .filter(({ updated }) => updated || !showsOnlyUpdates)
        .map(({ t }) => t);

      const { length, getStep, countStepsBefore } = createStepList(updateHistory, stepCount, showsOnlyUpdates);
      expect(Array.from({ length }, (_, index) => getStep(index))).toEqual(expectedSteps);
      expect(expectedSteps.map(countStepsBefore)).toEqual([...expectedSteps.keys()]);
    }),
  );
});

test('a narrower table drops the derivable columns and then stacks the rest, in cells that never coincide', () => {
  const { updateHistory, run } = computeCertificate(createBuiltInSetup('Iris'));
  const layouts = [60, 33, 29, 22, 10].map((widthEm) => computeTableLayout(updateHistory, run.t, widthEm));
  expect(layouts.map(({ columns, linesPerRow }) => [columns.length, linesPerRow])).toEqual([
    [9, 1],
    [8, 1],
    [7, 1],
    [7, 2],
    [7, 4],
  ]);
  for (const { columns } of layouts) {
    expect(columns.map(({ name }) => name)).toEqual(expect.arrayContaining(['t', 'x', 'y', 'a', 'updated', 'w', 'b']));
    expect(new Set(columns.map(({ stackIndex, lineIndex }) => `${stackIndex},${lineIndex}`)).size).toBe(columns.length);
  }
});

test('verification passes only for the recomputed weights and mistake count', () => {
  const { updateHistory, run } = computeCertificate(createBuiltInSetup('Iris'));
  expect(verifyProgress(updateHistory, run)).toBe(true);
  expect(verifyProgress(updateHistory, { ...run, weights: ['-3.4', '9.1', '-1'] })).toBe(false);
  expect(verifyProgress(updateHistory, { ...run, mistakes: 9 })).toBe(false);
  expect(verifyProgress(updateHistory, { ...run, t: run.t + 1 })).toBe(false);
});
