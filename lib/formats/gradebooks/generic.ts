// Gradescope's export, and any other table with one row for each student.
import {
  EMAIL_ADDRESS_PATTERN,
  type GradebookLayout,
  type GradebookTable,
  isColumnMatchingPattern,
  copyColumns,
  findColumns,
  findIndexes,
  findMatchingColumns,
  getCell,
} from './layout.ts';
import { parsePoints } from './numbers.ts';

const NAME_TITLE_PATTERN = /^(student|surname|((first|last|given|family|full|student)[ _-]?)?names?)$/;
const IDENTIFIER_TITLE_PATTERN =
  /^((student|user|net)?[ _-]?(id|number)|sid|user ?name|login|e-?mail( address)?|sections?)$/;
const PERSON_NAME_PATTERN = /^\p{L}[\p{L}\p{M} ,.'’-]+$/u;
/** A letter grade or a status such as EX, which must not be classified as a name. */
const SHORT_CODE_PATTERN = /^[A-Za-z]{1,2}[+-]?$/;

/** Whether `key`, a result of `normalizeTitle`, is a common title for a name or identifier column. */
export function isIdentityTitle(key: string): boolean {
  return NAME_TITLE_PATTERN.test(key) || IDENTIFIER_TITLE_PATTERN.test(key);
}

/** The titles do not determine which column holds the IDs that students enter, so `idColumns` is empty. */
export function createGenericLayout({ header, titleKeys, body, delimiter }: GradebookTable): GradebookLayout {
  const titledNameColumns = findMatchingColumns(titleKeys, NAME_TITLE_PATTERN);
  const isLikelyNameColumn = (index: number): boolean =>
    index < 2 &&
    isColumnMatchingPattern(body, index, PERSON_NAME_PATTERN) &&
    !isColumnMatchingPattern(body, index, SHORT_CODE_PATTERN);
  const nameColumns =
    titledNameColumns.length > 0
      ? titledNameColumns
      : findIndexes(titleKeys, (key, index) => !IDENTIFIER_TITLE_PATTERN.test(key) && isLikelyNameColumn(index));
  const isIdentityColumn = (key: string, index: number): boolean =>
    nameColumns.includes(index) ||
    IDENTIFIER_TITLE_PATTERN.test(key) ||
    isColumnMatchingPattern(body, index, EMAIL_ADDRESS_PATTERN);

  return {
    system: null,
    studentRows: body,
    nameColumns,
    nameSeparator: ' ',
    idColumns: [],
    selectableIdColumns: findIndexes(titleKeys, (_, index) => body.some((row) => getCell(row, index) !== '')),
    gradeColumns: findIndexes(titleKeys, (key, index) => key !== '' && !isIdentityColumn(key, index)).map((index) => ({
      index,
      points: null,
    })),
    importer: {
      getLeadingColumns: (idColumns) =>
        copyColumns(
          header,
          findIndexes(titleKeys, (key, index) => idColumns.includes(index) || isIdentityColumn(key, index)),
        ),
      delimiter,
    },
  };
}

/** Each assignment has a column "Quiz 1", and a column "Quiz 1 - Max Points" that repeats its maximum. */
export function detectGradescopeLayout(table: GradebookTable): GradebookLayout | null {
  const { titleKeys } = table;
  const idColumns = findColumns(titleKeys, ['sid', 'email']);
  if (idColumns.length < 2 || !titleKeys.some((key) => key.endsWith('max points'))) return null;

  const layout = createGenericLayout(table);
  const indexByKey = new Map(titleKeys.map((key, index) => [key, index]));
  const gradeColumns = layout.gradeColumns.flatMap((column) => {
    const key = titleKeys[column.index] ?? '';
    // The export of a single assignment has "Total Score" and "Max Points".
    const pointsColumn = indexByKey.get(key === 'total score' ? 'max points' : `${key} - max points`);
    if (pointsColumn === undefined) return [];
    const points = table.body.map((row) => getCell(row, pointsColumn)).find((cell) => cell !== '');
    return { ...column, points: parsePoints(points ?? '', table.decimalMark) };
  });
  return { ...layout, system: 'Gradescope', idColumns, selectableIdColumns: idColumns, gradeColumns };
}
