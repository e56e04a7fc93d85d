import { formatDecimal } from './decimal.ts';
import { multiplyByLabel, trainOnPoint, type Weights } from './perceptron.ts';
import { getPointAtStep, serializeWeights, type Problem } from './problem.ts';
import type { PointText, WeightsText } from './setup.ts';

/** One row of the run table. */
export interface TraceRow {
  t: number;
  i: number;
  point: PointText;
  before: WeightsText;
  a: string;
  /** y·a */
  margin: string;
  updated: boolean;
  after: WeightsText;
}

/** Runs the steps `startStep` ≤ t < `endStep`. Returns only the final weights and the number of updates. */
export function runSteps(
  { points, rule }: Problem,
  startWeights: Weights,
  startStep: number,
  endStep: number,
): { weights: Weights; updates: number } {
  let weights = startWeights;
  let updates = 0;
  for (let t = startStep; t < endStep; t++) {
    const step = trainOnPoint(weights, getPointAtStep(points, t), rule);
    weights = step.weights;
    if (step.updated) updates++;
  }
  return { weights, updates };
}

/** Runs the steps `startStep` ≤ t < `endStep`, and yields a row for each. */
export function* traceSteps(
  problem: Problem,
  startWeights: Weights,
  startStep: number,
  endStep: number,
): Generator<TraceRow> {
  const { points, rule, decimalPlaces, setup } = problem;
  let weights = startWeights;
  let before = serializeWeights(weights, decimalPlaces);
  for (let t = startStep; t < endStep; t++) {
    const point = getPointAtStep(points, t);
    const step = trainOnPoint(weights, point, rule);
    const after = step.updated ? serializeWeights(step.weights, decimalPlaces) : before;
    yield {
      t,
      i: t % points.length,
      point: getPointAtStep(setup.dataset.points, t),
      before,
      a: formatDecimal(step.activation, decimalPlaces.activation),
      margin: formatDecimal(multiplyByLabel(point.y, step.activation), decimalPlaces.activation),
      updated: step.updated,
      after,
    };
    weights = step.weights;
    before = after;
  }
}

/** Returns the row of step `t`, which starts from `weights`. */
export function computeTraceRow(problem: Problem, weights: Weights, t: number): TraceRow {
  const [row] = traceSteps(problem, weights, t, t + 1);
  if (!row) throw new Error(`Expected one trace row for step ${t}, found none.`);
  return row;
}

export interface TrainingResult {
  converged: boolean;
  epochs: number;
  updates: number;
  weights: Weights;
}

/** About 1 ms of computation. */
const STEPS_PER_YIELD = 8192;

/**
 * Trains until the first complete epoch without an update, or until the epoch limit. Yields intermediate results, then
 * the final one.
 */
export function* trainIncrementally(problem: Problem): Generator<TrainingResult> {
  const { maxEpochs } = problem.setup.options;
  const pointCount = problem.points.length;
  const epochsPerYield = Math.ceil(STEPS_PER_YIELD / pointCount);
  let weights = problem.initialWeights;
  let updates = 0;
  for (let epochs = 1; ; epochs++) {
    const epoch = runSteps(problem, weights, 0, pointCount);
    weights = epoch.weights;
    updates += epoch.updates;
    const isFinished = epoch.updates === 0 || epochs >= maxEpochs;
    if (isFinished || epochs % epochsPerYield === 0) yield { converged: epoch.updates === 0, epochs, updates, weights };
    if (isFinished) return;
  }
}

export function trainPerceptron(problem: Problem): TrainingResult {
  let lastResult: TrainingResult = { converged: false, epochs: 0, updates: 0, weights: problem.initialWeights };
  for (const result of trainIncrementally(problem)) lastResult = result;
  return lastResult;
}
