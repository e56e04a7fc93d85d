// A line that a student positions by dragging.
import { formatSlopeIntercept } from '../notation/notation.ts';
import { memoizeByIdentity } from '../perceptron/memoize.ts';
import type { Dataset, WeightsText } from '../perceptron/setup.ts';
import { projectOntoLine } from './boundary.ts';
import {
  addScaledVector,
  computeDisplacement,
  computeDistance,
  listCorners,
  type Box,
  computeBoundingBox,
  computeCenter,
  hasLine,
  type Line,
  convertWeightsToLine,
  ORIGIN,
  convertToPosition,
  normalizeVector,
  type Vector2,
  computeCrossProduct,
} from './geometry.ts';

/** Two distinct points on the line. */
export type DrawnLine = readonly [Vector2, Vector2];

/** The centre, extent and bounding box of the data. None depends on the viewport. */
export interface DataBounds {
  center: Vector2;
  extent: number;
  box: Box;
}

/** The distance between a line's two points, as a fraction of `DataBounds.extent`. */
const ENDPOINT_SPAN_RATIO = 0.6;
/** Keeps every product finite when an answer is marked. */
const MAX_COORDINATE = 1e60;

/** The Shift slider of a line among the points moves it by `extent` divided by this. */
export const FINE_SHIFT_STEP_COUNT = 100;

/** `extent` and `box` include the origin, where w starts. */
export const getDataBounds = memoizeByIdentity(({ points }: Dataset): DataBounds => {
  const positions = points.map(convertToPosition);
  const box = computeBoundingBox([ORIGIN, ...positions]);
  const { left, right, bottom, top } = box;
  return {
    box,
    center: computeCenter(computeBoundingBox(positions)),
    extent: Math.max(right - left, top - bottom) || 1,
  };
});

/** The bounds of the points alone. `box` has space around them for a line, and contains the handles of a central one. */
export const getPointBounds = memoizeByIdentity(({ points }: Dataset): DataBounds => {
  const pointBox = computeBoundingBox(points.map(convertToPosition));
  const center = computeCenter(pointBox);
  const extent = Math.max(pointBox.right - pointBox.left, pointBox.top - pointBox.bottom) || 1;
  const handleBox = computeBoundingBox([center], (ENDPOINT_SPAN_RATIO * extent) / 2);
  return { center, extent, box: computeBoundingBox([pointBox, handleBox].flatMap(listCorners), 0.04 * extent) };
});

/** Keeps 6 significant digits, and more if the line's points are far from the origin relative to their distance. */
export function serializeDrawnLine(line: DrawnLine): string {
  const coordinates = line.flatMap(({ x, y }) => [x, y]);
  const magnitudeRatio = Math.max(...coordinates.map(Math.abs)) / computeDistance(...line);
  const digitCount = 6 + Math.min(11, Math.max(0, Math.floor(Math.log10(magnitudeRatio)) || 0));
  return coordinates.map((value) => Number(value.toPrecision(digitCount))).join();
}

export function parseDrawnLine(text: string): DrawnLine | null {
  const parts = text.split(',');
  const [x1 = NaN, y1 = NaN, x2 = NaN, y2 = NaN] = parts.map((part) => (part.trim() ? Number(part) : NaN));
  const isInRange = [x1, y1, x2, y2].every((value) => Math.abs(value) < MAX_COORDINATE);
  if (parts.length !== 4 || !isInRange || Math.abs(x2 - x1) + Math.abs(y2 - y1) < 1 / MAX_COORDINATE) return null;
  return [
    { x: x1, y: y1 },
    { x: x2, y: y2 },
  ];
}

export function convertWeightsToDrawnLine(weights: WeightsText, bounds: DataBounds): DrawnLine {
  return convertLineToDrawnLine(convertWeightsToLine(weights), bounds);
}

/** The first point of the result is the one nearest to `center`. */
export function convertLineToDrawnLine(line: Line, { center, extent }: DataBounds): DrawnLine {
  const anchor = projectOntoLine(line, center);
  return [
    anchor,
    addScaledVector(anchor, normalizeVector({ x: line.w.y, y: -line.w.x }), ENDPOINT_SPAN_RATIO * extent),
  ];
}

/** Returns the line at `degrees` to the x₁ axis, at the perpendicular distance `offset` from `center`. */
export function createLineAtAngle(
  { center, extent }: Omit<DataBounds, 'box'>,
  degrees: number,
  offset: number,
): DrawnLine {
  const direction = { x: Math.cos((degrees * Math.PI) / 180), y: Math.sin((degrees * Math.PI) / 180) };
  const anchor = addScaledVector(center, { x: -direction.y, y: direction.x }, offset);
  return [
    addScaledVector(anchor, direction, (-ENDPOINT_SPAN_RATIO * extent) / 2),
    addScaledVector(anchor, direction, (ENDPOINT_SPAN_RATIO * extent) / 2),
  ];
}

/**
 * Returns a student's initial line: the boundary of `weights`, or a line through the centre if that is absent or too
 * distant.
 */
export function computeInitialLine(weights: WeightsText, bounds: DataBounds): DrawnLine {
  const { degrees, offset } = hasLine(weights)
    ? computeAngleAndOffset(convertWeightsToDrawnLine(weights, bounds), bounds)
    : { degrees: 0, offset: 0 };
  return createLineAtAngle(bounds, degrees, Math.abs(offset) <= ENDPOINT_SPAN_RATIO * bounds.extent ? offset : 0);
}

/** The inverse of `createLineAtAngle`, with `degrees` from −180 to 180. */
export function computeAngleAndOffset(
  line: DrawnLine,
  { center }: Omit<DataBounds, 'box'>,
): { degrees: number; offset: number } {
  const direction = normalizeVector(computeDisplacement(...line));
  return {
    degrees: (Math.atan2(direction.y, direction.x) * 180) / Math.PI,
    offset: computeCrossProduct(direction, computeDisplacement(center, line[0])),
  };
}

export function convertDrawnLineToLine([from, to]: DrawnLine): Line {
  const w = normalizeVector({ x: from.y - to.y, y: to.x - from.x });
  return { w, b: -(w.x * from.x + w.y * from.y) };
}

/** `x₂ = 0.5·x₁ − 1`, or with ≈ where it is rounded. A steep line is solved for x₁. */
export function formatDrawnLine(line: DrawnLine, { extent }: DataBounds): string {
  const { w, b } = convertDrawnLineToLine(line);
  const isSteep = Math.abs(w.x) > 3 * Math.abs(w.y);
  const [exactSlope, exactIntercept] = isSteep ? [-w.y / w.x, -b / w.x] : [-w.x / w.y, -b / w.y];
  const slope = Number(exactSlope.toFixed(2));
  const precision = 10 ** Math.floor(Math.log10(extent) - 2);
  const intercept = Number((Math.round(exactIntercept / precision) * precision).toPrecision(6));
  const isExact = Math.abs(slope - exactSlope) < 1e-4 && Math.abs(intercept - exactIntercept) < precision / 100;
  return formatSlopeIntercept(slope, intercept, { isExact, isSolvedForX1: isSteep });
}
