import { MAX_DIGITS, parseDecimal, formatDecimal } from './decimal.ts';
import { type Rejection, createRejection } from '../rejection.ts';

/** A fraction with no other digits, such as `−½` or `¹⁄₂`. NFKC preserves its value. */
const STANDALONE_FRACTION_PATTERN = /^[\s+＋－ー−\p{Pd}]*(?:[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[/⁄][₀-₉]+)\s*$/u;

/**
 * Returns `input` with ASCII digits and signs, and no space beside a sign or a slash. Text with a superscript, a
 * subscript or a fraction beside other digits is returned unchanged: NFKC would turn `2²` into 22 and `1½` into 11/2.
 */
export function normalizeNumberInput(input: string): string {
  if (/^[!-~]*$/.test(input)) return input;
  if (/\p{No}/u.test(input) && !STANDALONE_FRACTION_PATTERN.test(input)) return input;
  return (
    input
      .normalize('NFKC')
      // Chinese and Japanese input methods type 。 for the period key, and Japanese ones ー for the minus key.
      .replaceAll('。', '.')
      .replace(/[‐‑‒–—−ー]/g, '-')
      .replace(/\s+/g, ' ')
      .replace(/(?<!\d) | (?!\d)/g, '')
  );
}

/** Parses a count or an index in ASCII or full-width digits. Returns null for any other `input`. */
export function parseWholeNumber(input: string): number | null {
  const text = normalizeNumberInput(input);
  return /^\d+$/.test(text) ? Number(text) : null;
}

/**
 * Parses `input` such as `0.5`, `.5`, `0,5`, `1/2` or `−½` into canonical form. A rejection's message names
 * `fieldName`.
 */
export function parseNumberInput(input: string, fieldName: string): string | Rejection {
  const text = normalizeNumberInput(input);
  const [numeratorText = '', denominatorText = '1', ...extraParts] = text.split(/[/⁄]/);
  const [numerator, denominator] = [parseDecimal(numeratorText), parseDecimal(denominatorText)];
  if (!numerator || !denominator?.units || extraParts.length > 0) {
    return createRejection('bad-message', `Type ${fieldName} as a number, such as −2, 0.5 or 1/2.`);
  }

  const scaledNumerator =
    numerator.units * 10n ** BigInt(MAX_DIGITS - numerator.decimalPlaces + denominator.decimalPlaces);
  const decimalText = formatDecimal(scaledNumerator / denominator.units, MAX_DIGITS);
  if (scaledNumerator % denominator.units === 0n && parseDecimal(decimalText)) return decimalText;
  return createRejection('bad-message', `That fraction has no exact decimal, and ${fieldName} must have one.`);
}
