// Classifies and parses the text of a single cell.
import { normalizeDecimal } from '../../perceptron/decimal.ts';
import { parseNumberInput, normalizeNumberInput } from '../../perceptron/number-input.ts';
import { type DecimalMark, findAmbiguousMark } from '../text/decimal-mark.ts';

/** Headings that identify the label column. */
export const LABEL_HEADING_PATTERN =
  /^(labels?|class(es)?|target|category|species|outcome|output|y[ _]?(true|label))$/i;

const MISSING_VALUE_PATTERN = /^(|na|n\/a|#n\/a|<na>|nan|null|\?)$/i;
/** A spreadsheet's error value in any language, such as `#DIV/0!`, `#¡VALOR!`, `#Н/Д` or LibreOffice's `Err:502`. */
const ERROR_VALUE_PATTERN =
  /^(#[¡¿]?[\p{Lu}\p{Lo}][\p{Lu}\p{Lo}/0_.]{1,20}[!?]|#(\p{Lu}\/\p{Lu}|NV|GETTING_DATA)|(Err|Fehler) ?:5\d\d)$/u;
const PLAIN_NUMBER_PATTERN = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const FRACTION_PATTERN = /^[+-]?[\d.,]+[/⁄][+-]?[\d.,]+$/;
/** A number with a thousands separator, and optionally a different decimal mark. */
const GROUPED_NUMBER_PATTERN = /^([+-]?[1-9]\d{0,2}([,.'’ ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;

export function isErrorValue(cell: string): boolean {
  return ERROR_VALUE_PATTERN.test(cell);
}

export function isMissingLabel(cell: string): boolean {
  return MISSING_VALUE_PATTERN.test(cell) || isErrorValue(cell);
}

export function isMissingNumber(cell: string): boolean {
  return isMissingLabel(cell) || /^([-–—.]|none)$/i.test(cell);
}

export function isNumericCell(cell: string): boolean {
  if (PLAIN_NUMBER_PATTERN.test(cell)) return true;
  const text = normalizeNumberInput(cell);
  return PLAIN_NUMBER_PATTERN.test(text) || GROUPED_NUMBER_PATTERN.test(text) || FRACTION_PATTERN.test(text);
}

/** A row of data has at least two numbers. */
export function hasTwoNumbers(cells: readonly string[]): boolean {
  return cells.filter(isNumericCell).length >= 2;
}

export function isNumericOrMissing(cell: string): boolean {
  return isNumericCell(cell) || isMissingNumber(cell);
}

/**
 * Returns `cell` as a canonical decimal string, or null if it has none. `decimalMark` applies only to an ambiguous
 * cell.
 */
export function parseNumericCell(cell: string, decimalMark: DecimalMark): string | null {
  const text = normalizeNumberInput(cell);
  if (findAmbiguousMark(text) === decimalMark) return normalizeDecimal(text.replace(',', '.'));
  const [, integerPart, , fractionalPart = ''] = GROUPED_NUMBER_PATTERN.exec(text) ?? [];
  if (integerPart) return normalizeDecimal(`${integerPart.replace(/[^\d-]/g, '')}.${fractionalPart}`);
  const parseResult = FRACTION_PATTERN.test(text) ? parseNumberInput(text, '') : normalizeDecimal(text);
  return typeof parseResult === 'string' ? parseResult : null;
}

/**
 * Returns a key that is equal for all spellings of one class, such as `+1`, `1.0` and `+`, or `Setosa` and `setosa`.
 */
export function normalizeClassName(cell: string): string {
  const text = normalizeNumberInput(cell);
  if (text === '+' || text === '-') return text === '+' ? '1' : '-1';
  return normalizeDecimal(text) ?? cell.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();
}
