import { expect, test } from 'vitest';
import { getProblem } from '#lib/perceptron/problem.ts';
import { getSeparability } from '#lib/perceptron/separability.ts';
import type { PointText } from '#lib/perceptron/setup.ts';
import { describeOverlap } from '#lib/questions/converge/converge.ts';
import { createBuiltInSetup } from '#tests/support/setups.ts';

/** `text` has `x₁,x₂,y` for each point, separated by spaces. */
function parsePoints(text: string): PointText[] {
  return text.split(' ').map((pointText) => {
    const [x1, x2, y] = pointText.split(',');
    return [x1!, x2!, y === '1' ? 1 : -1];
  });
}

test.each([
  ['1,1,1 1,1,-1', 'They have the same position, and opposite labels.'],
  ['0,0,1 2,2,1 0,2,-1 2,0,-1', 'The +1 segment crosses the −1 segment.'],
  ['0,0,1 2,2,1 1,1,-1', 'The −1 point is between the two +1 points.'],
  ['0,0,-1 4,0,-1 0,4,-1 1,1,1', 'The +1 point is inside the triangle of −1 points.'],
  ['0,0,1 2,0,1 1,0,-1 3,0,-1', /^The [+−]1 point is between the two/],
])('describes the overlap in the witness of %s', (pointsText, expectedText) => {
  const { dataset, options } = createBuiltInSetup('XOR');
  const points = parsePoints(pointsText);
  const result = getSeparability(getProblem({ dataset: { ...dataset, points }, options }));
  const witnessPoints = result.separable ? [] : result.witness.map((index) => points[index]!);
  expect(describeOverlap(witnessPoints)).toMatch(expectedText);
});
