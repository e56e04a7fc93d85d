// Reads the grades that a learning management system exported, or any other CSV file of students.
import { type Rejection, isRejection, createRejection } from '../../rejection.ts';
import { detectBlackboardLayout } from './blackboard.ts';
import { detectBrightspaceLayout } from './brightspace.ts';
import { detectCanvasLayout } from './canvas.ts';
import { createGenericLayout, detectGradescopeLayout } from './generic.ts';
import {
  EMAIL_ADDRESS_PATTERN,
  type GradeColumn,
  type GradebookLayout,
  type GradebookTable,
  isColumnMatchingPattern,
  getCell,
  getFilledCells,
} from './layout.ts';
import { detectMoodleLayout } from './moodle.ts';
import { parseGradebookTable } from './table.ts';

export const MAX_GRADEBOOK_BYTES = 10_000_000;

export interface GradebookStudent {
  line: number;
  name: string;
  ids: string[];
}

export interface Gradebook {
  table: GradebookTable;
  layout: GradebookLayout;
  /** The columns that students' IDs are matched against. While it is empty, the instructor must select one. */
  idColumns: number[];
  /** `students[i]` is in `layout.studentRows[i]`. */
  students: GradebookStudent[];
  columns: (GradeColumn & { title: string })[];
}

const LAYOUT_DETECTORS = [
  detectCanvasLayout,
  detectBrightspaceLayout,
  detectBlackboardLayout,
  detectGradescopeLayout,
  detectMoodleLayout,
];

const SCIENTIFIC_NOTATION_PATTERN = /^\d([.,]\d+)?E\+\d+$/i;

export function readGradebook(bytes: Uint8Array): Gradebook | Rejection {
  if (bytes.length > MAX_GRADEBOOK_BYTES) {
    return createRejection(
      'bad-file',
      `This file is larger than ${MAX_GRADEBOOK_BYTES / 1e6} MB. Export fewer columns or one section.`,
    );
  }
  const table = parseGradebookTable(bytes);
  if (isRejection(table)) return table;

  let layout: GradebookLayout | null = null;
  for (const detectLayout of LAYOUT_DETECTORS) layout ??= detectLayout(table);
  layout ??= createGenericLayout(table);
  return validateRows(table, layout) ?? createGradebook(table, layout, layout.idColumns);
}

/**
 * Returns a gradebook that matches IDs against the column at `index`, and against the first column of email addresses.
 */
export function selectIdColumn({ table, layout }: Gradebook, index: number): Gradebook | Rejection {
  if (!layout.selectableIdColumns.includes(index)) {
    throw new RangeError(`index must be one of selectableIdColumns, but is ${index}.`);
  }
  const isEmailColumn = (column: number): boolean =>
    isColumnMatchingPattern(layout.studentRows, column, EMAIL_ADDRESS_PATTERN);
  const emailColumn = layout.selectableIdColumns.find(isEmailColumn);
  return createGradebook(
    table,
    layout,
    emailColumn === undefined || isEmailColumn(index) ? [index] : [index, emailColumn],
  );
}

export function getColumnTitle({ table }: Gradebook, index: number): string {
  return getCell(table.header, index) || `Column ${index + 1}`;
}

function createGradebook(
  table: GradebookTable,
  layout: GradebookLayout,
  candidateIdColumns: readonly number[],
): Gradebook | Rejection {
  const { studentRows } = layout;
  const idColumns = candidateIdColumns.filter((index) => studentRows.some((row) => getCell(row, index) !== ''));
  for (const index of idColumns) {
    const row = studentRows.find((studentRow) => SCIENTIFIC_NOTATION_PATTERN.test(getCell(studentRow, index)));
    if (!row) continue;
    return createRejection(
      'bad-file',
      `Line ${row.line} has the ID ${getCell(row, index).slice(0, 40)}. A spreadsheet has rounded it to scientific ` +
        'notation, and its digits are lost. Export the file again, and choose it without saving it in Excel.',
    );
  }

  const students = studentRows.map((row) => ({
    line: row.line,
    name: getFilledCells(row, layout.nameColumns).join(layout.nameSeparator),
    ids: [...new Set(getFilledCells(row, idColumns).map(parseIdCell))].filter((id) => id !== ''),
  }));
  const columns = layout.gradeColumns
    .filter(({ index }) => !idColumns.includes(index))
    .map((column) => ({ ...column, title: getCell(table.header, column.index) }));
  return { table, layout, idColumns, students, columns };
}

/**
 * Returns the ID in `cell`, without the syntax that makes a spreadsheet treat it as text (Brightspace's `#123`, `'123`,
 * `="123"`) and without the `.0` that a data frame appends.
 */
function parseIdCell(cell: string): string {
  return cell.replace(/^[#']|^="(.*)"$/, '$1').replace(/^(\d+)\.0$/, '$1');
}

function validateRows({ header }: GradebookTable, layout: GradebookLayout): Rejection | null {
  if (layout.studentRows.length === 0) {
    return createRejection('bad-file', 'This file has no students. Clear the gradebook’s filters and export again.');
  }
  if (layout.selectableIdColumns.length === 0) {
    return createRejection(
      'bad-file',
      'This file has no column of student IDs. Export it with ID numbers or email addresses.',
    );
  }

  // An extra delimiter shifts a row's cells to the wrong columns. Excel may drop empty cells from the end of a row, but
  // the last cell of a Moodle row is never empty.
  const titleCount = header.cells.findLastIndex((title) => title.trim() !== '') + 1;
  const raggedRow = layout.studentRows.find(({ cells }) =>
    cells.length < titleCount ? layout.system === 'Moodle' : cells.slice(header.cells.length).join('').trim() !== '',
  );
  if (!raggedRow) return null;
  return createRejection(
    'bad-file',
    `Line ${raggedRow.line} has ${raggedRow.cells.length} cells under ${titleCount} titles. Correct it, or export again.`,
  );
}
