// Parses a gradebook export as CSV, and finds its header.
import { type Rejection, isRejection, createRejection } from '../../rejection.ts';
import { type CsvParseResult, type CsvRow, parseCsvRows, selectDelimiter } from '../text/csv-reader.ts';
import { decodeText } from '../text/text-decoder.ts';
import { isIdentityTitle } from './generic.ts';
import { getCell, type GradebookTable, normalizeTitle } from './layout.ts';
import { detectDecimalMark } from './numbers.ts';

/**
 * Far larger than any course. `cells` bounds rows times columns, which a small file of short rows could otherwise
 * inflate.
 */
const SIZE_LIMITS = { rows: 50_000, columns: 10_000, cells: 10_000_000 };
const SAMPLE_ROW_COUNT = 20;
const SAMPLE_LENGTH = 100_000;
/** The header is searched for among this many rows. */
const HEADER_SEARCH_ROW_COUNT = 10;
const ID_VALUE_PATTERN = /^\d+$|^\S*\d{5}\S*$|^[^\s@]+@[^\s@]+$/;

export function parseGradebookTable(bytes: Uint8Array): GradebookTable | Rejection {
  const decodedText = decodeText(bytes);
  if (isRejection(decodedText) || decodedText.includes('\0')) {
    return createRejection(
      'bad-file',
      'This file is not CSV text. If it is a workbook, export the grades again as a CSV file.',
    );
  }

  const text = decodedText.replace(/\r\n?/g, '\n');
  const delimiter = detectDelimiter(text);
  const { rows, errorLine } = parseAnyDialect(text, delimiter);
  if (errorLine !== null) {
    return createRejection(
      'bad-file',
      `The row on line ${errorLine} has a misplaced quotation mark. Correct it, or export the file again.`,
    );
  }

  const columnCount = rows.reduce((max, { cells }) => Math.max(max, cells.length), 0);
  if (
    rows.length > SIZE_LIMITS.rows ||
    columnCount > SIZE_LIMITS.columns ||
    rows.length * columnCount > SIZE_LIMITS.cells
  ) {
    return createRejection('bad-file', 'This file has too many rows or columns. Export fewer columns or one section.');
  }
  return findTable(
    rows.filter((row) => countFilledCells(row) > 0),
    delimiter,
  );
}

/** Skips any caption above the header and any repeat of the header. A file with no header gets numbered titles. */
function findTable(rows: CsvRow[], delimiter: string): GradebookTable | Rejection {
  const firstRows = rows.slice(0, HEADER_SEARCH_ROW_COUNT);
  const maxFilledCount = Math.max(...firstRows.map(countFilledCells));
  const startIndex = firstRows.findIndex((row) => 2 * countFilledCells(row) > maxFilledCount);
  const firstRow = rows[startIndex];
  if (!firstRow) return createRejection('bad-file', 'This file is empty. Export the grades again.');

  const isDataRow =
    !firstRow.cells.some((cell) => isIdentityTitle(normalizeTitle(cell))) &&
    firstRow.cells.some((cell) => ID_VALUE_PATTERN.test(cell.trim().slice(0, 200)));
  const header: CsvRow = isDataRow
    ? { line: 0, cells: firstRow.cells.map((_, index) => `Column ${index + 1}`) }
    : firstRow;
  const body = rows
    .slice(startIndex)
    .filter((row) => !header.cells.every((_, index) => getCell(row, index) === getCell(header, index)));
  return { header, titleKeys: header.cells.map(normalizeTitle), body, delimiter, decimalMark: detectDecimalMark(body) };
}

function countFilledCells({ cells }: CsvRow): number {
  return cells.filter((cell) => cell.trim() !== '').length;
}

/**
 * Returns the delimiter that splits the first `SAMPLE_ROW_COUNT` rows most often. A colon, which Moodle offers, must
 * also occur on line 1.
 */
function detectDelimiter(text: string): string {
  const sample = text.slice(0, SAMPLE_LENGTH);
  return selectDelimiter([',', ';', '\t', ...(/^[^\n]*:/.test(sample) ? [':'] : [])], (delimiter) =>
    parseCsvRows(sample, { delimiter, to: SAMPLE_ROW_COUNT }).rows.reduce(
      (sum, { cells }) => sum + cells.length - 1,
      0,
    ),
  );
}

/**
 * PHP, and so Moodle, does not double a quotation mark that follows a backslash. `\"` before a delimiter can also be
 * the end of a cell, so each interpretation is tried, and is accepted only if all rows have the same number of cells.
 */
function parseAnyDialect(text: string, delimiter: string): CsvParseResult {
  const options = { delimiter, to: SIZE_LIMITS.rows + 1 };
  const standardResult = parseCsvRows(text, options);
  if (isRectangular(standardResult) || !text.includes('\\"')) return standardResult;

  for (const undoubledQuotePattern of [new RegExp(`\\\\"(?!${delimiter}[^ ]|\\n|$)`, 'g'), /\\"/g]) {
    const result = parseCsvRows(text.replace(undoubledQuotePattern, '\\""'), options);
    if (isRectangular(result)) return result;
  }
  return standardResult;
}

function isRectangular({ rows, errorLine }: CsvParseResult): boolean {
  return errorLine === null && rows.every(({ cells }) => cells.length === rows[0]?.cells.length);
}
