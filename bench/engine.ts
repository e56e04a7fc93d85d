import { getBuiltInDataset } from '#lib/perceptron/datasets.ts';
import { formatDecimal } from '#lib/perceptron/decimal.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import { type Dataset, DEFAULT_OPTIONS, type PointText } from '#lib/perceptron/setup.ts';
import { runSteps } from '#lib/perceptron/trace.ts';
import { type Measurement, computeMedian, runSequentially, measureDurationMs } from './measurement.ts';

const STEP_COUNT = 2_000_000;

/**
 * The labels are not linearly separable, so about half of the steps update. The scaled activations far exceed 64 bits.
 */
function buildHighPrecisionDataset(): Dataset {
  const generateCoordinate = (index: number): string => formatDecimal(BigInt(Math.round(Math.sin(index) * 5e15)), 14);
  const points = Array.from({ length: 5000 }, (_, pointIndex): PointText => [
    generateCoordinate(pointIndex * pointIndex),
    generateCoordinate(pointIndex * 7),
    pointIndex % 3 ? 1 : -1,
  ]);
  return { name: '5,000 points with 14 decimal places', points };
}

export async function measureEngine(): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  for (const dataset of [getBuiltInDataset('Iris'), getBuiltInDataset('XOR'), buildHighPrecisionDataset()]) {
    const problem = getProblem({ dataset, options: DEFAULT_OPTIONS });
    const durationMs = computeMedian(
      await runSequentially(5, () => measureDurationMs(() => runSteps(problem, problem.initialWeights, 0, STEP_COUNT))),
    );
    measurements.push({
      name: `Engine: ${dataset.name}`,
      value: STEP_COUNT / durationMs / 1000,
      unit: 'million steps/s',
    });
  }
  return measurements;
}
