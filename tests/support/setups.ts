import * as fc from 'fast-check';
import type { DatasetName } from '#lib/perceptron/dataset-names.ts';
import { getBuiltInDataset } from '#lib/perceptron/datasets.ts';
import { formatDecimal } from '#lib/perceptron/decimal.ts';
import { TIE_RULES } from '#lib/perceptron/perceptron.ts';
import { DEFAULT_OPTIONS, type TrainingOptions, type PointText, type Setup } from '#lib/perceptron/setup.ts';
import { advanceWithinEpoch, applyMove, isRunOver, type Run, startRun } from '#lib/perceptron/run/run.ts';

export function createBuiltInSetup(name: DatasetName, options: Partial<TrainingOptions> = {}): Setup {
  return { dataset: getBuiltInDataset(name), options: { ...DEFAULT_OPTIONS, ...options } };
}

export function createTestSetup(points: PointText[], options: Partial<TrainingOptions> = {}): Setup {
  return { dataset: { name: 'Test', points }, options: { ...DEFAULT_OPTIONS, ...options } };
}

export function advanceBySteps(run: Run, stepCount: number): Run {
  return applyMove(run, { type: 'advance', to: advanceWithinEpoch(run, stepCount) });
}

export function runSetupToEnd(setup: Setup): Run {
  let run = startRun(setup);
  while (!isRunOver(run)) run = advanceBySteps(run, Infinity);
  return run;
}

/** Has few distinct values, so that ties, duplicate points and collinear points are common. */
const coordinateArbitrary = fc
  .tuple(fc.bigInt({ min: -3n, max: 3n }), fc.constantFrom(0, 0, 0, 1, 2))
  .map(([units, decimalPlaces]) => formatDecimal(units, decimalPlaces));

export const setupArbitrary: fc.Arbitrary<Setup> = fc
  .record({
    points: fc.array(fc.tuple(coordinateArbitrary, coordinateArbitrary, fc.constantFrom(1, -1)), {
      minLength: 1,
      maxLength: 7,
    }),
    eta: fc.constantFrom('1', '0.1', '0.25', '3'),
    start: fc.tuple(coordinateArbitrary, coordinateArbitrary, coordinateArbitrary),
    bias: fc.boolean(),
    tie: fc.constantFrom(...TIE_RULES),
    maxEpochs: fc.integer({ min: 1, max: 25 }),
  })
  .map(({ points, start: [w1, w2, b], ...rest }) =>
    createTestSetup(points, { ...rest, start: [w1, w2, rest.bias ? b : '0'] }),
  );
