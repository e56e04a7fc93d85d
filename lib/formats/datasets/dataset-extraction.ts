// Extracts a dataset's points from a table.
import { MAX_DIGITS } from '../../perceptron/decimal.ts';
import { MAX_LABEL_LENGTH, MAX_POINTS } from '../../perceptron/limits.ts';
import { formatCount, formatGroupedInteger } from '../../notation/notation.ts';
import type { Label } from '../../perceptron/perceptron.ts';
import type { Dataset, PointText } from '../../perceptron/setup.ts';
import { isRejection, type Rejection, createRejection } from '../../rejection.ts';
import { type DecimalMark, findAmbiguousMark, inferDecimalMark } from '../text/decimal-mark.ts';
import { normalizeNumberInput } from '../../perceptron/number-input.ts';
import { isMissingNumber, isNumericCell, parseNumericCell } from './cell-values.ts';
import { type Column, formatColumnName, hasRepeatedHeading, omitEmptyColumns } from './column.ts';
import { type GridRow, quoteCell } from './grid.ts';
import type { SkippedRows } from './skipped-rows.ts';
import {
  findLabelCandidates,
  type ImportOptions,
  inferImportOptions,
  isConventionalClassName,
} from './import-options.ts';
import type { Table } from './table.ts';

/** An import option that cannot be inferred from the file, so the user must set it. */
export interface UnresolvedImportOption {
  unresolvedOption: 'label' | 'features' | 'classes' | 'decimal';
  message: string;
}

export interface ExtractedDataset {
  dataset: Dataset;
  skippedRows: SkippedRows[];
  /** Messages that tell the user how the layout was interpreted. */
  notes: string[];
}

export interface ImportResult {
  /** The explicit options, merged with those inferred from the table. */
  importOptions: ImportOptions;
  outcome: ExtractedDataset | UnresolvedImportOption | Rejection;
}

interface LabeledRow extends GridRow {
  y: Label;
}

export function importDataset(table: Table, explicitOptions: ImportOptions, datasetName: string): ImportResult {
  const importOptions = inferImportOptions(table, explicitOptions);
  return { importOptions, outcome: extractDataset(table, importOptions, datasetName) };
}

function extractDataset(table: Table, importOptions: ImportOptions, datasetName: string): ImportResult['outcome'] {
  if (table.error) return table.error;
  const nonEmptyColumns = omitEmptyColumns(table.columns);
  const [labelColumn, x1Column, x2Column] = [importOptions.label, ...(importOptions.features ?? [])].map(
    (index) => table.columns[index ?? -1],
  );
  const numericColumns = nonEmptyColumns.filter((column) => column.dataType === 'numeric' && column !== labelColumn);
  if (nonEmptyColumns.length < 3 || (!x1Column && numericColumns.length < 2)) {
    return createRejection(
      'bad-file',
      `A dataset needs two columns of numbers and one of labels. ${describeMissingColumns(table, nonEmptyColumns, labelColumn)}`,
    );
  }
  if (!labelColumn) {
    const message =
      findLabelCandidates(table, importOptions).length > 1
        ? 'More than one column could be the label.'
        : 'No column looks like a label. Each line needs one point and its class.';
    return { unresolvedOption: 'label', message: message + getLayoutHint(table) };
  }
  if (!x1Column || !x2Column)
    return {
      unresolvedOption: 'features',
      message:
        numericColumns.length > 2
          ? `The plot needs two features, and there are ${numericColumns.length} columns of numbers.${getLayoutHint(table, labelColumn)}`
          : 'One column of numbers seems to be a row index.',
    };
  if (new Set([labelColumn, x1Column, x2Column]).size < 3)
    return createRejection('bad-options', 'The two features and the label must be three different columns.');

  const classError = validateClasses(labelColumn, importOptions);
  if (classError) return classError;
  const { selectedRows, skippedRows } = partitionRows(table.rows, [x1Column, x2Column], labelColumn, importOptions);
  if (selectedRows.length === 0)
    return createRejection('bad-file', 'No row has both features and one of the two classes.');
  if (selectedRows.length > MAX_POINTS) {
    return createRejection(
      'bad-file',
      `That is ${formatGroupedInteger(selectedRows.length)} points, and a dataset can have up to ${formatGroupedInteger(MAX_POINTS)}.`,
    );
  }

  const decimalMark = importOptions.decimal ?? resolveDecimalMark(selectedRows, [x1Column, x2Column], table.separator);
  if (typeof decimalMark !== 'string') return decimalMark;
  const points: PointText[] = [];
  for (const row of selectedRows) {
    const [x1, x2] = [parseCoordinate(row, x1Column, decimalMark), parseCoordinate(row, x2Column, decimalMark)];
    if (isRejection(x1)) return x1;
    if (isRejection(x2)) return x2;
    points.push([x1, x2, row.y]);
  }

  if (table.ignoredLines?.length) skippedRows.unshift({ reason: 'not part of the table', lines: table.ignoredLines });
  return {
    dataset: {
      name: datasetName.slice(0, MAX_LABEL_LENGTH),
      points,
      ...getDisplayNames(x1Column, x2Column, labelColumn, importOptions),
    },
    skippedRows,
    notes: table.notes ?? [],
  };
}

/** Returns a hint if the table may not have one point per line, or else an empty string. */
function getLayoutHint({ rows, columns }: Table, labelColumn?: Column): string {
  if (rows.length === 3 && columns.length > 3 && new Set(rows[2]?.cells.slice(1)).size === 2)
    return ' If each column is a point, transpose the table, so that each line is one.';
  const nonEmptyColumns = omitEmptyColumns(columns);
  const hasTwoColumnPairs =
    !labelColumn && nonEmptyColumns.length === 4 && nonEmptyColumns.every(({ dataType }) => dataType === 'numeric');
  return hasTwoColumnPairs || nonEmptyColumns.some(({ name }) => hasRepeatedHeading(nonEmptyColumns, name))
    ? ' If the classes are side by side, put one under the other and add a label column.'
    : '';
}

/** Returns the cell's location in the source file, such as `Line 4, column 2 (width)`. */
function formatCellLocation({ line, cellLines, cellColumns }: GridRow, column: Column): string {
  const index = cellColumns?.[column.index] ?? column.index;
  return `Line ${cellLines?.[column.index] ?? line}, column ${formatColumnName({ ...column, index })}`;
}

function describeMissingColumns({ rows: [row] }: Table, columns: Column[], labelColumn?: Column): string {
  const nonNumericColumn =
    columns.find((column) => column.dataType === 'text' && /\d/.test(row?.cells[column.index] ?? '')) ??
    columns.find((column) => column.dataType === 'text' && column !== labelColumn);
  if (columns.length < 3 || !nonNumericColumn || !row) return `This has ${formatCount(columns.length, 'column')}.`;
  return `${formatCellLocation(row, nonNumericColumn)}: ${quoteCell(row.cells[nonNumericColumn.index] ?? '')} is not a number.`;
}

function validateClasses(
  labelColumn: Column,
  { positive, negative }: ImportOptions,
): UnresolvedImportOption | Rejection | null {
  const { classes } = labelColumn;
  if (!classes?.size)
    return {
      unresolvedOption: 'label',
      message: `Column ${formatColumnName(labelColumn)} has too ${classes ? 'few' : 'many'} different values to be the label.`,
    };
  if (positive === negative && positive !== undefined)
    return createRejection('bad-options', 'One class cannot be both +1 and −1.');

  const selectedKeys = [positive, negative].filter((key) => key !== undefined);
  const unknownKeys = selectedKeys.filter((key) => !classes.has(key));
  // For a file with only one class, the options may also name the absent class.
  const canNameAbsentClass =
    classes.size === 1 && unknownKeys.length < selectedKeys.length && selectedKeys.every((key) => /^-?[01]$/.test(key));
  if (unknownKeys.length > 0 && !canNameAbsentClass) {
    return {
      unresolvedOption: 'classes',
      message: `Column ${formatColumnName(labelColumn)} has no class “${unknownKeys[0] ?? ''}”.`,
    };
  }
  if (classes.size <= 2 || selectedKeys.length === 2) return null;
  return {
    unresolvedOption: 'classes',
    message: `Column ${formatColumnName(labelColumn)} has ${classes.size} classes, but a perceptron separates two.`,
  };
}

function partitionRows(
  rows: readonly GridRow[],
  featureColumns: Column[],
  labelColumn: Column,
  { positive, negative }: ImportOptions,
): { selectedRows: LabeledRow[]; skippedRows: SkippedRows[] } {
  const selectedRows: LabeledRow[] = [];
  const skippedLinesByReason = new Map<string, number[]>();
  for (const row of rows) {
    const rowClass = labelColumn.classesByCell.get(row.cells[labelColumn.index] ?? '');
    const isOtherClass = rowClass && rowClass.key !== positive && rowClass.key !== negative;
    const invalidColumn =
      !rowClass || isOtherClass
        ? labelColumn
        : featureColumns.find(({ index }) => isMissingNumber(row.cells[index] ?? ''));
    if (invalidColumn) {
      const reason = isOtherClass ? `other class: ${rowClass.text}` : 'missing value';
      const line = row.cellLines?.[invalidColumn.index] ?? row.line;
      if (!skippedLinesByReason.get(reason)?.push(line)) skippedLinesByReason.set(reason, [line]);
    } else selectedRows.push({ ...row, y: rowClass?.key === positive ? 1 : -1 });
  }
  return {
    selectedRows,
    skippedRows: Array.from(skippedLinesByReason, ([reason, lines]) => ({ reason, lines })),
  };
}

/**
 * An ambiguous number such as 1,234 takes the decimal mark of the other cells in `featureColumns`, if they all agree. A
 * semicolon `separator` suggests decimal commas.
 */
function resolveDecimalMark(
  rows: readonly GridRow[],
  featureColumns: Column[],
  separator?: string,
): DecimalMark | UnresolvedImportOption {
  const cells = rows.flatMap((row) =>
    featureColumns.map((column) => ({ row, column, text: row.cells[column.index] ?? '' })),
  );
  const impliedMarks = new Set(
    cells.map(({ text }) => isNumericCell(text) && inferDecimalMark(normalizeNumberInput(text))),
  );
  const decimalMark = impliedMarks.has('comma') ? 'comma' : 'point';
  const isMarkResolved = (writtenMark: DecimalMark): boolean =>
    writtenMark === 'point'
      ? !impliedMarks.has('comma') && (separator !== ';' || impliedMarks.has('point'))
      : impliedMarks.has('comma') !== impliedMarks.has('point');

  const ambiguousCell = cells.find(({ text }) => {
    const writtenMark = findAmbiguousMark(normalizeNumberInput(text));
    return writtenMark !== null && !isMarkResolved(writtenMark);
  });
  if (!ambiguousCell) return decimalMark;
  const { row, column, text } = ambiguousCell;
  return {
    unresolvedOption: 'decimal',
    message: `${formatCellLocation(row, column)}: the mark in “${text}” could be a decimal mark or a thousands separator.`,
  };
}

function parseCoordinate(row: GridRow, column: Column, decimalMark: DecimalMark): string | Rejection {
  const cell = row.cells[column.index] ?? '';
  const decimal = parseNumericCell(cell, decimalMark);
  if (decimal !== null) return decimal;
  let errorDescription = 'is not a number';
  if (isNumericCell(cell))
    errorDescription = /[/⁄]/.test(cell)
      ? 'has no exact decimal'
      : `is not a decimal of up to ${MAX_DIGITS} digits on each side of the point`;
  return createRejection('bad-file', `${formatCellLocation(row, column)}: ${quoteCell(cell)} ${errorDescription}.`);
}

/** Returns the file's axis and class names, omitting those that only repeat the plot's defaults. */
function getDisplayNames(
  x1Column: Column,
  x2Column: Column,
  { classes }: Column,
  importOptions: ImportOptions,
): Pick<Dataset, 'axes' | 'classes'> {
  const getClassName = (sign: 'positive' | 'negative'): string => {
    const key = importOptions[sign];
    const isUninformative = key === undefined || (/^-?1$/.test(key) && isConventionalClassName(key, sign));
    return isUninformative ? '' : (classes?.get(key)?.text.slice(0, MAX_LABEL_LENGTH) ?? '');
  };
  const [positive, negative] = [getClassName('positive'), getClassName('negative')];
  const hasCustomAxisNames = !/^(x_?[1₁] x_?[2₂]| |\d \d)$/i.test(`${x1Column.name} ${x2Column.name}`);
  const hasZeroOneLabels = positive === '' && importOptions.negative === '0';
  return {
    ...(hasCustomAxisNames && { axes: [x1Column.name, x2Column.name] as const }),
    ...(positive + negative !== '' && !hasZeroOneLabels && { classes: { positive, negative } }),
  };
}
