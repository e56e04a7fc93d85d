// Dragging a line. Dragging a handle rotates the line about the other handle, dragging the line translates it, and a
// drag that starts away from the line replaces it with the line through the start and the pointer.
import { partitionBox, projectOntoLine } from './boundary.ts';
import { convertDrawnLineToLine, type DrawnLine } from './drawn-line.ts';
import {
  addScaledVector,
  clampToBox,
  computeDistance,
  computeLength,
  containsPoint,
  expandBox,
  interpolatePositions,
  type Vector2,
} from './geometry.ts';
import type { Viewport } from './viewport.ts';

/** The state at the start of the drag, in pixels. */
export interface DragState {
  startPixel: Vector2;
  endpoints: DrawnLine;
  /** The elements of `endpoints` that follow the pointer. Empty if the drag draws a new line. */
  movingEndpoints: readonly Vector2[];
}

const HIT_RADIUS_EM = 2.2;
const MIN_HANDLE_DISTANCE_EM = 1.5;
const MIN_DRAG_DISTANCE_EM = 0.25;
/** A shorter drag has an imprecise direction and may be accidental, so it does not replace the line. */
const MIN_NEW_LINE_LENGTH_EM = 3;
/** Keeps the line off the border of the plot area, where it would be clipped. */
const HANDLE_INSET_EM = 0.5;

/**
 * Returns the handles of `line`, in pixels. A slider can move an endpoint out of the plot area. The handles then divide
 * the visible part of the same line.
 */
export function positionHandles([first, second]: DrawnLine, { area, toPixels }: Viewport): DrawnLine {
  const endpoints = [toPixels(first), toPixels(second)] as const;
  if (endpoints.every((endpoint) => containsPoint(area, endpoint))) return endpoints;
  const { boundary } = partitionBox(area, convertDrawnLineToLine(endpoints));
  if (boundary.type !== 'visible') return endpoints;
  return [interpolatePositions(...boundary.endpoints, 0.25), interpolatePositions(...boundary.endpoints, 0.75)];
}

export function startDrag(line: DrawnLine, startPixel: Vector2, viewport: Viewport): DragState {
  const { em } = viewport;
  const endpoints = positionHandles(line, viewport);
  const getDistance = (pixel: Vector2): number => computeDistance(pixel, startPixel);
  const nearestEndpoint = endpoints[getDistance(endpoints[0]) <= getDistance(endpoints[1]) ? 0 : 1];
  const isOnHandle = getDistance(nearestEndpoint) < HIT_RADIUS_EM * em;
  const isOnLine = getDistance(projectOntoLine(convertDrawnLineToLine(endpoints), startPixel)) < HIT_RADIUS_EM * em;
  return { startPixel, endpoints, movingEndpoints: isOnHandle ? [nearestEndpoint] : isOnLine ? endpoints : [] };
}

/**
 * Keeps the handles inside the plot area. Returns null if the pointer has moved too little, or if the handles would be
 * too close together.
 */
export function computeDraggedLine(
  { startPixel, endpoints, movingEndpoints }: DragState,
  pointerPixel: Vector2,
  { area, em, toPosition }: Viewport,
): DrawnLine | null {
  const box = expandBox(area, -HANDLE_INSET_EM * em);
  if (movingEndpoints.length === 0) {
    const [from, to] = [clampToBox(box, startPixel), clampToBox(box, pointerPixel)];
    return computeDistance(from, to) >= MIN_NEW_LINE_LENGTH_EM * em ? [toPosition(from), toPosition(to)] : null;
  }

  const clampOffset = (axis: 'x' | 'y', min: number, max: number): number => {
    const coordinates = movingEndpoints.map((endpoint) => endpoint[axis]);
    const minOffset = Math.min(0, min - Math.min(...coordinates));
    return Math.max(
      minOffset,
      Math.min(Math.max(0, max - Math.max(...coordinates)), pointerPixel[axis] - startPixel[axis]),
    );
  };
  const offset = { x: clampOffset('x', box.left, box.right), y: clampOffset('y', box.bottom, box.top) };
  const moveEndpoint = (endpoint: Vector2): Vector2 =>
    addScaledVector(endpoint, offset, movingEndpoints.includes(endpoint) ? 1 : 0);

  const [first, second] = [moveEndpoint(endpoints[0]), moveEndpoint(endpoints[1])];
  const isValid =
    computeLength(offset) >= MIN_DRAG_DISTANCE_EM * em && computeDistance(first, second) >= MIN_HANDLE_DISTANCE_EM * em;
  return isValid ? [toPosition(first), toPosition(second)] : null;
}
