// Canvas's gradebook export. Its titles are English in every locale; only "(read only)" and numbers are localized.
import type { CsvRow } from '../text/csv-reader.ts';
import {
  type GradebookLayout,
  type OutputColumn,
  type GradebookTable,
  findIndexes,
  findColumns,
  getCell,
  getFilledCells,
  normalizeTitle,
} from './layout.ts';
import { parsePoints } from './numbers.ts';

const IDENTITY_KEYS = [
  ...['student', 'lastname', 'firstname', 'id'],
  ...['sis user id', 'sis login id', 'integration id', 'root account', 'section'],
];

/** Canvas's importer skips any column whose title contains these words. The match is case-sensitive. */
const TOTAL_TITLE_PATTERN = /(?:Current|Final) (?:Score|Points|Grade)|Override (?:Score|Grade|Status)/;
const ASSIGNMENT_ID_PATTERN = / \(\d+\)$/;

export function detectCanvasLayout({
  header,
  titleKeys,
  body,
  delimiter,
  decimalMark,
}: GradebookTable): GradebookLayout | null {
  const nameTitles = titleKeys.includes('student') ? ['Student'] : ['LastName', 'FirstName'];
  const nameColumns = findColumns(titleKeys, nameTitles.map(normalizeTitle));
  const pointsRow = body.find((row) =>
    nameColumns.some((index) => normalizeTitle(getCell(row, index)) === 'points possible'),
  );
  if (nameColumns.length < nameTitles.length || !titleKeys.includes('id')) return null;
  // A plain roster can have the titles Student, ID and Section too.
  if (!pointsRow && !titleKeys.some((key) => key.startsWith('sis ') || ASSIGNMENT_ID_PATTERN.test(key))) return null;

  const sisIdColumn = titleKeys.indexOf('sis user id');
  const isTestStudent = (row: CsvRow): boolean =>
    getCell(row, sisIdColumn) === '' &&
    ['Student, Test', 'Test Student'].includes(getFilledCells(row, nameColumns).join(', '));
  const selectableIdColumns = findColumns(titleKeys, ['sis user id', 'sis login id', 'integration id', 'id']);

  const gradeColumns = findIndexes(titleKeys, (key, index) => {
    if (IDENTITY_KEYS.includes(key) || TOTAL_TITLE_PATTERN.test(getCell(header, index))) return false;
    // A notes column has neither an ID nor points. A manually added column has points but no ID.
    return ASSIGNMENT_ID_PATTERN.test(key) || (pointsRow !== undefined && /^\d/.test(getCell(pointsRow, index)));
  }).map((index) => ({
    index,
    points: pointsRow ? parsePoints(getCell(pointsRow, index), decimalMark) : null,
  }));

  return {
    system: 'Canvas',
    // The posting policy row has no ID.
    studentRows: body.filter(
      (row) => row !== pointsRow && getFilledCells(row, selectableIdColumns).length > 0 && !isTestStudent(row),
    ),
    nameColumns,
    nameSeparator: ', ',
    // ID and Integration ID are internal keys that students do not know, so only a mistyped number would match one.
    idColumns: findColumns(titleKeys, ['sis user id', 'sis login id']),
    selectableIdColumns,
    gradeColumns,
    titleSuffix: ASSIGNMENT_ID_PATTERN,
    // The assignment is not assigned to this student.
    protectedCell: /^N\/A$/i,
    importer: {
      getLeadingColumns: () => selectIdentityColumns(titleKeys, nameTitles),
      delimiter: delimiter === ';' ? ';' : ',',
      pointsRowLabel: '    Points Possible',
      excusedValue: 'EX',
      // The importer compares the first title with "LastName" exactly.
      rejectsByteOrderMark: nameTitles.length > 1,
      validateNewTitle,
    },
  };
}

/**
 * Canvas's importer requires Section, and accepts the other SIS columns only together with SIS User ID and SIS Login
 * ID.
 */
function selectIdentityColumns(titleKeys: readonly string[], nameTitles: readonly string[]): OutputColumn[] {
  const hasColumn = (title: string): boolean => titleKeys.includes(normalizeTitle(title));
  const sisTitles = hasColumn('SIS User ID')
    ? ['SIS User ID', 'SIS Login ID', ...['Integration ID', 'Root Account'].filter(hasColumn)]
    : ['SIS Login ID'].filter(hasColumn);
  return [...nameTitles, 'ID', ...sisTitles, 'Section'].map((title) => ({
    title,
    source: titleKeys.indexOf(normalizeTitle(title)),
  }));
}

function validateNewTitle(title: string): string | null {
  const totalMatch = TOTAL_TITLE_PATTERN.exec(title);
  if (totalMatch) return `Canvas ignores a column with “${totalMatch[0]}” in its title. Choose other words.`;
  if (ASSIGNMENT_ID_PATTERN.test(title)) {
    return 'Canvas reads a number in brackets at the end of a title as an assignment’s ID. Leave the brackets out.';
  }
  if (IDENTITY_KEYS.includes(normalizeTitle(title))) {
    return `Canvas reserves the title “${title}”. Choose another.`;
  }
  return null;
}
