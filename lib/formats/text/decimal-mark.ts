// Distinguishes a decimal mark from a thousands separator.

export type DecimalMark = 'point' | 'comma';

/** In `1,234` and `1.234`, the mark is a decimal mark or a thousands separator, depending on the locale. */
const AMBIGUOUS_NUMBER_PATTERN = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

/** Returns the decimal mark that `numberText` unambiguously implies, or null if it implies none. */
export function inferDecimalMark(numberText: string): DecimalMark | null {
  const marks = numberText.replace(/[^.,]/g, '');
  if (marks === '' || findAmbiguousMark(numberText)) return null;
  // If the last mark is a repeat of the one before it, it is a thousands separator.
  return marks.endsWith(',') === !/(.)\1$/.test(marks) ? 'comma' : 'point';
}

/** Returns the mark in `text` if it could be either a decimal mark or a thousands separator, or else null. */
export function findAmbiguousMark(text: string): DecimalMark | null {
  if (!AMBIGUOUS_NUMBER_PATTERN.test(text)) return null;
  return text.includes(',') ? 'comma' : 'point';
}
