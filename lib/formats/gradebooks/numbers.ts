import type { CsvRow } from '../text/csv-reader.ts';
import { type DecimalMark, inferDecimalMark } from '../text/decimal-mark.ts';

/** Returns the decimal mark of most numbers in `rows`, or a point if there are none. */
export function detectDecimalMark(rows: readonly CsvRow[]): DecimalMark {
  let commaSurplus = 0;
  for (const { cells } of rows) {
    for (const cell of cells) {
      // No grade is in the negative thousands, so a leading 0 in place of a minus sign keeps its mark unambiguous.
      const text = cell.trim().replace(/^-(?=\d)/, '0');
      const decimalMark = /^\d+[.,]\d+\s?%?$/.test(text) && inferDecimalMark(text);
      if (decimalMark) commaSurplus += decimalMark === 'comma' ? 1 : -1;
    }
  }
  return commaSurplus > 0 ? 'comma' : 'point';
}

/** Parses maximum points such as 10, 10.00, 10,00, 1,000.00 or 1 000,00. Returns null unless the value is positive. */
export function parsePoints(text: string, decimalMark: DecimalMark): number | null {
  const thousandsSeparator = decimalMark === 'point' ? /,(?=\d{3}(?!\d))/g : /\.(?=\d{3}(?!\d))/g;
  const normalizedText = text.replace(/[\s']/g, '').replace(thousandsSeparator, '').replace(',', '.');
  return /^\d{1,9}(\.\d+)?$/.test(normalizedText) && Number(normalizedText) > 0 ? Number(normalizedText) : null;
}

export function formatPoints(value: number, decimalMark: DecimalMark): string {
  if (!Number.isFinite(value) || value < 0) {
    throw new RangeError(`value must be finite and at least 0, but is ${value}.`);
  }
  return value.toFixed(2).replace('.', decimalMark === 'comma' ? ',' : '.');
}
