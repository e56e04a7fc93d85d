import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getProblem } from '#lib/perceptron/problem.ts';
import { getSeparability } from '#lib/perceptron/separability.ts';
import type { PointText, Setup } from '#lib/perceptron/setup.ts';
import { addScaledVector, convertToPosition, ORIGIN, scaleVector, type Vector2 } from '#lib/plot/geometry.ts';
import { analyzeInseparability, describeInseparability } from '#lib/scenes/theorem/inseparability.ts';
import { createBuiltInSetup, createTestSetup, setupArbitrary } from '#tests/support/setups.ts';

function analyzeSetup(setup: Setup) {
  const result = getSeparability(getProblem(setup));
  return result.separable ? null : analyzeInseparability(setup, result.witness);
}

/** A position is in a convex hull exactly if, in every direction, some vertex is at least as far. */
function expectInHull(position: Vector2, vertices: Vector2[]) {
  const offsets = vertices.map((vertex) => addScaledVector(vertex, position, -1));
  for (let degrees = 0; degrees < 360; degrees += 5) {
    const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
    expect(Math.max(...offsets.map(({ x, y }) => x * cos + y * sin))).toBeGreaterThan(-1e-9);
  }
}

test('the marked position is in every drawn hull, and the line with a bias separates the data', async () => {
  await fc.assert(
    fc.property(setupArbitrary, (setup) => {
      const inseparability = analyzeSetup(setup);
      fc.pre(inseparability !== null);
      const { points } = inseparability;
      if (inseparability.type === 'overlap') {
        for (const label of [1, -1])
          expectInHull(inseparability.overlap, points.filter(([, , y]) => y === label).map(convertToPosition));
        return;
      }
      expect(setup.options.bias).toBe(false);
      expectInHull(
        ORIGIN,
        points.map((point) => scaleVector(convertToPosition(point), point[2])),
      );
      const { w, b } = inseparability.lineWithBias;
      for (const [x1, x2, y] of setup.dataset.points)
        expect(y * (w.x * Number(x1) + w.y * Number(x2) + b)).toBeGreaterThan(0);
    }),
  );
});

const createLineSetup = (labels: PointText[2][], bias: boolean) =>
  createTestSetup(
    labels.map((y, index) => [String(index + 1), '0', y]),
    { bias },
  );

test.each([
  ['XOR', createBuiltInSetup('XOR'), 'overlap', /the two segments cross/],
  ['XOR without a bias', createBuiltInSetup('XOR', { bias: false }), 'overlap', /the two segments cross/],
  [
    'Non-separable',
    createBuiltInSetup('Non-separable'),
    'overlap',
    /triangle between them\. But it contains a −1 point/,
  ],
  [
    'collinear points',
    createLineSetup([-1, 1, -1], true),
    'overlap',
    /segment between them\. But it contains a \+1 point/,
  ],
  [
    'a duplicate',
    createTestSetup([
      ['1', '2', 1],
      ['1', '2', -1],
    ]),
    'overlap',
    /same coordinates/,
  ],
  ['AND without a bias', createBuiltInSetup('AND', { bias: false }), 'needs-bias', /This point is the origin/],
  ['two points on one ray', createLineSetup([1, -1], false), 'needs-bias', /Reflect.*segment.*contains the origin/],
])('describes the witness of %s', (_name, setup, type, pattern) => {
  const inseparability = analyzeSetup(setup)!;
  expect(inseparability.type).toBe(type);
  expect(describeInseparability(inseparability).join(' ')).toMatch(pattern);
});
