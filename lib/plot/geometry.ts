// Floating-point plane geometry, for rendering and for measuring the lines that students draw.
import { extent } from 'd3-array';
import type { PointText, WeightsText } from '../perceptron/setup.ts';

export interface Vector2 {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** The line w·x + b = 0. */
export interface Line {
  w: Vector2;
  b: number;
}

export const ORIGIN: Vector2 = { x: 0, y: 0 };

export function convertToPosition([x, y]: PointText | WeightsText): Vector2 {
  return { x: Number(x), y: Number(y) };
}

export function hasLine([w1, w2]: WeightsText): boolean {
  return w1 !== '0' || w2 !== '0';
}

export function convertWeightsToLine(weights: WeightsText): Line {
  return { w: convertToPosition(weights), b: Number(weights[2]) };
}

export function addScaledVector(origin: Vector2, direction: Vector2, factor: number): Vector2 {
  return { x: origin.x + direction.x * factor, y: origin.y + direction.y * factor };
}

export function computeDisplacement(from: Vector2, to: Vector2): Vector2 {
  return addScaledVector(to, from, -1);
}

export function computeCrossProduct(p: Vector2, q: Vector2): number {
  return p.x * q.y - p.y * q.x;
}

export function computeLength({ x, y }: Vector2): number {
  return Math.hypot(x, y);
}

export function computeDistance(p: Vector2, q: Vector2): number {
  return computeLength(computeDisplacement(p, q));
}

export function scaleVector(vector: Vector2, factor: number): Vector2 {
  return addScaledVector(ORIGIN, vector, factor);
}

export function normalizeVector(vector: Vector2): Vector2 {
  return scaleVector(vector, 1 / (computeLength(vector) || 1));
}

export function interpolatePositions(from: Vector2, to: Vector2, fraction: number): Vector2 {
  return addScaledVector(from, computeDisplacement(from, to), fraction);
}

export function interpolateLines(from: Line, to: Line, fraction: number): Line {
  return { w: interpolatePositions(from.w, to.w, fraction), b: from.b + (to.b - from.b) * fraction };
}

export function computeBoundingBox(positions: readonly Vector2[], padding = 0): Box {
  const [left = Infinity, right = -Infinity] = extent(positions, ({ x }) => x);
  const [bottom = Infinity, top = -Infinity] = extent(positions, ({ y }) => y);
  return expandBox({ left, right, bottom, top }, padding);
}

export function expandBox({ left, right, bottom, top }: Box, padding: number): Box {
  return { left: left - padding, right: right + padding, bottom: bottom - padding, top: top + padding };
}

export function computeCenter({ left, right, bottom, top }: Box): Vector2 {
  return { x: (left + right) / 2, y: (bottom + top) / 2 };
}

export function containsPoint({ left, right, bottom, top }: Box, { x, y }: Vector2): boolean {
  return x >= left && x <= right && y >= bottom && y <= top;
}

/** Returns the point of `box` that is nearest to `position`. */
export function clampToBox({ left, right, bottom, top }: Box, { x, y }: Vector2): Vector2 {
  return { x: Math.max(left, Math.min(right, x)), y: Math.max(bottom, Math.min(top, y)) };
}

export function listCorners({ left, right, bottom, top }: Box): Vector2[] {
  return [
    { x: left, y: bottom },
    { x: right, y: bottom },
    { x: right, y: top },
    { x: left, y: top },
  ];
}

/** Returns the point where the ray from the centre of `box` along `direction` leaves it. */
export function findRayExit(box: Box, direction: Vector2): Vector2 {
  const distance = Math.min(
    (box.right - box.left) / Math.abs(direction.x),
    (box.top - box.bottom) / Math.abs(direction.y),
  );
  return addScaledVector(computeCenter(box), direction, distance / 2);
}
