// The layout that each LMS module detects in an export, and the requirements of that LMS's importer.
import type { CsvDialect } from '../text/csv-writer.ts';
import type { CsvRow } from '../text/csv-reader.ts';
import type { DecimalMark } from '../text/decimal-mark.ts';

/** Matches a cell that holds no grade. */
export const NO_GRADE_PATTERN = /^('?-)?$/;

export interface GradebookTable {
  header: CsvRow;
  /** The result of `normalizeTitle` for each cell of `header`. */
  titleKeys: string[];
  body: CsvRow[];
  delimiter: string;
  decimalMark: DecimalMark;
}

/** A column to which grades can be written. */
export interface GradeColumn {
  index: number;
  /** The column's maximum points. Null if the export omits it, or if it is 0, as for extra credit. */
  points: number | null;
}

export interface TargetColumn {
  /** Null for a new column. */
  index: number | null;
  title: string;
  points: number;
}

/** A column of the import file, other than the grade column. */
export interface OutputColumn {
  title: string;
  /** The index of the export's column to copy, or the text of every cell. */
  source: number | string;
}

/** Each number is a column's index in the export. */
export interface GradebookLayout {
  /** Null for a CSV file from an unrecognized system. */
  system: 'Canvas' | 'Moodle' | 'Blackboard' | 'Brightspace' | 'Gradescope' | null;
  studentRows: CsvRow[];
  nameColumns: number[];
  nameSeparator: string;
  /** The columns that students' IDs are matched against. Empty if the instructor must select one. */
  idColumns: number[];
  /** The columns that the instructor may select instead of `idColumns`. */
  selectableIdColumns: number[];
  gradeColumns: GradeColumn[];
  /** Matches the suffix that the system appends to an item's name, in a result of `normalizeTitle`. */
  titleSuffix?: RegExp;
  /** Matches the cells that a grade must not replace, other than those of excused students. */
  protectedCell?: RegExp;
  importer: ImporterRequirements;
}

interface ImporterRequirements extends CsvDialect {
  /** `idColumns` are the columns that students' IDs were matched against. */
  getLeadingColumns: (idColumns: readonly number[]) => OutputColumn[];
  trailingColumns?: OutputColumn[];
  /** Defaults to the export's decimal mark. */
  decimalMark?: DecimalMark;
  /** The first cell of the row that holds the column's maximum points. */
  pointsRowLabel?: string;
  /** The value that excuses a student. */
  excusedValue?: string;
  rejectsByteOrderMark?: boolean;
  /** The maximum points that the system assigns to a new column, regardless of the file's contents. */
  newColumnPoints?: number;
  formatNewTitle?: (title: string, points: number) => string;
  /** Returns why a column with this title would not be imported as a new item, or null if it would. */
  validateNewTitle?: (title: string) => string | null;
  /** Returns the manual steps that importing into `target` requires, or an empty string. */
  describeImport?: (target: TargetColumn) => string;
}

export function getCell(row: CsvRow, index: number): string {
  return row.cells[index]?.trim() ?? '';
}

export function findIndexes(titles: readonly string[], predicate: (title: string, index: number) => boolean): number[] {
  return titles.flatMap((title, index) => (predicate(title, index) ? [index] : []));
}

export function findMatchingColumns(titleKeys: readonly string[], pattern: RegExp): number[] {
  return findIndexes(titleKeys, (key) => pattern.test(key));
}

/** Returns the index in `titleKeys` of each of `expectedKeys` that is present, in the order of `expectedKeys`. */
export function findColumns(titleKeys: readonly string[], expectedKeys: readonly string[]): number[] {
  return expectedKeys.map((key) => titleKeys.indexOf(key)).filter((index) => index >= 0);
}

/** Returns output columns that copy the export's columns at `indexes` unchanged. */
export function copyColumns(header: CsvRow, indexes: readonly number[]): OutputColumn[] {
  return indexes.map((index) => ({ title: getCell(header, index), source: index }));
}

export function getFilledCells(row: CsvRow, indexes: readonly number[]): string[] {
  return indexes.map((index) => getCell(row, index)).filter((cell) => cell !== '');
}

/** Whether the column at `index` has a filled cell, and all of its filled cells match `pattern`. */
export function isColumnMatchingPattern(rows: readonly CsvRow[], index: number, pattern: RegExp): boolean {
  const isFilled = (row: CsvRow): boolean => getCell(row, index) !== '';
  return rows.some(isFilled) && rows.every((row) => !isFilled(row) || pattern.test(getCell(row, index)));
}

export const EMAIL_ADDRESS_PATTERN = /^[^\s@]+@[^\s@]+$/;

/** No system writes a longer title, and NFKC can take time quadratic in the length. */
const MAX_NORMALIZED_LENGTH = 1000;

/** Returns the key by which `title` is compared with other titles. */
export function normalizeTitle(title: string): string {
  return title
    .slice(0, MAX_NORMALIZED_LENGTH)
    .normalize('NFKC')
    .replace(/\s+/g, ' ')
    .replaceAll('’', "'")
    .trim()
    .toLowerCase();
}
