import { expect, test } from 'vitest';
import {
  formatActivation,
  formatFullNumber,
  formatLineEquation,
  formatShortNumber,
  formatSlopeIntercept,
  formatWeights,
} from '#lib/notation/notation.ts';
import {
  buildActivationFormula,
  buildBiasUpdateFormula,
  buildConditionFormula,
  buildWeightUpdateFormula,
  describeTie,
} from '#lib/notation/step-formulas.ts';
import { hasLongNumbers, hasVeryLongNumbers } from '#lib/notation/long-numbers.ts';
import { formatFormula } from '#lib/notation/terms.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import type { TrainingOptions } from '#lib/perceptron/setup.ts';
import { traceSteps } from '#lib/perceptron/trace.ts';
import { createBuiltInSetup } from '#tests/support/setups.ts';

function buildStepFormulas(t: number, options: Partial<TrainingOptions> = {}) {
  const setup = createBuiltInSetup('Four points', options);
  const problem = getProblem(setup);
  const row = [...traceSteps(problem, problem.initialWeights, 0, t + 1)].at(-1)!;
  return [buildActivationFormula, buildConditionFormula, buildWeightUpdateFormula, buildBiasUpdateFormula].map(
    (buildFormula) => buildFormula(formatFullNumber, row, setup.options),
  );
}

function formatStepArithmetic(t: number, options: Partial<TrainingOptions> = {}) {
  return buildStepFormulas(t, options).map(formatFormula);
}

function listRoles(t: number) {
  return buildStepFormulas(t).map((formula) => formula.flatMap(({ text, role }) => (role ? `${text}: ${role}` : [])));
}

test('gives each term of a step the role of its mark', () => {
  expect(listRoles(2)).toEqual([
    ['1: previous-weights', '0: negative', '0: previous-weights', '1: negative', '1: previous-weights'],
    ['y: negative'],
    ['w: weights', '(1, 0): previous-weights', '− (0, 1): negative', '(1, −1): weights'],
    ['b: weights', '1: previous-weights', '− 1: negative', '0: weights'],
  ]);
  // Step 1 makes no update, so its weights are still the current ones.
  expect(listRoles(1)[0]!.slice(0, 2)).toEqual(['1: weights', '1: positive']);
});

test('formats a step with its values and Unicode minus signs', () => {
  expect(formatStepArithmetic(2)).toEqual([
    'a = 1·0 + 0·1 + 1 = 1',
    'y·a = −1 ≤ 0',
    'w ← (1, 0) − (0, 1) = (1, −1)',
    'b ← 1 − 1 = 0',
  ]);
  expect(formatWeights(formatShortNumber, ['2', '-1', '0'])).toBe('w = (2, −1), b = 0');
});

test('says that a point is on the line only if there is a line', () => {
  const { options } = createBuiltInSetup('Four points');
  expect(describeTie({ a: '0', before: ['0', '0', '0'] }, options)).toBe('a = 0 counts as a mistake');
  expect(describeTie({ a: '0', before: ['1', '-1', '0'] }, options)).toBe('On the line: counts as a mistake');
  expect(describeTie({ a: '0', before: ['0', '0', '0'] }, { ...options, tie: 'positive' })).toBe('a = 0 predicts +1');
  expect(describeTie({ a: '1', before: ['1', '0', '1'] }, options)).toBeNull();
});

test('detects long numbers in the products of eta and the coordinates, and in the starting weights', () => {
  const setups = [
    createBuiltInSetup('Iris'),
    createBuiltInSetup('Four points', { eta: '0.5' }),
    createBuiltInSetup('Iris', { eta: '0.1' }),
    createBuiltInSetup('Four points', { start: ['0', '-12.34', '0'] }),
  ];
  expect(setups.map(hasLongNumbers)).toEqual([false, false, true, true]);
  expect(setups.some(hasVeryLongNumbers)).toBe(false);
  expect(hasVeryLongNumbers(createBuiltInSetup('Iris', { eta: '0.001' }))).toBe(true);
});

test('formats a step according to the eta, bias and tie options', () => {
  expect(formatStepArithmetic(0, { eta: '0.5' })[2]).toBe('w ← (0, 0) + 0.5·(1, 0) = (0.5, 0)');
  expect(formatStepArithmetic(3, { bias: false })[0]).toBe('a = 1·(−1) + (−1)·0 = −1');
  expect(formatStepArithmetic(0, { tie: 'positive' })[1]).toBe('y·a = 0');
});

test.each([
  ['-1234.567', '−1234.567'],
  ['0.2065364014', '≈0.2065'],
  ['-26.391865', '≈−26.39'],
  ['9.99999999', '≈10'],
  ['-0.0000092828', '≈−9.283×10⁻⁶'],
  ['0.00000001', '1×10⁻⁸'],
  ['123456789012', '≈1.235×10¹¹'],
])('shortens %s to %s', (decimalText, expected) => {
  expect(formatShortNumber(decimalText)).toBe(expected);
});

test('the equation of a line omits zero terms, and subtracts negative ones', () => {
  expect(formatLineEquation(formatShortNumber, ['2', '-1', '0'])).toBe('2·x₁ − 1·x₂ = 0');
  expect(formatLineEquation(formatShortNumber, ['0', '-1', '-3'])).toBe('−1·x₂ − 3 = 0');
});

test.each([
  [0.5, -1, true, false, 'x₂ = 0.5·x₁ − 1'],
  [-1, 0, true, false, 'x₂ = −x₁'],
  [0, 0, true, true, 'x₁ = 0'],
  [-0.33, 2, false, true, 'x₁ ≈ −0.33·x₂ + 2'],
])('formats the slope %d and the intercept %d', (slope, intercept, isExact, isSolvedForX1, expected) => {
  expect(formatSlopeIntercept(slope, intercept, { isExact, isSolvedForX1 })).toBe(expected);
});

test.each([
  ['-1.5', 'a = −1.5'],
  ['1.23456789', 'a ≈ 1.235'],
  [undefined, 'a = ?'],
])('formats the activation %s with one relation sign', (a, expectedText) => {
  expect(formatActivation(formatShortNumber, a)).toBe(expectedText);
});
