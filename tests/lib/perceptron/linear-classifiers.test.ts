import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { countCorrect } from '#lib/perceptron/accuracy.ts';
import { DATASET_NAMES } from '#lib/perceptron/dataset-names.ts';
import { getBuiltInDataset } from '#lib/perceptron/datasets.ts';
import { extendUpdateHistory, getUpdateHistory, getWeightsAtStep } from '#lib/perceptron/update-history.ts';
import { fitLinearModel, LAMBDA } from '#lib/perceptron/linear-classifiers.ts';
import { getPocketWeights } from '#lib/perceptron/pocket.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import type { PointText } from '#lib/perceptron/setup.ts';
import { runToCompletion } from '#lib/perceptron/incremental-task.ts';
import { createLearnerComparison, evaluateLearners } from '#lib/scenes/losses/learner-comparison.ts';
import { LOSSES_DEMO } from '#lib/scenes/losses/definition.ts';
import { setupArbitrary, createBuiltInSetup } from '#tests/support/setups.ts';

const ROUND_COUNT = LOSSES_DEMO.lastPosition;

function createObjective(computeLoss: (margin: number) => number, points: readonly PointText[]) {
  const numericPoints = points.map((point) => point.map(Number) as [number, number, number]);
  return (w1: number, w2: number, b: number) =>
    numericPoints.reduce((sum, [x1, x2, y]) => sum + computeLoss(y * (w1 * x1 + w2 * x2 + b)), 0) /
      numericPoints.length +
    (LAMBDA / 2) * (w1 * w1 + w2 * w2);
}

/**
 * Returns the minimum of the convex function `f`, by golden-section search. Nested calls form a reference solver that
 * shares no code with the implementation.
 */
function findMinimum(f: (x: number) => number) {
  const inverseGoldenRatio = (Math.sqrt(5) - 1) / 2;
  let [farBound, nearBound] = [-20, 20];
  let bestX = farBound + inverseGoldenRatio * (nearBound - farBound);
  let bestValue = f(bestX);
  for (let iteration = 0; iteration < 33; iteration++) {
    const probeX = nearBound + inverseGoldenRatio * (farBound - nearBound);
    const probeValue = f(probeX);
    if (probeValue < bestValue) [nearBound, bestX, bestValue] = [bestX, probeX, probeValue];
    else [farBound, nearBound] = [nearBound, probeX];
  }
  return bestValue;
}

const datasets = [
  ...DATASET_NAMES.map((name) => getBuiltInDataset(name)),
  getBuiltInDataset('Non-separable', 7),
  getBuiltInDataset('Non-separable', 8),
];

describe.each([true, false])('with bias %s', (hasBias) => {
  test.each(datasets)('the SVM on $name reaches the optimum found by golden-section search', ({ points }) => {
    const computeObjective = createObjective((margin) => Math.max(0, 1 - margin), points);
    const optimum = findMinimum((w1) =>
      findMinimum((w2) => (hasBias ? findMinimum((b) => computeObjective(w1, w2, b)) : computeObjective(w1, w2, 0))),
    );
    expect(
      computeObjective(...runToCompletion(fitLinearModel('svm', points, hasBias, ROUND_COUNT)).at(-1)!),
    ).toBeCloseTo(optimum, 4);
  });

  test.each(datasets)('logistic regression on $name ends where its gradient is zero', ({ points }) => {
    const computeObjective = createObjective((margin) => Math.log(1 + Math.exp(-margin)), points);
    const theta = runToCompletion(fitLinearModel('logistic', points, hasBias, ROUND_COUNT)).at(-1)!;
    const estimatePartialDerivative = (index: number) => {
      const computeShiftedObjective = (shift: number) =>
        computeObjective(...(theta.with(index, theta[index]! + shift) as [number, number, number]));
      return (computeShiftedObjective(1e-5) - computeShiftedObjective(-1e-5)) / 2e-5;
    };
    expect(
      Math.hypot(
        estimatePartialDerivative(0),
        estimatePartialDerivative(1),
        hasBias ? estimatePartialDerivative(2) : theta[2],
      ),
    ).toBeLessThan(1e-6);
  });
});

test('both solvers stay finite on degenerate data', async () => {
  await fc.assert(
    fc.property(setupArbitrary, ({ dataset: { points }, options: { bias } }) => {
      const weights = [
        ...runToCompletion(fitLinearModel('svm', points, bias, ROUND_COUNT)),
        ...runToCompletion(fitLinearModel('logistic', points, bias, ROUND_COUNT)),
      ].flat();
      expect(weights.every(Number.isFinite)).toBe(true);
    }),
  );
});

test('the pocket holds the most accurate weights of the run so far', async () => {
  await fc.assert(
    fc.property(setupArbitrary, fc.nat(60), (setup, t) => {
      const problem = getProblem(setup);
      const updateHistory = getUpdateHistory(problem);
      Array.from(extendUpdateHistory(updateHistory, 80));
      const correctCounts = Array.from({ length: t + 1 }, (_, step) =>
        countCorrect(problem, getWeightsAtStep(updateHistory, step)),
      );
      expect(countCorrect(problem, getPocketWeights(updateHistory, t))).toBe(Math.max(...correctCounts));
    }),
  );
});

test('on Non-separable, the perceptron keeps changing while the other three learners converge', () => {
  const comparison = createLearnerComparison(createBuiltInSetup('Non-separable'));
  const updateHistory = getUpdateHistory(getProblem(comparison.setup));
  Array.from(extendUpdateHistory(updateHistory, 20 * ROUND_COUNT));

  const [previousLearners, finalLearners] = [ROUND_COUNT - 1, ROUND_COUNT].map((round) =>
    evaluateLearners(comparison, updateHistory, 20 * round, round),
  );
  const changedLearners = finalLearners!.filter(
    ({ line: { w } }, index) =>
      Math.hypot(w.x - previousLearners![index]!.line.w.x, w.y - previousLearners![index]!.line.w.y) > 0.001,
  );
  expect(changedLearners.map(({ id }) => id)).toEqual(['perceptron']);
});
