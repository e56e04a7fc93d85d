// Computes the region that a setup's plot must contain. It depends only on the setup, so the view is stable between
// steps.
import { getProblem } from '../perceptron/problem.ts';
import type { TrainingOptions, PointText, Setup } from '../perceptron/setup.ts';
import { traceSteps } from '../perceptron/trace.ts';
import { projectOntoLine } from './boundary.ts';
import {
  type Box,
  computeBoundingBox,
  computeCenter,
  computeLength,
  containsPoint,
  convertToPosition,
  convertWeightsToLine,
  hasLine,
  listCorners,
  ORIGIN,
  scaleVector,
} from './geometry.ts';
import type { PlotContent } from './plot-content.ts';
import { getDataBounds } from './drawn-line.ts';

export interface PlotFrame {
  box: Box;
  /** w is drawn from the origin at this multiple of its length. */
  arrowScale: number;
}

/** The typical ratio of a plot's width to its height. */
const ASPECT_RATIO = 1.4;
/** An arrow shorter than this fraction of the view is not visible. */
const MIN_VISIBLE_ARROW_RATIO = 0.025;
const ARROW_OVERFLOW_RATIO = 0.04;
/** The number of steps that are traced to find the space that w needs. */
const LOOK_AHEAD_STEPS = 1000;
/** To contain w and the line, the frame may grow to this multiple of the data's extent. */
const MAX_GROWTH_FACTOR = 1.6;
/** w is magnified if its length never reaches this fraction of the data's extent. */
const MIN_ARROW_RATIO = 0.3;

export function computeFrame(setup: Setup): PlotFrame {
  const { points } = setup.dataset;
  const [firstPoint] = points;
  return firstPoint && points.length === 1 ? computeWhatIfFrame(firstPoint, setup.options) : computeRunFrame(setup);
}

/**
 * A setup with one point is a what-if. Its frame depends only on `point` and the initial weights, so that it cannot
 * leak the answer.
 */
function computeWhatIfFrame(point: PointText, { start }: TrainingOptions): PlotFrame {
  const [x, w] = [convertToPosition(point), convertToPosition(start)];
  const projection = hasLine(start) ? projectOntoLine(convertWeightsToLine(start), x) : x;
  return { box: computeBoundingBox([ORIGIN, x, w, projection], 0.75), arrowScale: 1 };
}

function computeRunFrame(setup: Setup): PlotFrame {
  const dataBox = getDataBounds(setup.dataset).box;
  const extent = computeExtent(dataBox) || 1;

  const problem = getProblem(setup);
  const rows = traceSteps(problem, problem.initialWeights, 0, LOOK_AHEAD_STEPS);
  const updatedWeights = [...rows].flatMap(({ updated, after }) => (updated ? [after] : []));
  const tips = [setup.options.start, ...updatedWeights].map(convertToPosition);
  const maxWeightNorm = Math.max(...tips.map(computeLength)) || extent;

  const computeBoxAtScale = (scale: number): Box =>
    computeBoundingBox([...listCorners(dataBox), ...tips.map((tip) => scaleVector(tip, scale))]);
  const maxScale = maxWeightNorm < MIN_ARROW_RATIO * extent ? (MAX_GROWTH_FACTOR * extent) / maxWeightNorm : 1;
  const arrowScale = findRoundScale(
    maxScale,
    (scale) => computeExtent(computeBoxAtScale(scale)) <= MAX_GROWTH_FACTOR * extent,
  );
  // Expands the box to include each line of the run, within `MAX_GROWTH_FACTOR`.
  let box = computeBoxAtScale(arrowScale);
  for (const weights of updatedWeights.filter(hasLine)) {
    const expandedBox = computeBoundingBox([
      ...listCorners(box),
      projectOntoLine(convertWeightsToLine(weights), computeCenter(dataBox)),
    ]);
    if (computeExtent(expandedBox) <= MAX_GROWTH_FACTOR * extent) box = expandedBox;
  }
  return { box, arrowScale };
}

/**
 * Returns the largest of …, 5, 2, 1, 0.5, 0.2, … that is at most `maxScale` and satisfies `isAcceptable`. Every
 * sufficiently small scale must satisfy it.
 */
function findRoundScale(maxScale: number, isAcceptable: (scale: number) => boolean): number {
  for (let exponent = Math.floor(Math.log10(maxScale)); ; exponent--) {
    const scale = [5, 2, 1]
      .map((digit) => Number(`${digit}e${exponent}`))
      .find((candidate) => candidate <= maxScale && isAcceptable(candidate));
    if (scale !== undefined) return scale;
  }
}

function computeExtent({ left, right, bottom, top }: Box): number {
  return Math.max((right - left) / ASPECT_RATIO, top - bottom);
}

/** Returns the frame's `arrowScale`, or another scale if the current w is much too long or too short for it. */
export function computeArrowScale(
  { box, arrowScale }: PlotFrame,
  { weights, update }: Pick<PlotContent, 'weights' | 'update'>,
): number {
  const tips = [weights, update?.before ?? weights].map(convertToPosition);
  const extent = computeExtent(box) || 1;
  const length = Math.max(...tips.map(computeLength));
  const isTooShort = length > 0 && length * arrowScale < MIN_VISIBLE_ARROW_RATIO * extent;
  // Every viewport has padding around the frame, and an arrow's tip may extend slightly into it.
  const allowedBox = computeBoundingBox(listCorners(box), ARROW_OVERFLOW_RATIO * extent);
  return findRoundScale(isTooShort ? (MIN_ARROW_RATIO * extent) / length : arrowScale, (scale) =>
    tips.every((tip) => containsPoint(allowedBox, scaleVector(tip, scale))),
  );
}
