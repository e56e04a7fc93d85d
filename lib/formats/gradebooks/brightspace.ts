// Brightspace's gradebook export. A grade column has a title such as "Quiz 1 Points Grade <Numeric MaxPoints:10
// Weight:5>".
import {
  type GradebookLayout,
  type GradebookTable,
  copyColumns,
  findColumns,
  findMatchingColumns,
  getFilledCells,
  normalizeTitle,
} from './layout.ts';
import { parsePoints } from './numbers.ts';

const END_OF_LINE_TITLE = 'End-of-Line Indicator';
const POINTS_GRADE_PATTERN = / points grade(?: <numeric[^<>]*>)?$/;
const MAX_POINTS_PATTERN = /<numeric maxpoints:([\d.,]+)/;

export function detectBrightspaceLayout({
  header,
  titleKeys,
  body,
  decimalMark,
}: GradebookTable): GradebookLayout | null {
  const keyColumns = findColumns(titleKeys, ['orgdefinedid', 'org defined id', 'username']);
  const isBrightspaceExport = titleKeys.some(
    (key) => key === normalizeTitle(END_OF_LINE_TITLE) || POINTS_GRADE_PATTERN.test(key),
  );
  if (keyColumns.length === 0 || !isBrightspaceExport) return null;

  const idColumns = [...keyColumns, ...findColumns(titleKeys, ['email'])];
  return {
    system: 'Brightspace',
    studentRows: body.filter((row) => getFilledCells(row, keyColumns).length > 0),
    nameColumns: findColumns(titleKeys, ['last name', 'first name']),
    nameSeparator: ', ',
    idColumns,
    selectableIdColumns: idColumns,
    gradeColumns: findMatchingColumns(titleKeys, POINTS_GRADE_PATTERN).map((index) => ({
      index,
      points: parsePoints(MAX_POINTS_PATTERN.exec(titleKeys[index] ?? '')?.[1] ?? '', decimalMark),
    })),
    titleSuffix: / (points grade|grade symbol|text grade)( <[^<>]*>)?$/,
    importer: {
      // Names and email addresses must not be imported.
      getLeadingColumns: () => copyColumns(header, keyColumns),
      trailingColumns: [{ title: END_OF_LINE_TITLE, source: '#' }],
      describeImport: ({ index }) =>
        index === null ? 'In Brightspace, let the import create a new numeric grade item.' : '',
      formatNewTitle: (title, points) => `${title} Points Grade <Numeric MaxPoints:${points}>`,
    },
  };
}
