// Moodle's gradebook export. Every title is translated, and each site configures its own profile columns. Titles are
// recognized in English, French, German and Spanish. In any other language the instructor selects the ID column.
import type { CsvRow } from '../text/csv-reader.ts';
import {
  EMAIL_ADDRESS_PATTERN,
  type GradebookLayout,
  NO_GRADE_PATTERN,
  type GradebookTable,
  isColumnMatchingPattern,
  copyColumns,
  findIndexes,
  findMatchingColumns,
  getCell,
  getFilledCells,
  type TargetColumn,
} from './layout.ts';

const NAME_TITLE_PATTERN =
  /^(first name|last name|surname|prénom|nom( de famille)?|vorname|nachname|nombre|apellido.*)$/;
const STUDENT_ID_TITLE_PATTERN = new RegExp(
  [
    '^(id number|username|email address',
    "numéro d'identification|nom d'utilisateur|adresse de courriel",
    'id-nummer|anmeldename|e-mail-adresse',
    'número de id|nombre de usuario|dirección de correo)$',
  ].join('|'),
);
const EXPORT_TIME_TITLE_PATTERN = /^(last downloaded|dernier téléchargement|zuletzt aus diesem|última descarga)/;

const POINTS_SUFFIX_PATTERN = / \((real|brut|punkte)\)$/;
const NON_POINTS_SUFFIX_PATTERN = / \((percentage|letter|feedback|pourcentage|lettre|prozentsatz|porcentaje|letra)\)$/;
const DISPLAY_TYPE_SUFFIX_PATTERN = / \([^()]+\)$/;
/**
 * A category total is indistinguishable from an item named "Clicker total", so it is listed, although the importer
 * cannot write to it.
 */
const COURSE_TOTAL_PATTERN = /^(course total|total du cours|kurs gesamt|summe für den kurs|total del curso) \(/;

const NUMBER_PATTERN = /^-?\d[\d.,]*$/;
const NUMBER_OR_NO_GRADE_PATTERN = /^(-?\d[\d.,]*|'?-)$/;
const TIMESTAMP_PATTERN = /^\d{10}$/;
const NEW_ITEM_POINTS = 100;

export function detectMoodleLayout({ header, titleKeys, body, delimiter }: GradebookTable): GradebookLayout | null {
  const lastColumn = titleKeys.findLastIndex((key) => key !== '');
  const emailColumn = titleKeys.findIndex((_, index) => isColumnMatchingPattern(body, index, EMAIL_ADDRESS_PATTERN));
  const hasPoints = titleKeys.some((key) => POINTS_SUFFIX_PATTERN.test(key));
  const itemColumns = findIndexes(titleKeys, (key, index) => {
    if (POINTS_SUFFIX_PATTERN.test(key) || NON_POINTS_SUFFIX_PATTERN.test(key)) return true;
    return !hasPoints && index > Math.max(emailColumn, 1) && DISPLAY_TYPE_SUFFIX_PATTERN.test(key);
  });
  const timeColumn = titleKeys.findIndex(
    (key, index) =>
      EXPORT_TIME_TITLE_PATTERN.test(key) ||
      (index === lastColumn && itemColumns.length > 0 && isColumnMatchingPattern(body, index, TIMESTAMP_PATTERN)),
  );
  if (!hasPoints && timeColumn < 0) return null;

  const firstItemColumn = itemColumns[0] ?? timeColumn;
  const isProfileColumn = (key: string, index: number): boolean =>
    key !== '' &&
    index !== timeColumn &&
    (index < firstItemColumn || STUDENT_ID_TITLE_PATTERN.test(key) || NAME_TITLE_PATTERN.test(key));
  const profileColumns = findIndexes(titleKeys, isProfileColumn);
  const titledIdColumns = findMatchingColumns(titleKeys, STUDENT_ID_TITLE_PATTERN);
  const titledNameColumns = findMatchingColumns(titleKeys, NAME_TITLE_PATTERN);
  const nameColumns =
    titledNameColumns.length > 0
      ? titledNameColumns
      : profileColumns.filter((index) => index < 2 && index !== emailColumn && !titledIdColumns.includes(index));
  const selectableIdColumns = profileColumns.filter((index) => !nameColumns.includes(index));

  const gradeColumns = findIndexes(titleKeys, (key, index) => {
    if (key === '' || index === timeColumn || isProfileColumn(key, index)) return false;
    if (NON_POINTS_SUFFIX_PATTERN.test(key) || COURSE_TOTAL_PATTERN.test(key)) return false;
    // Missing feedback is an empty cell, while a missing grade is a dash.
    if (!POINTS_SUFFIX_PATTERN.test(key)) return isColumnMatchingPattern(body, index, NUMBER_OR_NO_GRADE_PATTERN);
    // A scale's grades are words, even under "(Real)".
    const grades = body.map((row) => getCell(row, index)).filter((cell) => !NO_GRADE_PATTERN.test(cell));
    return grades.length === 0 || grades.some((cell) => NUMBER_PATTERN.test(cell));
  }).map((index) => ({ index, points: null }));

  // Every account has an email address, so if that column exists, a row without an ID is a note or a total.
  const isStudentRow = (row: CsvRow): boolean =>
    getFilledCells(row, emailColumn < 0 ? profileColumns : selectableIdColumns).length > 0;

  return {
    system: 'Moodle',
    studentRows: body.filter(isStudentRow),
    nameColumns,
    nameSeparator: ' ',
    idColumns: titledIdColumns,
    selectableIdColumns,
    gradeColumns,
    titleSuffix: DISPLAY_TYPE_SUFFIX_PATTERN,
    importer: {
      getLeadingColumns: () => copyColumns(header, profileColumns),
      // With this column, the importer rejects a change to a grade that was modified after the export.
      trailingColumns: copyColumns(header, timeColumn < 0 ? [] : [timeColumn]),
      delimiter,
      // The importer stores a new item's grades unparsed, and accepts a decimal point for an existing item in any
      // locale.
      decimalMark: 'point',
      newColumnPoints: NEW_ITEM_POINTS,
      describeImport,
    },
  };
}

function describeImport({ index, title, points }: TargetColumn): string {
  const mappingStep = `In Moodle, map the email address to “useremail”, and “${title}” to ${index === null ? '“New grade item”' : 'its grade item'}.`;
  if (index !== null || points === NEW_ITEM_POINTS) return mappingStep;
  return `${mappingStep} Then change the item’s maximum from ${NEW_ITEM_POINTS} to ${points}, without rescaling.`;
}
