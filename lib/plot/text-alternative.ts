// The text alternative of a plot, for screen readers.
import {
  formatCount,
  formatLineEquation,
  formatPair,
  formatPoint,
  formatShortNumber,
  formatWeightVector,
} from '../notation/notation.ts';
import type { PointText } from '../perceptron/setup.ts';
import { hasLine } from './geometry.ts';
import type { PlotContent } from './plot-content.ts';

export function describePoints(points: readonly PointText[]): string {
  const positiveCount = points.filter(([, , y]) => y === 1).length;
  return `Plot of ${formatCount(points.length, 'point')}: ${positiveCount} labelled +1 and ${points.length - positiveCount} labelled −1.`;
}

/** Omits which side of the line the next point is on, since that may be the pending question. */
export function describePlot({
  dataset,
  weights,
  update,
  nextPoint,
}: Pick<PlotContent, 'dataset' | 'weights' | 'update' | 'nextPoint'>): string {
  const lineText = hasLine(weights)
    ? `The line is ${formatLineEquation(formatShortNumber, weights)}, and ${formatWeightVector(formatShortNumber, weights)} points to its +1 side.`
    : 'There is no line, because w is (0, 0).';
  const updateText =
    update &&
    `A mistake on ${formatPair(formatShortNumber, update.point)} has just moved w from ${formatPair(formatShortNumber, update.before)}.`;
  return [
    describePoints(dataset.points),
    lineText,
    updateText,
    nextPoint && `Next is ${formatPoint(formatShortNumber, nextPoint)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
