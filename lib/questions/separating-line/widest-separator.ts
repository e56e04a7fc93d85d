// Finds the separating line that is furthest from its nearest point. It bisects the shortest segment between the convex
// hulls of the two classes.
import { computeDotProduct, findMinNormPoint, type Vector3 } from '../../perceptron/convex-hull.ts';
import type { Label } from '../../perceptron/perceptron.ts';
import { scalePoints } from '../../perceptron/problem.ts';
import type { Dataset } from '../../perceptron/setup.ts';
import { type Line, normalizeVector } from '../../plot/geometry.ts';

export interface WidestSeparator {
  /** Its `w` is a unit vector toward the class +1. */
  line: Line;
  /** The Euclidean distance from `line` to the nearest point of either class. */
  distance: number;
}

/**
 * Returns null if no line separates `pointTexts`, which is decided exactly, or if they lack a class. Each iteration is
 * one pass over the points, and adds the difference p − q of a +1 and a −1 point that most shortens the segment.
 */
export function findWidestSeparator(pointTexts: Dataset['points']): WidestSeparator | null {
  const { x: decimalPlaces, points } = scalePoints(pointTexts);
  const listVectors = (label: Label): Vector3[] => points.filter(({ y }) => y === label).map(({ x }) => [...x, 0n]);
  const [positives, negatives] = [listVectors(1), listVectors(-1)];
  if (positives.length === 0 || negatives.length === 0) return null;

  let { numerator: normal, denominator, vertices } = findMinNormPoint([[1n, 0n, 0n]]);
  for (let isFirst = true; ; isFirst = false) {
    const p = findExtremeVector(positives, [-normal[0], -normal[1], 0n]);
    const q = findExtremeVector(negatives, normal);
    const difference: Vector3 = [p[0] - q[0], p[1] - q[1], 0n];
    const squaredNorm = computeDotProduct(normal, normal);
    if (squaredNorm === 0n) return null;
    if (!isFirst && computeDotProduct(normal, difference) * denominator >= squaredNorm) {
      const w = normalizeVector({ x: Number(normal[0]), y: Number(normal[1]) });
      const project = ([x, y]: Vector3): number => (w.x * Number(x) + w.y * Number(y)) / 10 ** decimalPlaces;
      return { line: { w, b: -(project(p) + project(q)) / 2 }, distance: project(difference) / 2 };
    }
    const simplex = isFirst ? [] : vertices.map(({ vector }) => vector);
    ({ numerator: normal, denominator, vertices } = findMinNormPoint([...simplex, difference]));
  }
}

/** Returns the one of `vectors` that is furthest along `direction`. */
function findExtremeVector(vectors: readonly Vector3[], direction: Vector3): Vector3 {
  let extreme: { vector: Vector3; projection?: bigint } = { vector: direction };
  for (const vector of vectors) {
    const projection = direction[0] * vector[0] + direction[1] * vector[1];
    if (extreme.projection === undefined || projection > extreme.projection) extreme = { vector, projection };
  }
  return extreme.vector;
}
