import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scaleToUnits } from '#lib/perceptron/decimal.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import { isConvergenceImpossible, getSeparability } from '#lib/perceptron/separability.ts';
import type { Setup } from '#lib/perceptron/setup.ts';
import { traceSteps, trainPerceptron } from '#lib/perceptron/trace.ts';
import { setupArbitrary, createTestSetup } from '#tests/support/setups.ts';

const DECIMAL_PLACES = 10;
const ONE = 10n ** BigInt(DECIMAL_PLACES);
const parseFixedPoint = (decimalText: string) => scaleToUnits(decimalText, DECIMAL_PLACES);

function traceFirstRows(setup: Setup) {
  const problem = getProblem(setup);
  return [...traceSteps(problem, problem.initialWeights, 0, 40)];
}

test('every row follows the textbook update rule', async () => {
  await fc.assert(
    fc.property(setupArbitrary, (setup) => {
      const { eta, bias, tie, start } = setup.options;
      let previousWeights = start;
      for (const { point, before, a, margin, updated, after } of traceFirstRows(setup)) {
        const [x1, x2, y] = [parseFixedPoint(point[0]), parseFixedPoint(point[1]), BigInt(point[2])];
        const [w1, w2, b] = [parseFixedPoint(before[0]), parseFixedPoint(before[1]), parseFixedPoint(before[2])];
        const score = (w1 * x1 + w2 * x2) / ONE + b;
        const isCorrectAtZero = (tie === 'positive' && y === 1n) || (tie === 'negative' && y === -1n);
        const signedEta = updated ? parseFixedPoint(eta) * y : 0n;

        expect(before).toEqual(previousWeights);
        expect([parseFixedPoint(a), parseFixedPoint(margin)]).toEqual([score, y * score]);
        expect(updated).toBe(y * score < 0n || (score === 0n && !isCorrectAtZero));
        expect(after.map(parseFixedPoint)).toEqual([
          w1 + (signedEta * x1) / ONE,
          w2 + (signedEta * x2) / ONE,
          bias ? b + signedEta : b,
        ]);
        previousWeights = after;
      }
    }),
  );
});

test('with zero initial weights, η changes no update decision', async () => {
  await fc.assert(
    fc.property(setupArbitrary, ({ dataset, options }) => {
      const listUpdateDecisions = (eta: string) =>
        traceFirstRows({ dataset, options: { ...options, start: ['0', '0', '0'], eta } }).map((row) => row.updated);
      expect(listUpdateDecisions('0.007')).toEqual(listUpdateDecisions('1'));
    }),
  );
});

/** Tests every direction that is a cross product of the vectors y·(x, 1) and the axes, combined to break ties. */
function isSeparableByExhaustiveSearch({ dataset, options }: Setup) {
  type Vector = bigint[];
  const computeDotProduct = (u: Vector, v: Vector) => u[0]! * v[0]! + u[1]! * v[1]! + u[2]! * v[2]!;
  const computeCrossProduct = (u: Vector, v: Vector) =>
    [0, 1, 2].map((k) => u.at(k - 2)! * v.at(k - 1)! - u.at(k - 1)! * v.at(k - 2)!);
  const vectors = dataset.points.map(([x1, x2, y]) =>
    [x1, x2, options.bias ? '1' : '0'].map((coordinate) => parseFixedPoint(coordinate) * BigInt(y)),
  );
  const planes = [...vectors, [1n, 0n, 0n], [0n, 1n, 0n], [0n, 0n, 1n]];

  // The edges of the cone of weak separators are among these, and their sum lies in its interior.
  const edges = planes
    .flatMap((u) => planes.map((v) => computeCrossProduct(u, v)))
    .filter((edge) => vectors.every((z) => computeDotProduct(edge, z) >= 0n));
  return vectors.every((z) => edges.some((edge) => computeDotProduct(edge, z) > 0n));
}

test('separability agrees with an exhaustive search, and its proofs hold', async () => {
  const observedResults = new Set<boolean>();
  await fc.assert(
    fc.property(setupArbitrary, (setup) => {
      const { points, decimalPlaces } = getProblem(setup);
      const result = getSeparability(getProblem(setup));
      observedResults.add(result.separable);
      expect(result.separable).toBe(isSeparableByExhaustiveSearch(setup));

      if (result.separable) {
        const [w1, w2, b] = result.direction;
        for (const { x, y } of points)
          expect(BigInt(y) * (w1 * x[0] + w2 * x[1] + b * 10n ** BigInt(decimalPlaces.x))).toBeGreaterThan(0n);
        if (!setup.options.bias) expect(b).toBe(0n);
      } else {
        expect(result.witness.length).toBeLessThanOrEqual(4);
        const witness = result.witness.map((index) => setup.dataset.points[index]!);
        expect(isSeparableByExhaustiveSearch(createTestSetup(witness, setup.options))).toBe(false);
      }
    }),
    { numRuns: 1000 },
  );
  expect(observedResults.size).toBe(2);
});

test('distinguishes a gap of 10⁻²⁵ from no gap', () => {
  const isSeparableWithNegativeAt = (x2: string) =>
    getSeparability(
      getProblem(
        createTestSetup([
          ['0', '1', 1],
          ['2', '1', 1],
          ['1', '3', 1],
          ['1', x2, -1],
        ]),
      ),
    ).separable;
  expect(isSeparableWithNegativeAt(`0.${'9'.repeat(25)}`)).toBe(true);
  expect(isSeparableWithNegativeAt('1')).toBe(false);
});

test('convergence is never reported as impossible for a run that converges, under any tie rule', async () => {
  await fc.assert(
    fc.property(setupArbitrary, (setup) => {
      const problem = getProblem(setup);
      fc.pre(trainPerceptron(problem).converged);
      expect(isConvergenceImpossible(problem)).toBe(false);
    }),
    { numRuns: 1000 },
  );
});
