// Detects the header and the data rows of the table in a grid.
import { formatCount } from '../../notation/notation.ts';
import { isRejection, type Rejection, createRejection } from '../../rejection.ts';
import {
  normalizeClassName,
  isMissingNumber,
  LABEL_HEADING_PATTERN,
  isNumericCell,
  hasTwoNumbers,
  isNumericOrMissing,
} from './cell-values.ts';
import { stackClassGroups } from './class-groups.ts';
import { type Column, analyzeColumn } from './column.ts';
import { checkTableSize, type Grid, type GridRow, findMostCommonWidth } from './grid.ts';
import { removeSideNotes } from './side-notes.ts';

export interface Table extends Pick<Grid, 'rows' | 'separator' | 'sheet' | 'ignoredLines' | 'notes'> {
  columns: Column[];
  /** The index of the label column, if the format declares it. */
  labelIndex?: number;
  /**
   * Why the table cannot be imported. An invalid table is still returned, so that another sheet is not selected
   * instead.
   */
  error?: Rejection | null;
}

const SAMPLE_ROW_COUNT = 300;
const TOTAL_LABEL_PATTERN = /^(grand )?(totals?|sum|mean|average):?$/i;

export function extractTable(grid: Grid): Table | Rejection {
  const normalizedGrid = grid.schema ? grid : (stackClassGroups(grid) ?? removeSideNotes(grid));
  if (isRejection(normalizedGrid)) return normalizedGrid;
  const { rows, schema } = normalizedGrid;
  if (!schema) return inferTable(normalizedGrid);
  const columns = schema.headings.map((heading, index) => analyzeColumn(rows, index, heading));
  return { ...normalizedGrid, columns, labelIndex: schema.labelIndex };
}

function inferTable(grid: Grid): Table | Rejection {
  const { rows: allRows, comments = [], separator, ignoredLines = [] } = grid;
  const sampleRows = allRows.slice(0, SAMPLE_ROW_COUNT);
  const commonWidth = findMostCommonWidth(sampleRows.filter(({ cells }) => cells.some(isNumericCell)));
  const widthRejection = checkTableSize(1, commonWidth);
  if (widthRejection) return widthRejection;
  const scoreRow = createRowScorer(sampleRows, commonWidth);
  const isRegularRow = (row: GridRow): boolean =>
    2 * scoreRow(row) > commonWidth && !LABEL_HEADING_PATTERN.test(row.cells.at(-1) ?? '');

  let firstRegularIndex = allRows.findIndex(isRegularRow);
  if (firstRegularIndex < 0 || commonWidth < 2)
    return createRejection('bad-file', 'No rows of numbers were found. Each line needs two numbers and a label.');
  if (isNumberedHeader(allRows, firstRegularIndex)) firstRegularIndex++;
  const header =
    findHeaderRow(allRows.slice(0, firstRegularIndex), commonWidth, scoreRow) ??
    comments.findLast(
      ({ line, cells }) => line < (allRows[0]?.line ?? 0) && cells.length === commonWidth && !cells.some(isNumericCell),
    );

  // A row at either end whose first cell or label matches the other rows is data, so that its errors are reported.
  const hasKnownLabel = createLabelPredicate(sampleRows.filter(isRegularRow), commonWidth);
  const isTotalRow = createTotalRowPredicate(allRows);
  const isDataRow = (row: GridRow): boolean =>
    !isTotalRow(row) &&
    (isRegularRow(row) ||
      hasKnownLabel(row) ||
      (row.cells.length === commonWidth && isNumericCell(row.cells[0] ?? '')) ||
      row.cells.every(isNumericOrMissing));
  const bodyStart = allRows.findIndex(
    (row, index) =>
      index >= firstRegularIndex ||
      (header ? row.line > header.line && scoreRow(row) > 0 : row.cells.length === commonWidth && isDataRow(row)),
  );
  const bodyEnd = allRows.findLastIndex(isDataRow) + 1;

  // R writes no heading for the column of row names.
  const headings =
    header?.cells.length === commonWidth - 1 && hasRowNames(allRows.slice(bodyStart, bodyEnd))
      ? ['', ...header.cells]
      : (header?.cells ?? []);
  const width = Math.max(commonWidth, separator === ' ' ? 0 : headings.length);
  const sizeRejection = checkTableSize(bodyEnd - bodyStart, width);
  if (sizeRejection) return sizeRejection;
  const bodyRows = allRows
    .slice(bodyStart, bodyEnd)
    .filter(({ cells }) => cells.length !== headings.length || cells.some((cell, index) => cell !== headings[index]));
  const commentedOutRows = comments.filter(({ cells }) => cells.length === commonWidth && hasTwoNumbers(cells));

  return {
    ...grid,
    rows: bodyRows,
    columns: Array.from({ length: width }, (_, index) => analyzeColumn(bodyRows, index, headings[index] ?? '')),
    ignoredLines: [...allRows.slice(0, bodyStart), ...commentedOutRows, ...allRows.slice(bodyEnd)]
      .filter((row) => row !== header)
      .map(({ line }) => line)
      .concat(ignoredLines)
      .sort((firstLine, secondLine) => firstLine - secondLine),
    error: validateTableShape(bodyRows, allRows, width, separator),
  };
}

function validateTableShape(
  bodyRows: readonly GridRow[],
  allRows: readonly GridRow[],
  width: number,
  separator?: string,
): Rejection | null {
  if (
    /^x_?[1₁]?,(x_?[2₂]|y),(y|label|class)$/i.test(
      allRows
        .slice(-3)
        .map(({ cells }) => cells[0])
        .join(),
    )
  ) {
    return createRejection(
      'bad-file',
      'Each column seems to be a point. Transpose the table, so that each line is one point.',
    );
  }
  const raggedRow = bodyRows.find(
    ({ cells }) => cells.slice(width).some(isNumericCell) || (separator === ' ' && cells.length < width && width > 3),
  );
  return raggedRow
    ? createRejection(
        'bad-file',
        `Line ${raggedRow.line} has ${formatCount(raggedRow.cells.length, 'cell')}, where the other lines have ${width}.`,
      )
    : null;
}

/**
 * The predicate is true for a row that starts with a word such as "average" that occurs in no other row. A class name
 * would recur.
 */
function createTotalRowPredicate(allRows: readonly GridRow[]): (row: GridRow) => boolean {
  const uniqueRowByLabel = new Map<string, GridRow | null>();
  for (const row of allRows) {
    for (const cell of row.cells) {
      if (TOTAL_LABEL_PATTERN.test(cell) && uniqueRowByLabel.get(cell) !== row)
        uniqueRowByLabel.set(cell, uniqueRowByLabel.has(cell) ? null : row);
    }
  }
  return (row) => uniqueRowByLabel.get(row.cells.find(Boolean) ?? '') === row;
}

/**
 * The predicate is true for a row that has one of the values of a column with the fewest distinct values, at most 3.
 */
function createLabelPredicate(rows: readonly GridRow[], width: number): (row: GridRow) => boolean {
  const distinctValuesByColumn = Array.from(
    { length: width },
    (_, index) => new Set(rows.map(({ cells }) => cells[index])),
  );
  const minDistinctCount = Math.min(
    3,
    ...distinctValuesByColumn
      .filter((distinctValues) => distinctValues.size > 1 || !distinctValues.has(''))
      .map(({ size }) => size),
  );
  return ({ cells }) =>
    cells.length <= width &&
    cells.some(
      (cell, index) =>
        cell !== '' &&
        distinctValuesByColumn[index]?.size === minDistinctCount &&
        distinctValuesByColumn[index].has(cell),
    );
}

/** The scorer returns the number of a row's cells that are consistent with their columns in `sampleRows`. */
function createRowScorer(sampleRows: readonly GridRow[], width: number): (row: GridRow) => number {
  const cellPredicates = Array.from({ length: width }, (_, index): ((cell: string) => boolean) => {
    const cells = sampleRows.filter((row) => row.cells.length >= width).map((row) => row.cells[index] ?? '');
    if (2 * cells.filter(isNumericCell).length >= cells.filter((cell) => !isMissingNumber(cell)).length) {
      return isNumericOrMissing;
    }
    const distinctValues = new Set<string>();
    const repeatedValues = new Set(cells.filter((cell) => distinctValues.has(cell) || !distinctValues.add(cell)));
    return (cell) => repeatedValues.has(cell);
  });
  return ({ cells }) => {
    const matchCount = cells.filter((cell, index) => cell && cellPredicates[index]?.(cell)).length;
    // A row with two numbers is a point, however many text cells it has.
    const isPoint = cells.length >= width - 1 && cells.length <= width && hasTwoNumbers(cells) && matchCount >= 2;
    return isPoint ? width : matchCount;
  };
}

/** pandas names unnamed columns 0, 1, 2. */
function isNumberedHeader(rows: readonly GridRow[], rowIndex: number): boolean {
  const cells = rows[rowIndex]?.cells ?? [];
  const headings = cells.slice(Number(cells[0] === ''));
  const isSequence = headings.length > 2 && headings.every((heading, index) => heading === String(index));
  if (rowIndex !== 0 || !isSequence) return false;
  const lastColumnKeys = new Set(rows.slice(1).map((row) => normalizeClassName(row.cells[cells.length - 1] ?? '')));
  return lastColumnKeys.size > 1 && !lastColumnKeys.has(headings.at(-1) ?? '');
}

/** Returns the last of the `precedingRows` with the most headings. A row of units is not a header. */
function findHeaderRow(
  precedingRows: readonly GridRow[],
  width: number,
  scoreRow: (row: GridRow) => number,
): GridRow | undefined {
  const countHeadings = ({ cells }: GridRow): number =>
    Math.min(width, new Set(cells.filter((cell) => /^[^([-]/.test(cell))).size);
  const candidateRows = precedingRows.filter((row) => row.cells.length >= width - 1 && countHeadings(row) >= 2);
  const headerRows = candidateRows.filter(
    (row) =>
      scoreRow(row) === 0 ||
      // Notes beside the table may put a number in the header row.
      row.cells.filter((cell) => !isNumericOrMissing(cell)).length >= 3 + scoreRow(row) ||
      row.cells.some((cell) => LABEL_HEADING_PATTERN.test(cell)) ||
      row.cells.filter(Boolean).every((cell, index) => cell === String(index)),
  );
  return headerRows.sort((firstRow, secondRow) => countHeadings(firstRow) - countHeadings(secondRow)).at(-1);
}

function hasRowNames(rows: readonly GridRow[]): boolean {
  const countDistinctValues = (index: number): number => new Set(rows.map(({ cells }) => cells.at(index))).size;
  // In that case the column without a heading is the last one, and holds comments beside the labels.
  const lastCell = rows[0]?.cells.at(-1) ?? '';
  const hasTrailingCommentColumn =
    countDistinctValues(-2) <= 2 && !isNumericCell(lastCell) && !/^(TRUE|FALSE)$/.test(lastCell);
  return countDistinctValues(0) === rows.length && (rows[0]?.cells.length ?? 0) > 3 && !hasTrailingCommentColumn;
}
