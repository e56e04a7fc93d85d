// Blackboard Learn's gradebook export. A grade column has a title such as "Quiz 1 [Total Pts: 10 Score] |2730988".
import { type GradebookLayout, type GradebookTable, copyColumns, findColumns, getFilledCells } from './layout.ts';
import { parsePoints } from './numbers.ts';

const IDENTITY_KEYS = ['last name', 'first name', 'username', 'student id'];
const COLUMN_ID_PATTERN = /\|\d+$/;
/** A calculated column has words before its number, as in "[Total Pts: up to 100 Score]", and does not match. */
const COLUMN_SETTINGS_PATTERN = / \[[^[\]:]+: (\d[\d.,]*)(?: ([^[\]]+))?\] ?\|\d+$/;
const NON_POINTS_DISPLAY_TYPE_PATTERN = /^(percentage|letter|text|complete)/;

export function detectBlackboardLayout({
  header,
  titleKeys,
  body,
  decimalMark,
}: GradebookTable): GradebookLayout | null {
  const isEnglish = titleKeys.some((key) => IDENTITY_KEYS.includes(key));
  const firstGradeIndex = titleKeys.findIndex((key) => COLUMN_ID_PATTERN.test(key));
  const isBlackboardExport = isEnglish
    ? titleKeys.includes('username') && (firstGradeIndex >= 0 || titleKeys.includes('availability'))
    : firstGradeIndex >= IDENTITY_KEYS.length;
  if (!isBlackboardExport) return null;

  // Translated titles are in the same order.
  const identityKeys = isEnglish ? titleKeys : IDENTITY_KEYS;
  const idColumns = findColumns(identityKeys, ['student id', 'username']);

  const gradeColumns = titleKeys.flatMap((key, index) => {
    const [, points, displayType = ''] = COLUMN_SETTINGS_PATTERN.exec(key) ?? [];
    if (points === undefined || NON_POINTS_DISPLAY_TYPE_PATTERN.test(displayType)) return [];
    return { index, points: parsePoints(points, decimalMark) };
  });

  return {
    system: 'Blackboard',
    studentRows: body.filter((row) => getFilledCells(row, idColumns).length > 0),
    nameColumns: findColumns(identityKeys, ['last name', 'first name']),
    nameSeparator: ', ',
    idColumns: isEnglish ? idColumns : [],
    selectableIdColumns: idColumns,
    gradeColumns,
    titleSuffix: /( \[[^[\]]*\])? ?\|\d+$/,
    importer: {
      getLeadingColumns: () => copyColumns(header, findColumns(identityKeys, IDENTITY_KEYS)),
      quoted: true,
      describeImport: ({ index, points }) =>
        index === null ? `Blackboard adds the column as text: edit it to be a score out of ${points}.` : '',
      validateNewTitle: (title) =>
        COLUMN_ID_PATTERN.test(title)
          ? 'Blackboard reads a number after “|” as an existing column’s ID. Leave it out of the title.'
          : null,
    },
  };
}
