// Parses a table in which each class has its own group of columns, under the class name.
import { type Rejection, createRejection } from '../../rejection.ts';
import { LABEL_HEADING_PATTERN, hasTwoNumbers, isNumericOrMissing } from './cell-values.ts';
import { checkTableSize, type Grid, normalizeRows, type GridRow, MAX_COLUMNS, quoteCell } from './grid.ts';

const MAX_TITLE_ROWS = 20;

/**
 * Converts `x1, x2, x1, x2` under two class names to one point per row, ordered by class, with the class name as the
 * label. Returns null for any other layout.
 */
export function stackClassGroups(grid: Grid): Grid | Rejection | null {
  const { rows } = grid;
  const headerIndex = findGroupedHeader(rows);
  const header = rows[headerIndex];
  const groups = header && findRepeatedGroups(header);
  if (!header || !groups) return null;
  // The row directly above the header may hold numeric class names, as in `+1, , -1`. Any other numeric row is data.
  const titleRows = rows.slice(0, Math.max(0, headerIndex - 1));
  if (titleRows.some(({ cells }) => hasTwoNumbers(cells))) return null;

  const headings = groups[0].map((index) => header.cells[index] ?? '');
  const titleCells = rows[headerIndex - 1]?.cells ?? [];
  const isSpaceSeparated = grid.separator === ' ';
  const classNames =
    isSpaceSeparated && titleCells.length === groups.length
      ? titleCells
      : groups.map((group) => group.map((index) => titleCells[index]).find(Boolean) ?? '');
  if (classNames.includes('') || new Set(classNames).size < groups.length) {
    return createRejection(
      'bad-file',
      `Line ${header.line} repeats the headings ${quoteCell(headings.join(', '))}, as if the classes were side by side. Write each class’s name above its first column, or give one point per line with a label column.`,
    );
  }

  const bodyRows = rows.slice(headerIndex + 1);
  const shortRow = bodyRows.find(({ cells }) => cells.length < header.cells.length);
  if (isSpaceSeparated && shortRow) {
    return createRejection(
      'bad-file',
      `Line ${shortRow.line} does not fill every column, and spaces do not show which class its cells belong to. Separate the cells with commas or tabs.`,
    );
  }
  const sizeRejection = checkTableSize(bodyRows.length, header.cells.length);
  if (sizeRejection) return sizeRejection;
  return {
    ...grid,
    rows: groups.flatMap((group, groupIndex) =>
      normalizeRows(
        bodyRows.flatMap(({ line, cells }) => {
          const features = group.map((index) => cells[index] ?? '');
          return features.some(Boolean)
            ? { line, cells: [...features, classNames[groupIndex] ?? ''], cellColumns: group }
            : [];
        }),
      ),
    ),
    schema: { headings: [...headings, 'class'], labelIndex: headings.length },
    ignoredLines: titleRows.map(({ line }) => line),
    notes: ['The classes are side by side. Their points are visited one class after another, from the left.'],
  };
}

/** Returns the index of the row that repeats the same feature names for each class, or -1. */
export function findGroupedHeader(rows: readonly GridRow[]): number {
  return rows.slice(0, MAX_TITLE_ROWS).findIndex((row) => findRepeatedGroups(row) !== null);
}

/**
 * Returns the column indexes of each group, or null unless `cells` holds two or more repeats of the same feature names.
 */
function findRepeatedGroups({ cells }: GridRow): [number[], ...number[][]] | null {
  if (cells.length > MAX_COLUMNS || cells.some((cell) => cell !== '' && isNumericOrMissing(cell))) return null;
  const filledIndexes = cells.flatMap((cell, index) => (cell === '' ? [] : [index]));
  const names = filledIndexes.map((index) => cells[index]?.toLowerCase() ?? '');
  const groupWidth = names.indexOf(names[0] ?? '', 1);
  if (groupWidth < 2 || names.some((name) => /^[([]/.test(name)) || names.length % groupWidth !== 0) return null;
  if (names.some((name, index) => name !== names[index % groupWidth])) return null;
  // Groups with their own label columns are separate tables, such as training and test data.
  if (groupWidth > 2 && names.some((name) => name === 'y' || LABEL_HEADING_PATTERN.test(name))) return null;
  const getGroup = (groupIndex: number): number[] =>
    filledIndexes.slice(groupIndex * groupWidth, (groupIndex + 1) * groupWidth);
  return [getGroup(0), ...Array.from({ length: names.length / groupWidth - 1 }, (_, index) => getGroup(index + 1))];
}
