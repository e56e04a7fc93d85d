import { importDataset } from '#lib/formats/datasets/dataset-extraction.ts';
import { formatSkippedRows } from '#lib/formats/datasets/skipped-rows.ts';
import type { ImportOptions } from '#lib/formats/datasets/import-options.ts';
import { parseTableFile } from '#lib/formats/datasets/table-file.ts';
import type { Table } from '#lib/formats/datasets/table.ts';
import { DEFAULT_OPTIONS, createSetup } from '#lib/perceptron/setup.ts';
import { isRejection } from '#lib/rejection.ts';
import {
  insertAtRandomIndex,
  generateRepeatedText,
  generateSpecialTokens,
  mutateBytes,
  EDGE_CASE_NUMBERS,
} from './mutations.ts';
import { type Rng, createArray } from './rng.ts';
import { assertUsableSetup, verifyRejection, type FuzzTarget, type FuzzOutcome } from './fuzz-target.ts';

export async function checkDataset(input: Buffer, rng: Rng): Promise<FuzzOutcome> {
  const tables = await parseTableFile(input);
  if (isRejection(tables)) return verifyRejection(tables);
  const table = rng.pickElement(tables);
  let { outcome } = importDataset(table, {}, 'Test');
  if ('unresolvedOption' in outcome) {
    verifyRejection(outcome);
    ({ outcome } = importDataset(table, generateImportOptions(rng, table), 'Test'));
  }
  if (!('dataset' in outcome)) return verifyRejection(outcome);
  outcome.skippedRows.forEach(formatSkippedRows);
  assertUsableSetup(createSetup(outcome.dataset, DEFAULT_OPTIONS));
  return 'accepted';
}

/** Random import options that a user could select in the preview, valid or not. */
function generateImportOptions(rng: Rng, { columns }: Table): ImportOptions {
  const labelColumn = rng.pickElement(columns);
  const otherColumns = columns.filter((column) => column !== labelColumn);
  const classes = [...(labelColumn.classes?.keys() ?? [])];
  return {
    label: labelColumn.index,
    features: [rng.pickElement(otherColumns).index, rng.pickElement(otherColumns).index],
    positive: classes[0],
    negative: classes.at(-1),
    decimal: rng.pickElement(['point', 'comma'] as const),
  };
}

export function generateValidRows(rng: Rng): string[][] {
  const labels = rng.pickElement(['1 -1', '0 1', 'cat dog', '+ −', 'TRUE FALSE', 'a b c']).split(' ');
  const generateNumber = () => String((rng.nextInt(2000) - 1000) / rng.pickElement([1, 10, 100]));
  const rows = createArray(2 + rng.nextInt(10), () => [generateNumber(), generateNumber(), rng.pickElement(labels)]);
  return rng.isOneIn(2) ? [['height', 'width', 'label'], ...rows] : rows;
}

export function injectEdgeCaseCell(rng: Rng, rows: string[][]): string[][] {
  const edgeCaseCell = rng.isOneIn(3)
    ? generateSpecialTokens(rng, 1 + rng.nextInt(4))
    : rng.pickElement(EDGE_CASE_NUMBERS);
  rng.pickElement(rows).splice(rng.nextInt(4), rng.pickElement([0, 1, 1, 1]), edgeCaseCell);
  return rows;
}

const formatLines = (rows: string[][], formatLine: (cells: string[]) => string) => rows.map(formatLine).join('\n');

const TABLE_FORMATTERS: ((rows: string[][]) => string)[] = [
  ...[',', ';', '\t', ' ', '   ', ', '].map(
    (delimiter) => (rows: string[][]) => formatLines(rows, (row) => row.join(delimiter)),
  ),
  (rows) => `Week 3\n# a comment\n${formatLines(rows, (row) => `"${row.join('","')}"\r`)}\nTotal,1,2`,
  (rows) => formatLines(rows, (row) => `| ${row.join(' | ')} |`).replace('\n', '\n|---|---|---|\n'),
  (rows) => formatLines(rows, ([x1, x2, y]) => `- (${x1}, ${x2}), ${y}`),
  (rows) => `\\begin{tabular}{ccc}\n${formatLines(rows, (row) => `${row.join(' & ')} \\\\`)}\n\\end{tabular}`,
  (rows) => `array([${formatLines(rows, (row) => `[${row.join(', ')}],`)}])`,
  (rows) => `D = [${rows.map((row) => row.join(' ')).join('; ')}];`,
  (rows) =>
    `X = [${formatLines(rows, (row) => row.slice(0, 2).join(' '))}];\ny = [${rows.map((row) => row[2]).join()}];`,
  (rows) => formatLines(rows, ([x1, x2, y]) => `${y} 1:${x1} 2:${x2}`),
  (rows) => `@attribute a real\n@attribute b real\n@attribute c {p, q}\n@data\n${formatLines(rows, String)}\n{0 1}`,
  (rows) => `cat,,dog\na,b,a,b\n${formatLines(rows, ([x1, x2]) => `${x1},${x2},${x2},${x1}`)}`,
  (rows) => `,,,,rate,1\n${formatLines(rows, String)}`,
];

const generateValidText = (rng: Rng) => rng.pickElement(TABLE_FORMATTERS)(generateValidRows(rng));

const VALID_POINTS_CSV = '1,2,1\n3,4,-1\n5,7,1\n';
const buildWideRow = (columnCount: number, formatCell: (index: number) => string) =>
  `${createArray(columnCount, formatCell).join()}\n`;

/** The returned generator builds 8 lines, each just under the parser's line length limit. */
const createLongLineGenerator = (repeatedUnit: string, suffix: string) => (rng: Rng) =>
  `1${repeatedUnit.repeat(rng.nextIntNear(99_000) / repeatedUnit.length)}${suffix}\n`.repeat(8);

export const textTarget: FuzzTarget = {
  checkInput: checkDataset,
  smallGenerators: {
    bytes: (rng) => rng.nextBytes(rng.nextInt(300)),
    'special-tokens': (rng) => generateSpecialTokens(rng, rng.nextInt(80)),
    mutated: (rng) => mutateBytes(rng, generateValidText(rng)),
    'edge-case-cell': (rng) => rng.pickElement(TABLE_FORMATTERS)(injectEdgeCaseCell(rng, generateValidRows(rng))),
    encoded: (rng) =>
      mutateBytes(
        rng,
        Buffer.from(`\ufeffGröße\n${generateValidText(rng)}`, rng.pickElement(['utf8', 'utf16le', 'latin1'] as const)),
      ),
    'repeated-text': (rng) =>
      insertAtRandomIndex(rng, generateValidText(rng), generateRepeatedText(rng, rng.isOneIn(20) ? 99_000 : 300)),
  },
  largeGenerators: {
    'long-line': (rng) => '1,'.repeat(rng.nextIntNear(500_000)),
    'long-number': (rng) => `${VALID_POINTS_CSV}${'7'.repeat(rng.nextIntNear(99_000))},1,1`,
    'long-quote': (rng) =>
      `${VALID_POINTS_CSV}1,"${`${'1'.repeat(999)}\n`.repeat(rng.nextIntNear(1000))}${rng.pickElement(['', '",1'])}`,
    'long-labels': (rng) => {
      const dashes = '-'.repeat(rng.nextIntNear(99_000));
      return `1,2,a${dashes}\n3,4,b${dashes.slice(1)}\n`;
    },
    'digits-then-a-letter': createLongLineGenerator('1', 'x,2,1'),
    commas: (rng) => `1${','.repeat(rng.nextIntNear(99_000))}\n`,
    'combining-marks': (rng) => VALID_POINTS_CSV + `1,2,a${'\u0301\u0323'.repeat(rng.nextIntNear(49_000))}\n`.repeat(5),
    ampersands: createLongLineGenerator('&', '1'),
    'comments-then-a-quote': createLongLineGenerator(' # ', '"1'),
    'incomplete-horizontal-rules': (rng) => `${'-'.repeat(990)}x\n`.repeat(rng.nextIntNear(1000)),
    'many-columns': (rng) => buildWideRow(rng.nextIntNear(45_000), (index) => String(index % 7)).repeat(3),
    'wide-header': (rng) =>
      buildWideRow(rng.nextIntNear(30_000), (index) => `${'ab'[index % 2]}`) + VALID_POINTS_CSV.repeat(10_000),
    'wide-then-narrow': (rng) => {
      const wideRow = buildWideRow(2000, (index) => String(index % 7));
      return wideRow.repeat(2) + '1\n'.repeat(rng.nextIntNear(90_000)) + wideRow;
    },
    'many-totals': (rng) => VALID_POINTS_CSV.repeat(10_000) + 'Total\n'.repeat(rng.nextIntNear(60_000)),
    'many-matrix-rows': (rng) => `[1 2 1]\n${`${'a;'.repeat(45_000)}\n`.repeat(rng.nextIntNear(10))}`,
    'many-array-values': (rng) => `X = [${`${'1 '.repeat(45_000)}\n`.repeat(rng.nextIntNear(120))}];\ny = [1 2];`,
    'many-arrays': (rng) => `${'a=[1 2];'.repeat(10_000)}\n`.repeat(rng.nextIntNear(40)),
    'max-points': (rng) => createArray(10_000, (index) => `${rng.nextInt(999)}e36,1e-40,${index % 2}`).join('\n'),
  },
};
