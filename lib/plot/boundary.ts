import {
  addScaledVector,
  type Box,
  computeCenter,
  computeDisplacement,
  computeLength,
  interpolatePositions,
  type Line,
  listCorners,
  normalizeVector,
  type Vector2,
} from './geometry.ts';

/** The partition of a box by a line. */
export interface BoxPartition {
  /** The polygons where the activation is above and below 0. */
  positive: Vector2[];
  negative: Vector2[];
  boundary:
    | { type: 'visible'; endpoints: [Vector2, Vector2] }
    /** `direction` is the unit vector from the box's centre toward the line. */
    | { type: 'outside'; direction: Vector2 }
    /** There is no line if w = (0, 0). */
    | { type: 'none' };
}

export function computeActivationAtPosition({ w, b }: Line, { x, y }: Vector2): number {
  return w.x * x + w.y * y + b;
}

/** Returns the point of `line` that is nearest to `position`. */
export function projectOntoLine(line: Line, position: Vector2): Vector2 {
  return addScaledVector(position, line.w, -computeActivationAtPosition(line, position) / computeLength(line.w) ** 2);
}

export function partitionBox(box: Box, line: Line): BoxPartition {
  const positive: Vector2[] = [];
  const negative: Vector2[] = [];
  const crossings: Vector2[] = [];
  const isZeroWeight = computeLength(line.w) === 0;

  listCorners(box).forEach((corner, index, corners) => {
    const nextCorner = corners[(index + 1) % corners.length] ?? corner;
    const cornerActivation = computeActivationAtPosition(line, corner);
    const nextCornerActivation = computeActivationAtPosition(line, nextCorner);
    if (cornerActivation !== 0) (cornerActivation > 0 ? positive : negative).push(corner);
    if (isZeroWeight || (cornerActivation !== 0 && Math.sign(cornerActivation) !== -Math.sign(nextCornerActivation)))
      return;

    const crossing =
      cornerActivation === 0
        ? corner
        : interpolatePositions(corner, nextCorner, cornerActivation / (cornerActivation - nextCornerActivation));
    for (const vertices of [positive, negative, crossings]) vertices.push(crossing);
  });

  const [firstCrossing, secondCrossing] = crossings;
  const center = computeCenter(box);
  let boundary: BoxPartition['boundary'] = { type: 'none' };
  if (firstCrossing && secondCrossing) boundary = { type: 'visible', endpoints: [firstCrossing, secondCrossing] };
  else if (!isZeroWeight)
    boundary = {
      type: 'outside',
      direction: normalizeVector(computeDisplacement(center, projectOntoLine(line, center))),
    };
  return { positive, negative, boundary };
}
