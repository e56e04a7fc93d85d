// Finds the numbered point that a tap selects. All lengths are in pixels.
import { computeCenter, computeDistance, type Vector2 } from './geometry.ts';
import { measureDistanceToBox } from './obstacles.ts';
import type { NumberedMark } from './point-numbers.ts';

/**
 * Returns the mark whose point or number is nearest to `tap`, or undefined if none is within `maxDistance`. `radius` is
 * the radius of a point. Where shapes overlap, the one whose centre is nearest wins.
 */
export function findTappedMark<Mark extends Pick<NumberedMark, 'position' | 'box'>>(
  marks: readonly Mark[],
  tap: Vector2,
  { radius, maxDistance }: { radius: number; maxDistance: number },
): Mark | undefined {
  return marks
    .flatMap((mark) => [
      {
        mark,
        edgeDistance: measureDistanceToBox(mark.box, tap),
        centerDistance: computeDistance(tap, computeCenter(mark.box)),
      },
      {
        mark,
        edgeDistance: Math.max(0, computeDistance(tap, mark.position) - radius),
        centerDistance: computeDistance(tap, mark.position),
      },
    ])
    .filter(({ edgeDistance }) => edgeDistance <= maxDistance)
    .sort((p, q) => p.edgeDistance - q.edgeDistance || p.centerDistance - q.centerDistance)[0]?.mark;
}
