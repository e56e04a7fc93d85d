// Parses a dataset that is written as code: one matrix, a feature matrix and a label vector, or one vector per column.
import { formatCount } from '../../notation/notation.ts';
import { isRejection, type Rejection, createRejection } from '../../rejection.ts';
import { type ArrayCell, type ArrayLiteral, findArrayLiterals } from './array-literals.ts';
import { LABEL_HEADING_PATTERN } from './cell-values.ts';
import { checkTableSize, type Grid, type GridRow, normalizeRows, MAX_LINES, TOO_MANY_LINES_REJECTION } from './grid.ts';

const PARAMETER_NAME_PATTERN = /^(w|weights?|theta|b|bias)_?(\d|init\w*|start)?$/;
const LABEL_VARIABLE_PATTERN = /^([ytd]s?|targets|y_\w+)$/i;
const TABLE_ROW_PATTERN = /^\s*\(?[+\-−]?[\d.]/;

/** Returns null unless the points in `lines` are held by arrays that are assigned to variables. */
export function parseCodeArrays(lines: readonly string[]): Grid | Rejection | null {
  const literals = findArrayLiterals(lines.join('\n')) ?? [];
  if (isRejection(literals)) return literals;
  const arrays = literals.filter(({ name, rows }) => rows.length > 0 && !isParameterName(name));
  const [firstArray, secondArray] = arrays;
  if (
    !firstArray ||
    findLinesOutsideArrays(literals, lines).some((line) => TABLE_ROW_PATTERN.test(lines[line - 1] ?? ''))
  )
    return null;
  const literalRejection = arrays.map(checkLiteral).find(Boolean);
  if (literalRejection) return literalRejection;

  const vectors = arrays.filter(isVector);
  if (!secondArray) {
    if (vectors.length > 0) return null;
    const { rows } = firstArray;
    return (
      checkArraySize(rows.length, countColumns(firstArray)) ?? {
        rows: normalizeRows(rows.map(convertToGridRow)),
        ignoredLines: findLinesOutsideArrays(arrays, lines),
      }
    );
  }

  const namedLabelVector = vectors.find(
    ({ name }) => LABEL_VARIABLE_PATTERN.test(name) || LABEL_HEADING_PATTERN.test(name),
  );
  const labelVector = namedLabelVector ?? vectors.at(-1);
  if (!labelVector) {
    return createRejection(
      'bad-file',
      `Lines ${firstArray.firstLine} and ${secondArray.firstLine} assign the matrices ${firstArray.name} and ${secondArray.name}, but there is no vector of labels. Give one matrix of points and one vector of labels.`,
    );
  }
  // `p1 = [1 0 1]`, `p2 = [1 1 1]` and so on already have one point per line.
  const isPointPerLine = !namedLabelVector && vectors.length === arrays.length && countCells(labelVector) === 3;
  return isPointPerLine ? null : joinArrays(arrays, labelVector, lines);
}

/** Joins the `arrays` that have one row, or one column, for each element of `labelVector`. */
function joinArrays(arrays: ArrayLiteral[], labelVector: ArrayLiteral, lines: readonly string[]): Grid | Rejection {
  const pointCount = countCells(labelVector);
  const hasMatchingDimension = (array: ArrayLiteral): boolean =>
    [array.rows.length, countColumns(array)].includes(pointCount);
  const matchingArrays = arrays.filter(hasMatchingDimension);
  const matrices = matchingArrays.filter((array) => !isVector(array));
  const columnCount = matchingArrays.reduce((sum, array) => sum + countCells(array) / pointCount, 0);
  const mismatchedArray = arrays.find((array) => !hasMatchingDimension(array));
  if (columnCount < 3 && mismatchedArray) {
    return createRejection(
      'bad-file',
      `Line ${labelVector.firstLine}: ${labelVector.name} has ${formatCount(pointCount, 'label')}, but ${mismatchedArray.name} on line ${mismatchedArray.firstLine} is ${describeShape(mismatchedArray)}. Give one label for each point.`,
    );
  }
  const squareMatrix = matrices.find((matrix) => matrix.rows.length === countColumns(matrix));
  if (squareMatrix) {
    return createRejection(
      'bad-file',
      `Line ${squareMatrix.firstLine}: ${squareMatrix.name} is ${describeShape(squareMatrix)}, so its points could be its rows or its columns. Write one point per line, followed by its label.`,
    );
  }
  const sizeRejection = checkArraySize(pointCount, columnCount);
  if (sizeRejection) return sizeRejection;

  // Feature matrices come first, so that `--columns 1,2` selects the same columns wherever the labels are assigned.
  const orderedArrays = [...matrices, ...matchingArrays.filter(isVector)];
  const isPointPerRow = ({ rows }: ArrayLiteral): boolean => rows.length === pointCount;
  const getCells = (array: ArrayLiteral, index: number): ArrayCell[] =>
    isPointPerRow(array) ? (array.rows[index] ?? []) : array.rows.flatMap((row) => row[index] ?? []);
  const getHeadings = (array: ArrayLiteral): string[] =>
    isVector(array)
      ? [array.name]
      : getCells(array, 0).map((_, index) => `${matrices.length > 1 ? `${array.name} ` : 'x'}${index + 1}`);
  return {
    rows: normalizeRows(
      Array.from({ length: pointCount }, (_, index) =>
        convertToGridRow(orderedArrays.flatMap((array) => getCells(array, index))),
      ),
    ),
    schema: {
      headings: orderedArrays.flatMap(getHeadings),
      labelIndex: matchingArrays.length === matrices.length + 1 ? columnCount - 1 : undefined,
    },
    ignoredLines: findLinesOutsideArrays(matchingArrays, lines),
    notes: matrices.map((matrix) => `Each ${isPointPerRow(matrix) ? 'row' : 'column'} of ${matrix.name} is one point.`),
  };
}

function checkLiteral(array: ArrayLiteral): Rejection | null {
  const { name, firstLine, rows, isComputed } = array;
  if (isComputed)
    return createRejection(
      'bad-file',
      `Line ${firstLine}: ${name} is computed by an expression. Write out its values.`,
    );
  const raggedRow = rows.find(({ length }) => length !== countColumns(array));
  if (!raggedRow) return null;
  return createRejection(
    'bad-file',
    `Line ${raggedRow[0]?.line ?? firstLine}: a row of ${name} has ${formatCount(raggedRow.length, 'value')}, where its first row has ${countColumns(array)}. Give every row the same length.`,
  );
}

function checkArraySize(rowCount: number, columnCount: number): Rejection | null {
  return rowCount > MAX_LINES ? TOO_MANY_LINES_REJECTION : checkTableSize(rowCount, columnCount);
}

/**
 * Returns the 1-based numbers of the `lines` that contain a digit, are not comments, and belong to none of `arrays`.
 */
function findLinesOutsideArrays(arrays: readonly ArrayLiteral[], lines: readonly string[]): number[] {
  const isInsideArray = new Uint8Array(lines.length);
  for (const { firstLine, lastLine } of arrays) isInsideArray.fill(1, firstLine - 1, lastLine);
  return lines.flatMap((text, index) =>
    !isInsideArray[index] && /\d/.test(text) && !/^\s*(%|#|\/\/)/.test(text) ? [index + 1] : [],
  );
}

function convertToGridRow(cells: readonly ArrayCell[]): GridRow {
  return { line: cells[0]?.line ?? 1, cells: cells.map(({ text }) => text), cellLines: cells.map(({ line }) => line) };
}

/** An uppercase `B` more often names a class of points than a bias. */
function isParameterName(name: string): boolean {
  return name !== 'B' && PARAMETER_NAME_PATTERN.test(name.toLowerCase());
}

function isVector(array: ArrayLiteral): boolean {
  return array.rows.length === 1 || countColumns(array) === 1;
}

function countColumns({ rows }: ArrayLiteral): number {
  return rows[0]?.length ?? 0;
}

function countCells(array: ArrayLiteral): number {
  return array.rows.length * countColumns(array);
}

function describeShape(array: ArrayLiteral): string {
  return `${array.rows.length} × ${countColumns(array)}`;
}
