// Two classes with an adjustable gap, to show how a narrow margin increases the number of updates.
import { formatDecimal } from '../../perceptron/decimal.ts';
import type { Label } from '../../perceptron/perceptron.ts';
import { getProblem } from '../../perceptron/problem.ts';
import { type Dataset, DEFAULT_OPTIONS, type PointText } from '../../perceptron/setup.ts';
import { type ConvergenceGuarantee, evaluateConvergenceTheorem } from '../../perceptron/convergence-theorem.ts';
import { trainPerceptron } from '../../perceptron/trace.ts';
import { GAPS } from './definition.ts';

export interface GapRun {
  /** In the dataset's units. */
  gap: number;
  dataset: Dataset;
  theorem: ConvergenceGuarantee;
  updates: number;
}

/** Each point's position along the separating line, and its distance from the edge of the gap, in hundredths. */
const POINT_LAYOUT: [position: number, offset: number, y: Label][] = [
  [20, 60, 1],
  [80, 40, 1],
  [20, 60, -1],
  [140, 90, -1],
  [-80, 50, -1],
  [260, 0, 1],
  [140, 20, 1],
  [-180, 0, -1],
  [200, 90, 1],
  [-260, 0, 1],
  [220, 0, -1],
];

/** It does not move with the gap, so R is 3 in every run. */
const FARTHEST_POINT: PointText = ['-1.8', '-2.4', -1];

/** The gap is centred on the line through the origin whose unit normal is (0.8, 0.6). `gap` is in hundredths. */
function createGapDataset(gap: number): Dataset {
  const points = POINT_LAYOUT.map(([position, offset, y]): PointText => {
    const distance = y * (gap / 2 + offset);
    return [
      formatDecimal(BigInt(8 * distance + 6 * position), 3),
      formatDecimal(BigInt(6 * distance - 8 * position), 3),
      y,
    ];
  });
  return { name: 'Two classes and a gap', points: [FARTHEST_POINT, ...points] };
}

/** Returns a complete run for each gap, widest first. There is no bias, so γ is half of the gap. */
export function computeGapRuns(): GapRun[] {
  return GAPS.map((gap) => {
    const dataset = createGapDataset(gap);
    const problem = getProblem({ dataset, options: { ...DEFAULT_OPTIONS, bias: false, maxEpochs: 10_000 } });
    const theorem = evaluateConvergenceTheorem(problem);
    const { converged, updates } = trainPerceptron(problem);
    if (!theorem.separable || !converged)
      throw new Error(`Expected the dataset with gap ${gap} to be separable and to converge.`);
    return {
      gap: gap / 100,
      dataset,
      theorem,
      updates,
    };
  });
}
