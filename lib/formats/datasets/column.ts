// Infers the data type and the classes of one column of a table.
import { MAX_LABEL_LENGTH } from '../../perceptron/limits.ts';
import { normalizeClassName, isMissingLabel, isMissingNumber, isNumericCell } from './cell-values.ts';
import type { GridRow } from './grid.ts';

export interface Column {
  /** 0-based, among all columns of the file. */
  index: number;
  /** Empty if the table has no header. */
  name: string;
  dataType: 'numeric' | 'text' | 'empty';
  /**
   * The distinct values, keyed by `normalizeClassName`, in order of appearance. Null if there are over
   * `MAX_CLASS_COUNT`.
   */
  classes: Map<string, ColumnClass> | null;
  /** Keyed by cell text, without the missing labels. Incomplete if `classes` is null. */
  classesByCell: Map<string, ColumnClass>;
}

interface ColumnClass {
  key: string;
  /** The first spelling in the column. */
  text: string;
  count: number;
}

const MAX_CLASS_COUNT = 30;
const SAMPLE_CELL_COUNT = 300;

/**
 * A number with a currency or percent sign counts as numeric, so that it is reported as unparsable and not taken for a
 * label.
 */
function isNumericQuantity(cell: string): boolean {
  return isNumericCell(cell.replace(/^[$€£]|%$/, ''));
}

export function analyzeColumn(rows: readonly GridRow[], index: number, heading: string): Column {
  let classes: Column['classes'] = new Map();
  const classesByCell: Column['classesByCell'] = new Map();
  for (const { cells } of rows) {
    const text = cells[index] ?? '';
    if (isMissingLabel(text)) continue;
    const key = classesByCell.get(text)?.key ?? normalizeClassName(text);
    const columnClass = classes.get(key) ?? { key, text, count: 0 };
    columnClass.count++;
    classesByCell.set(text, columnClass);
    if (classes.set(key, columnClass).size <= MAX_CLASS_COUNT) continue;
    classes = null;
    break;
  }

  const stride = Math.ceil(rows.length / SAMPLE_CELL_COUNT);
  const sampleCells = rows
    .filter((_, rowIndex) => rowIndex % stride === 0)
    .map((row) => row.cells[index] ?? '')
    .filter((cell) => !isMissingNumber(cell));
  const dataType =
    classes?.size === 0
      ? 'empty'
      : sampleCells.length > 0 && 2 * sampleCells.filter(isNumericQuantity).length >= sampleCells.length
        ? 'numeric'
        : 'text';
  return { index, name: heading.replace(/\s+/g, ' ').slice(0, MAX_LABEL_LENGTH), dataType, classes, classesByCell };
}

export function omitEmptyColumns(columns: readonly Column[]): Column[] {
  return columns.filter(({ dataType }) => dataType !== 'empty');
}

export function hasRepeatedHeading(columns: readonly Column[], heading: string): boolean {
  return heading !== '' && columns.filter(({ name }) => name === heading).length > 1;
}

/** Returns the 1-based column number and the heading, such as `3 (petal length)`. */
export function formatColumnName({ index, name }: Column): string {
  return name ? `${index + 1} (${name})` : String(index + 1);
}
