// Lays out the numbers that identify points. All coordinates are in pixels.
import type { Label } from '../perceptron/perceptron.ts';
import type { PointText } from '../perceptron/setup.ts';
import { computeActivationAtPosition, projectOntoLine } from './boundary.ts';
import {
  type Box,
  computeBoundingBox,
  computeCenter,
  computeDisplacement,
  computeDistance,
  convertToPosition,
  type Line,
  type Vector2,
} from './geometry.ts';
import { type LabelPlacement, layoutLabels } from './labels.ts';
import { createDiscObstacle, type Obstacle } from './obstacles.ts';
import type { Viewport } from './viewport.ts';

export interface NumberedMark extends LabelPlacement {
  visitNumber: string;
  /** The centre of the point's mark. */
  position: Vector2;
  label: Label;
}

interface NumberLayoutOptions {
  /** The width and height of a number's box. */
  diameter: number;
  /** If set, a number prefers the side of this line that its point is on, so that it is not misread as a point on the other. */
  line?: Line;
  obstacles?: readonly Obstacle[];
}

const NEIGHBORHOOD_RADIUS_EM = 3;
const OPPOSITE_SIDE_COST = 6;

/** The minimum fits two digits. */
const DIAMETER_EM = { min: 1.55, max: 2.1 };
const TOUCH_TARGET_PX = 28;
/** The fractions of the plotting area that the numbers may cover, in order to be legible and to be touch targets. */
const MAX_COVERAGE_RATIO = { legible: 0.07, touch: 0.14 };

export function computeNumberDiameter({ area, em }: Viewport, numberCount: number): number {
  const areaPerNumber = ((area.right - area.left) * (area.top - area.bottom)) / numberCount;
  return Math.max(
    DIAMETER_EM.min * em,
    Math.min(DIAMETER_EM.max * em, Math.sqrt(MAX_COVERAGE_RATIO.legible * areaPerNumber)),
    Math.min(TOUCH_TARGET_PX, Math.sqrt(MAX_COVERAGE_RATIO.touch * areaPerNumber)),
  );
}

/** Returns a mark for each of `points`, in their order. No number covers another number or a numbered point. */
export function layoutPointNumbers(
  points: Iterable<[visitNumber: string, PointText]>,
  viewport: Viewport,
  { diameter, line, obstacles = [] }: NumberLayoutOptions,
): NumberedMark[] {
  const { em, markRadius, toPixels, toPointPixels, toPosition } = viewport;
  const entries = Array.from(points, ([visitNumber, point]) => ({
    visitNumber,
    point,
    position: toPointPixels(point),
  }));
  const positions = entries.map(({ position }) => position);
  const getSide = (position: Vector2): number => (line ? Math.sign(computeActivationAtPosition(line, position)) : 0);

  const requests = entries.map(({ visitNumber, point, position }) => {
    const neighbors = positions.filter((other) => computeDistance(position, other) < NEIGHBORHOOD_RADIUS_EM * em);
    const outward = computeDisplacement(computeCenter(computeBoundingBox(neighbors)), position);
    // The position of a number must not disclose the side of a point whose mark touches the line.
    const isClearOfLine =
      line && computeDistance(position, toPixels(projectOntoLine(line, convertToPosition(point)))) > 2 * markRadius;
    const side = isClearOfLine ? getSide(convertToPosition(point)) : 0;
    return {
      visitNumber,
      position,
      label: point[2],
      neighborCount: neighbors.length,
      text: visitNumber,
      anchor: position,
      radius: markRadius,
      size: { width: diameter, height: diameter },
      direction: outward.x === 0 && outward.y === 0 ? { x: 1, y: -1 } : outward,
      computeExtraCost: (box: Box) => (side * getSide(toPosition(computeCenter(box))) < 0 ? OPPOSITE_SIDE_COST : 0),
    };
  });
  // The most crowded points have the fewest free positions, so they are placed first.
  return layoutLabels(
    requests.toSorted((p, q) => q.neighborCount - p.neighborCount),
    viewport,
    [...positions.map((position) => createDiscObstacle(position, markRadius + 0.1 * em)), ...obstacles],
  ).sort((p, q) => Number(p.visitNumber) - Number(q.visitNumber));
}
