// The shapes that labels avoid. All coordinates are in pixels.
import type { PointText } from '../perceptron/setup.ts';
import {
  type Box,
  computeCrossProduct,
  computeDisplacement,
  computeDistance,
  expandBox,
  type Line,
  scaleVector,
  type Vector2,
} from './geometry.ts';
import type { Viewport } from './viewport.ts';

/** A segment or a box. `cost` is the distance in ems that a label moves to avoid it. If infinite, no label covers it. */
export type Obstacle = { cost: number } & ({ from: Vector2; to: Vector2; halfWidth: number } | { box: Box });

export const OBSTACLE_COSTS = { previousLine: 1, leader: 3, line: 4, point: 5, arrow: 8 };

/** Labels avoid only a sample of this many points, and at a lower cost, since a dense dataset has no gaps. */
const MAX_OBSTACLE_POINTS = 200;
const SAMPLED_POINT_COST = 0.4;

export function createSegmentObstacle(
  [from, to]: readonly [Vector2, Vector2],
  width: number,
  cost = Infinity,
): Obstacle {
  return { from, to, halfWidth: width / 2, cost };
}

/** Covers a mark, a ring or a drag handle. */
export function createDiscObstacle(center: Vector2, radius: number, cost = Infinity): Obstacle {
  return { from: center, to: center, halfWidth: radius, cost };
}

/** Returns the visible segment of `line`, which is in data coordinates, or nothing if it is outside the view. */
export function listLineObstacles(line: Line, { clipLine, em }: Viewport, cost = Infinity): Obstacle[] {
  const segment = clipLine(line);
  return segment ? [createSegmentObstacle(segment, 0.4 * em, cost)] : [];
}

export function listPointObstacles(points: readonly PointText[], { toPointPixels, markRadius }: Viewport): Obstacle[] {
  const stride = Math.ceil(points.length / MAX_OBSTACLE_POINTS);
  const cost = stride > 1 ? SAMPLED_POINT_COST : OBSTACLE_COSTS.point;
  return points
    .filter((_, index) => index % stride === 0)
    .map((point) => createDiscObstacle(toPointPixels(point), markRadius, cost));
}

export function intersectsObstacle(box: Box, obstacle: Obstacle): boolean {
  if ('box' in obstacle) {
    const { left, right, bottom, top } = obstacle.box;
    return box.left < right && left < box.right && box.bottom < top && bottom < box.top;
  }
  const { from, to, halfWidth } = obstacle;
  return from === to
    ? measureDistanceToBox(box, from) < halfWidth
    : intersectsSegment(expandBox(box, halfWidth), from, to);
}

/** Whether a leader line passes over `obstacle`. A disc that it starts in, such as the labelled mark, does not count. */
export function crossesObstacle([start, end]: readonly [Vector2, Vector2], obstacle: Obstacle): boolean {
  if ('box' in obstacle) return intersectsSegment(obstacle.box, start, end);
  const { from, to, halfWidth } = obstacle;
  if (from !== to) return separatesPoints(from, to, start, end) && separatesPoints(start, end, from, to);
  const discBox = expandBox({ left: from.x, right: from.x, bottom: from.y, top: from.y }, 0.8 * halfWidth);
  return computeDistance(start, from) > 1.01 * halfWidth && intersectsSegment(discBox, start, end);
}

/** Whether `p` and `q` are on opposite sides of the line through `from` and `to`. */
function separatesPoints(from: Vector2, to: Vector2, p: Vector2, q: Vector2): boolean {
  const computeSide = (point: Vector2): number =>
    computeCrossProduct(computeDisplacement(from, to), computeDisplacement(from, point));
  return computeSide(p) * computeSide(q) < 0;
}

export function measureDistanceToBox({ left, right, bottom, top }: Box, { x, y }: Vector2): number {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(bottom - y, 0, y - top));
}

/** A separating axis test, on the two axes of `box` and on the segment's normal. */
function intersectsSegment(box: Box, from: Vector2, to: Vector2): boolean {
  const halfSegment = scaleVector(computeDisplacement(from, to), 0.5);
  const [halfWidth, halfHeight] = [(box.right - box.left) / 2, (box.top - box.bottom) / 2];
  const offset = {
    x: from.x + halfSegment.x - box.left - halfWidth,
    y: from.y + halfSegment.y - box.bottom - halfHeight,
  };
  return (
    Math.abs(offset.x) <= halfWidth + Math.abs(halfSegment.x) &&
    Math.abs(offset.y) <= halfHeight + Math.abs(halfSegment.y) &&
    Math.abs(computeCrossProduct(halfSegment, offset)) <=
      halfWidth * Math.abs(halfSegment.y) + halfHeight * Math.abs(halfSegment.x)
  );
}
