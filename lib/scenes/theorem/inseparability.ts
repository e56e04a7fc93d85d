// Explains why no line separates a dataset, with the at most four points that prove it.
import { formatLabel } from '../../notation/notation.ts';
import { PROOF_FORMULAS } from '../../notation/theory-formulas.ts';
import { evaluateConvergenceTheorem } from '../../perceptron/convergence-theorem.ts';
import { getPointAtStep, getProblem } from '../../perceptron/problem.ts';
import type { PointText, Setup } from '../../perceptron/setup.ts';
import {
  computeCrossProduct,
  computeDisplacement,
  convertToPosition,
  interpolatePositions,
  type Line,
  type Vector2,
} from '../../plot/geometry.ts';

/** In both cases `points` lists the +1 points first. */
export type Inseparability =
  /** No line exists, with or without a bias. `overlap` is in the convex hull of each class of `points`. */
  | { type: 'overlap'; points: PointText[]; overlap: Vector2 }
  /** The convex hull of the vectors yx of `points` contains the origin. `lineWithBias` separates the dataset. */
  | { type: 'needs-bias'; points: PointText[]; lineWithBias: Line };

/** `witness` is the proof that `setup` is not separable under its own options, from `getSeparability`. */
export function analyzeInseparability(setup: Setup, witness: number[]): Inseparability {
  const { dataset, options } = setup;
  const listPoints = (indexes: number[]): PointText[] =>
    indexes.map((index) => getPointAtStep(dataset.points, index)).sort((p, q) => q[2] - p[2]);
  const resultWithBias = options.bias
    ? ({ separable: false, witness } as const)
    : evaluateConvergenceTheorem(getProblem({ dataset, options: { ...options, bias: true } }));

  if (resultWithBias.separable) {
    const [x, y, b] = resultWithBias.separator;
    return { type: 'needs-bias', points: listPoints(witness), lineWithBias: { w: { x, y }, b } };
  }
  const points = listPoints(resultWithBias.witness);
  return { type: 'overlap', points, overlap: findOverlap(points) };
}

/** A class of `points` has one point, which is inside the other's hull, or both have two and their segments cross. */
function findOverlap(points: PointText[]): Vector2 {
  const innerPoint = findInnerPoint(points);
  if (innerPoint) return convertToPosition(innerPoint);
  const getPosition = (index: number): Vector2 => convertToPosition(getPointAtStep(points, index));
  const [p, q, r, s] = [getPosition(0), getPosition(1), getPosition(2), getPosition(3)];
  const direction = computeDisplacement(r, s);
  const fraction =
    computeCrossProduct(computeDisplacement(p, r), direction) /
    computeCrossProduct(computeDisplacement(p, q), direction);
  // Segments that are distinct in exact arithmetic can be parallel in floating point.
  return interpolatePositions(p, q, Number.isFinite(fraction) ? fraction : 0.5);
}

function findInnerPoint(points: PointText[]): PointText | undefined {
  return points.find(([, , y]) => points.filter((point) => point[2] === y).length === 1);
}

/** Returns the argument that every line misclassifies one of `points`, a sentence for each step. */
export function describeInseparability({ type, points }: Inseparability): string[] {
  if (type === 'needs-bias') {
    if (points.length === 1)
      return [
        'This point is the origin.',
        'Without a bias, every line passes through the origin.',
        'So the point is never on its own side.',
      ];
    const assumption = points.some(([, , y]) => y === -1)
      ? `Reflect each ringed −1 point to ${PROOF_FORMULAS.signedPoint}. Suppose that all are on the +1 side.`
      : 'Suppose that the ringed points are on the +1 side.';
    return [
      assumption,
      `Then so is the ${nameHull(points.length)} between them.`,
      'But it contains the origin, which is on the line.',
    ];
  }
  if (points.length === 2)
    return ['They have the same coordinates, and opposite labels.', 'One position cannot be on both sides of a line.'];

  const innerLabel = findInnerPoint(points)?.[2];
  if (!innerLabel)
    return [
      'If both +1 points are on the +1 side, so is the segment between them.',
      'The same holds for the −1 points.',
      'But the two segments cross, and the crossing cannot be on both sides.',
    ];
  const outerLabel = formatLabel(innerLabel === 1 ? -1 : 1);
  return [
    `Suppose that the ringed ${outerLabel} points are on the ${outerLabel} side of a line.`,
    `Then so is the ${nameHull(points.length - 1)} between them.`,
    `But it contains a ${formatLabel(innerLabel)} point, which is then on the wrong side.`,
  ];
}

function nameHull(vertexCount: number): string {
  return vertexCount === 2 ? 'segment' : 'triangle';
}
