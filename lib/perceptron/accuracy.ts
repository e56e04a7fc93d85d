import { type Weights, computeMargin } from './perceptron.ts';
import { type Problem, parseWeights } from './problem.ts';
import type { WeightsText } from './setup.ts';

/** Counts the points with y·a > 0. A point on the line is not counted, under any tie rule. */
export function countCorrect({ points, decimalPlaces }: Problem, weights: Weights | WeightsText): number {
  const scaledWeights = 'w' in weights ? weights : parseWeights(weights, decimalPlaces);
  return points.filter((point) => computeMargin(scaledWeights, point) > 0n).length;
}

export const ACCURACY_NOTE = 'Accuracy counts an activation of 0 as wrong.';
