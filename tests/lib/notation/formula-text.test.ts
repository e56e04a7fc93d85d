import { expect, test } from 'vitest';
import { isFormula, splitAtEquations } from '#lib/notation/formula-text.ts';

test.each([
  ['a = w·x + b. Update when y·a ≤ 0.', ['', 'a = w·x + b.', ' Update when ', 'y·a ≤ 0.', '']],
  ['Update on a mistake; a = 0 predicts +1.', ['Update on a mistake; ', 'a = 0', ' predicts +1.']],
  ['your “x₂ ≈ 0.5·x₁ − 1” stands', ['your “', 'x₂ ≈ 0.5·x₁ − 1”', ' stands']],
  ['w = (1, −1), b = 0', ['', 'w = (1, −1), b = 0', '']],
  ['so w ← w + ηyx here', ['so ', 'w ← w + ηyx', ' here']],
  ['then w·w* ≥ kηγ and |w|² ≤ kη²R² hold', ['then ', 'w·w* ≥ kηγ', ' and ', '|w|² ≤ kη²R²', ' hold']],
  ['You added (5.1, −3.5) to w (twice, too)', ['You added ', '(5.1, −3.5)', ' to w (twice, too)']],
  ['No update', ['No update']],
])('splits %j around its equations', (text, expected) => expect(splitAtEquations(text)).toEqual(expected));

test('a word is not a formula', () => {
  expect(['y·a = −1 ≤ 0', '≈1.2×10⁻⁹', 'no', 'Update'].map(isFormula)).toEqual([true, true, false, false]);
});
