// The arrows that depict w and its last update. All coordinates are in pixels.
import {
  addScaledVector,
  computeCrossProduct,
  computeDisplacement,
  computeLength,
  convertToPosition,
  normalizeVector,
  ORIGIN,
  scaleVector,
  type Vector2,
} from './geometry.ts';
import type { PlotContent } from './plot-content.ts';
import type { WeightsText } from '../perceptron/setup.ts';
import type { Viewport } from './viewport.ts';

export type Segment = [from: Vector2, to: Vector2];

export interface WeightArrows {
  weights: Segment;
  /** The two arrows whose tip-to-tail sum is `weights`. It is null unless the last step was an update. */
  sum: { previousWeights: Segment; change: Segment } | null;
}

/** A vector triangle lower than this is degenerate: its arrows would hide each other. */
const MIN_TRIANGLE_HEIGHT_EM = 0.3;
const PARALLEL_OFFSET_EM = 0.6;

/** The arrows of a degenerate triangle are drawn side by side, with w in its true position. */
export function layoutWeightArrows(
  { weights, update }: Pick<PlotContent, 'weights' | 'update'>,
  { em, toPixels }: Viewport,
  arrowScale: number,
): WeightArrows {
  const getTip = (w: WeightsText): Vector2 => toPixels(scaleVector(convertToPosition(w), arrowScale));
  const [origin, tip] = [toPixels(ORIGIN), getTip(weights)];
  if (!update) return { weights: [origin, tip], sum: null };

  const previousTip = getTip(update.before);
  const [previous, change] = [computeDisplacement(origin, previousTip), computeDisplacement(previousTip, tip)];
  const longestSide = [previous, change, computeDisplacement(origin, tip)].reduce((p, q) =>
    computeLength(q) > computeLength(p) ? q : p,
  );
  const isDegenerate =
    Math.abs(computeCrossProduct(previous, change)) < MIN_TRIANGLE_HEIGHT_EM * em * computeLength(longestSide);
  const normal = normalizeVector({ x: -longestSide.y, y: longestSide.x });
  const offset = isDegenerate ? PARALLEL_OFFSET_EM * em : 0;
  const shift = (segment: Segment, distance: number): Segment => [
    addScaledVector(segment[0], normal, distance),
    addScaledVector(segment[1], normal, distance),
  ];
  const isReversal = previous.x * change.x + previous.y * change.y < 0;
  return {
    weights: [origin, tip],
    sum: {
      previousWeights: shift([origin, previousTip], isReversal ? -offset : offset),
      change: shift([previousTip, tip], offset),
    },
  };
}
