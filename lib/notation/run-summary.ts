// Describes the setup and the result of a complete run.
import {
  formatCount,
  formatLearningRate,
  describeLineType,
  describeUpdateRule,
  formatWeights,
  formatFullNumber,
} from './notation.ts';
import { serializeWeights, type Problem } from '../perceptron/problem.ts';
import { getSeparability } from '../perceptron/separability.ts';
import type { Setup, WeightsText } from '../perceptron/setup.ts';
import type { TrainingResult } from '../perceptron/trace.ts';

export interface RunSummary {
  converged: boolean;
  separable: boolean;
  updates: number;
  epochs: number;
  weights: WeightsText;
}

export function summarizeRun(problem: Problem, { converged, updates, epochs, weights }: TrainingResult): RunSummary {
  const { separable } = getSeparability(problem);
  return { converged, separable, updates, epochs, weights: serializeWeights(weights, problem.decimalPlaces) };
}

export function formatSummaryLines(
  { converged, separable, updates, epochs, weights }: RunSummary,
  { options }: Setup,
): string[] {
  const countsText = `${formatCount(updates, 'update')} in ${formatCount(epochs, 'epoch')}`;
  return [
    converged
      ? `Converged after ${countsText}.`
      : `Stopped at the epoch limit without converging, after ${countsText}.`,
    formatWeights(formatFullNumber, weights),
    `${separable ? 'A' : 'No'} ${describeLineType(options)} separates the points.`,
  ];
}

/** Describes the dataset, with its own axis and class names, and the update rule. */
export function formatSetupLines({ dataset: { name, points, axes, classes, credit }, options }: Setup): string[] {
  const meanings = Object.entries({
    'x₁': axes?.[0],
    'x₂': axes?.[1],
    '+1': classes?.positive,
    '−1': classes?.negative,
  });
  const legendEntries = meanings.flatMap(([symbol, meaning]) => (meaning ? `${symbol} is ${meaning}` : []));
  return [
    `${name}: ${formatCount(points.length, 'point')}${legendEntries.length > 0 ? `, where ${legendEntries.join(', ')}` : ''}.${credit ? ` ${credit}.` : ''}`,
    `${describeUpdateRule(options)} ${formatLearningRate(formatFullNumber, options)}, starting from ${formatWeights(formatFullNumber, options.start)}.`,
  ];
}
