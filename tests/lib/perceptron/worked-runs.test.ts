import { describe, expect, test } from 'vitest';
import { serializeWeights, getProblem } from '#lib/perceptron/problem.ts';
import { getSeparability } from '#lib/perceptron/separability.ts';
import type { TrainingOptions, PointText } from '#lib/perceptron/setup.ts';
import { traceSteps, trainPerceptron } from '#lib/perceptron/trace.ts';
import { hasConverged } from '#lib/perceptron/run/run.ts';
import { runSetupToEnd, createTestSetup } from '#tests/support/setups.ts';
import workedRuns from './worked-runs.json' with { type: 'json' };

describe.each(workedRuns)('the worked run $name', ({ points, options, expected }) => {
  const setup = createTestSetup(points as unknown as PointText[], options as unknown as TrainingOptions);
  const problem = getProblem(setup);
  const weights = [...expected.w, expected.b];

  test('matches the expected result exactly', () => {
    const { converged, epochs, updates } = expected;
    const result = trainPerceptron(problem);
    expect(result).toMatchObject({ converged, epochs, updates });
    expect(serializeWeights(result.weights, problem.decimalPlaces)).toEqual(weights);
    expect(getSeparability(problem).separable).toBe(expected.separable);

    const rows = [...traceSteps(problem, problem.initialWeights, 0, epochs * points.length)];
    if (expected.updateSteps)
      expect(rows.filter((row) => row.updated).map((row) => row.t)).toEqual(expected.updateSteps);
    if (expected.rows) {
      expect(rows).toEqual(
        expected.rows.map(({ x, y, oldW, oldB, newW, newB, ...rest }) => ({
          ...rest,
          point: [...x, y],
          before: [...oldW, oldB],
          after: [...newW, newB],
        })),
      );
    }
  });

  test('reaches the same final position when advanced one epoch at a time', () => {
    const run = runSetupToEnd(setup);
    expect(run.position).toMatchObject({
      t: expected.epochs * points.length,
      weights,
      mistakes: expected.updates,
    });
    expect(hasConverged(run)).toBe(expected.converged);
  });
});
