import { MAX_POINTS } from '../../perceptron/limits.ts';
import { formatGroupedInteger } from '../../notation/notation.ts';
import { type Rejection, createRejection } from '../../rejection.ts';
import type { CsvRow } from '../text/csv-reader.ts';

/** A file as rows of text cells, without blank rows, comments or a row's trailing empty cells. */
export interface Grid {
  rows: GridRow[];
  /** Comment lines, split into cells like `rows`, because NumPy writes its header as a comment. */
  comments?: GridRow[];
  /** Set for a text file. If it is a space, missing cells cannot be detected. */
  separator?: string;
  /** The sheet name. Set for a workbook. */
  sheet?: string;
  /** Set for a format that declares its columns. Every row is then data. */
  schema?: { headings: string[]; labelIndex?: number };
  /** The numbers of the lines that are known to be outside the table, such as a title or a total. */
  ignoredLines?: number[];
  /** Messages that tell the user how the layout was interpreted. */
  notes?: string[];
}

export interface GridRow extends CsvRow {
  /** Each cell's line number in the file. Set if the row is assembled from several lines. */
  cellLines?: number[];
  /** Each cell's column index in the file. Set if that differs from its index in `cells`. */
  cellColumns?: number[];
}

export const MAX_COLUMNS = 2000;

/**
 * Allows a dataset of `MAX_POINTS` points among rows of other classes. It is checked before any expensive
 * parsing.
 */
export const MAX_LINES = 100_000;
export const TOO_MANY_LINES_REJECTION = createRejection(
  'bad-file',
  `A file can have up to ${formatGroupedInteger(MAX_LINES)} lines, and a dataset ${formatGroupedInteger(MAX_POINTS)} points. Keep fewer rows.`,
);

/** The limit on rows times columns. A dense table cannot exceed it within the file size limit, but a sparse one can. */
const MAX_CELLS = 12_000_000;

export function checkTableSize(rowCount: number, columnCount: number): Rejection | null {
  if (columnCount > MAX_COLUMNS)
    return createRejection('bad-file', `This file has over ${MAX_COLUMNS} columns. Keep the three that you need.`);
  if (rowCount * columnCount <= MAX_CELLS) return null;
  return createRejection(
    'bad-file',
    `This table spans over ${MAX_CELLS / 1e6} million cells. Keep the three columns that you need.`,
  );
}

/** Formats `cell` for a message: in quotation marks, and truncated to 40 characters. */
export function quoteCell(cell: string): string {
  return `“${cell.length > 40 ? `${cell.slice(0, 40)}…` : cell}”`;
}

/** Far longer than any number or name. Normalizing a cell can take time quadratic in its length. */
const MAX_CELL_LENGTH = 500;

/** Trims the cells of `rows`, and omits the rows that are then blank. */
export function normalizeRows(rows: readonly GridRow[]): GridRow[] {
  return rows.map((row) => ({ ...row, cells: normalizeCells(row.cells) })).filter(({ cells }) => cells.length > 0);
}

/** Numbers `cellRows` from line 1. */
export function createGridRows(cellRows: readonly string[][]): GridRow[] {
  return normalizeRows(cellRows.map((cells, index) => ({ line: index + 1, cells })));
}

function normalizeCells(rawCells: readonly string[]): string[] {
  const cells = rawCells.map((cell) => truncateCell(cell.replace(/[\u200b\ufeff]/g, '').trim()));
  while (cells.at(-1) === '') cells.pop();
  // A line may end in a separator other than the file's own.
  const lastCell = cells.pop()?.replace(/(?<=\S)[;,]$/, '');
  if (lastCell !== undefined) cells.push(lastCell);
  return cells;
}

/** The ellipsis prevents the truncated text from being parsed as a number. */
function truncateCell(cell: string): string {
  return cell.length > MAX_CELL_LENGTH ? `${cell.slice(0, MAX_CELL_LENGTH)}…` : cell;
}

/** Returns the most common cell count among the `rows` that have more than one cell, or 1 if there are none. */
export function findMostCommonWidth(rows: readonly GridRow[]): number {
  const rowCountsByWidth = new Map<number, number>();
  for (const { cells } of rows)
    if (cells.length > 1) rowCountsByWidth.set(cells.length, (rowCountsByWidth.get(cells.length) ?? 0) + 1);
  return [...rowCountsByWidth].sort((first, second) => second[1] - first[1] || second[0] - first[0])[0]?.[0] ?? 1;
}
