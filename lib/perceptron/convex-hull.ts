// Finds the minimum-norm point of a convex hull in three dimensions, in exact integer arithmetic.

export type Vector3 = readonly [bigint, bigint, bigint];

interface Vertex {
  index: number;
  vector: Vector3;
}

/** The point `numerator` ÷ `denominator`: a convex combination of `vertices` in which every coefficient is positive. */
export interface HullPoint {
  numerator: Vector3;
  denominator: bigint;
  vertices: Vertex[];
}

/**
 * Maintains a simplex of at most four vectors, and adds the most improving vertex until there is none. It terminates
 * because each iteration strictly reduces the norm and there are finitely many simplices.
 */
export function findMinNormPoint(vectors: readonly Vector3[]): HullPoint {
  const allVertices = vectors.map((vector, index) => ({ index, vector }));
  let nearestPoint = findMinNormPointInSimplex(allVertices.slice(0, 1));
  for (;;) {
    const vertex = findImprovingVertex(allVertices, nearestPoint);
    if (!vertex) return nearestPoint;
    nearestPoint = findMinNormPointInSimplex([...nearestPoint.vertices, vertex]);
  }
}

export function computeDotProduct(u: Vector3, v: Vector3): bigint {
  return u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
}

/**
 * Returns the vertex v that minimises p·v for the given point p, if that is below p·p. If there is none, p is the
 * minimum-norm point.
 */
function findImprovingVertex(vertices: Vertex[], { numerator, denominator }: HullPoint): Vertex | undefined {
  let minProjection = computeDotProduct(numerator, numerator);
  let bestVertex: Vertex | undefined;
  for (const vertex of vertices) {
    const projection = computeDotProduct(numerator, vertex.vector) * denominator;
    if (projection < minProjection) [minProjection, bestVertex] = [projection, vertex];
  }
  return bestVertex;
}

/** The minimum-norm point is in the interior of exactly one face: the one whose projection has no improving vertex. */
function findMinNormPointInSimplex(vertices: Vertex[]): HullPoint {
  for (let mask = 1; mask < 1 << vertices.length; mask++) {
    const point = projectOriginOntoFace(vertices.filter((_, bit) => mask & (1 << bit)));
    if (point && !findImprovingVertex(vertices, point)) return point;
  }
  throw new RangeError('Cannot find the minimum-norm point: expected at least one vector.');
}

/**
 * Projects the origin onto the affine hull of `vertices`. Returns null unless the projection is strictly inside their
 * convex hull.
 */
function projectOriginOntoFace(vertices: Vertex[]): HullPoint | null {
  // The coefficients sum to 1 and give every vertex the same dot product with the result. Cramer's rule solves that
  // system.
  const system = vertices.map((u) => vertices.map((v) => computeDotProduct(u.vector, v.vector) + 1n));
  const replaceColumnWithOnes = (column: number): bigint[][] => system.map((row) => row.with(column, 1n));

  let numerator: Vector3 = [0n, 0n, 0n];
  let denominator = 0n;
  for (const [column, { vector }] of vertices.entries()) {
    const coefficient = computeDeterminant(replaceColumnWithOnes(column));
    if (coefficient <= 0n) return null;
    const [p, q, r]: Vector3 = numerator;
    numerator = [p + coefficient * vector[0], q + coefficient * vector[1], r + coefficient * vector[2]];
    denominator += coefficient;
  }
  return { numerator, denominator, vertices };
}

function computeDeterminant([firstRow, ...remainingRows]: bigint[][]): bigint {
  if (!firstRow) return 1n;
  return firstRow.reduce((sum, entry, column) => {
    const term = entry * computeDeterminant(remainingRows.map((row) => row.toSpliced(column, 1)));
    return column % 2 === 0 ? sum + term : sum - term;
  }, 0n);
}
