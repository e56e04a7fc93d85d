import { expect, test } from 'vitest';
import { countCorrect } from '#lib/perceptron/accuracy.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import { EXAMPLE_FLOWER, IRIS_DATASET, NEW_FLOWER, SEPARATING_WEIGHTS } from '#lib/scenes/problem/iris-problem.ts';
import { createTestSetup } from '#tests/support/setups.ts';

test('the example is a measured flower, and the new flower is not in the dataset', () => {
  expect(EXAMPLE_FLOWER).toEqual(['6.4', '4.5', 1]);
  expect(IRIS_DATASET.points.filter(([x1, x2]) => x1 === NEW_FLOWER[0] && x2 === NEW_FLOWER[1])).toEqual([]);
});

test('the line separates the 100 flowers, and predicts the label of the new one', () => {
  const setup = createTestSetup([...IRIS_DATASET.points, NEW_FLOWER]);
  expect(countCorrect(getProblem(setup), SEPARATING_WEIGHTS)).toBe(101);
});

test.each([
  [-1, 1, 1.9],
  [1, 3, 5.1],
])('the petal lengths of class %i range from %d to %d cm, as the text alternative says', (label, ...expectedRange) => {
  const lengths = IRIS_DATASET.points.filter(([, , y]) => y === label).map(([, x2]) => Number(x2));
  expect([Math.min(...lengths), Math.max(...lengths)]).toEqual(expectedRange);
});
