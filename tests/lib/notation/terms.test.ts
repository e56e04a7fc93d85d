import { expect, test } from 'vitest';
import { createFormula, createTerm, formatFormula, groupTerms } from '#lib/notation/terms.ts';

test.each([
  'w = (2, −1),|b = 1',
  'x = (0, 1),|y = −1,|η = 0.1',
  'a = 1·(−1)|+ (−1)·0|+ 1|= 0',
  'y·a = −1|≤ 0',
  'w ← (1, 0)|− 0.5·(0, 1)|= (1, −0.5)',
  'max(0, 1 − y·a)',
  '2·x₁|− 1·x₂|+ 1 = 0',
])('allows a line break only at each | of %s', (markedText) => {
  expect(groupTerms([{ text: markedText.replaceAll('|', ' ') }]).map(formatFormula)).toEqual(markedText.split('|'));
});

test('keeps each role within its group, and merges = with the ≈ of a rounded number', () => {
  const formula = createFormula`b ← ${createTerm('previous-weights', '1')} ${createTerm('negative', '− 2')} = ${createTerm('weights', '≈−1')}`;
  expect(formatFormula(formula)).toBe('b ← 1 − 2 = ≈−1');
  expect(groupTerms(formula)).toEqual([
    [{ text: 'b ← ' }, { text: '1', role: 'previous-weights' }],
    [{ text: '− 2', role: 'negative' }],
    [{ text: '≈ ' }, { text: '−1', role: 'weights' }],
  ]);
});
