import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { ExtractedDataset } from '#lib/formats/datasets/dataset-extraction.ts';
import { formatSkippedRows } from '#lib/formats/datasets/skipped-rows.ts';
import { MAX_FILE_BYTES, type NonEmptyTables, parseTableFile } from '#lib/formats/datasets/table-file.ts';
import { writeDatasetCsv } from '#lib/formats/datasets/dataset-csv.ts';
import { MAX_POINTS } from '#lib/perceptron/limits.ts';
import { datasetSchema } from '#lib/perceptron/setup-schema.ts';
import { setupArbitrary } from '#tests/support/setups.ts';
import { buildWorkbook } from '#tests/support/workbook.ts';
import { getPointsOrMessage, importFile } from '#tests/support/dataset-import.ts';

const EXPECTED_POINTS = '1.5,0,1 2,-1,1 0,0.25,-1 -1,3,-1';
const VALID_CSV = '1.5,0,1\n2,-1,1\n0,0.25,-1\n-1,3,-1\n';

test.each(
  Object.entries({
    'no header': VALID_CSV,
    'a header': `x1,x2,y\n${VALID_CSV}`,
    'a title, a blank line and units': `Exam 2023, question 4\n\nheight,weight,class\n(m),(kg),\n${VALID_CSV}`,
    'a title padded by a spreadsheet': `Week 3,,\n,,\nx,y,label\n${VALID_CSV},,\nSource: slides,,\n`,
    'a total': `a,b,c\n${VALID_CSV}Total,2.25,0\n`,
    comments: `# it's "odd\n% more\n${VALID_CSV.replace('\n', ' # first\n// note\n')}`,
    'a sep= line and trailing separators': `sep=,\n${VALID_CSV.replaceAll('\n', ',,\n\n')}`,
    'old Mac line endings': VALID_CSV.replaceAll('\n', '\r'),
    'semicolons and decimal commas': VALID_CSV.replaceAll(',', ';').replaceAll('.', ',').replaceAll('\n', '\r\n'),
    'quoted decimal commas': '"1,5",0,1\n2,-1,1\n0,"0,25",-1\n-1,3,-1',
    'spaces and decimal commas': '1,5 0 1\n2 -1 1\n0 0,25 -1\n-1 3 -1',
    'a comma and a space': VALID_CSV.replaceAll(',', ', '),
    'aligned columns with spaces in their names':
      'sepal length  petal width  kind\n   1.5    0  big cat\n     2   -1  big cat\n     0  0.25  a dog\n    -1    3  a dog',
    'a title over spaced columns': 'My small dataset\n xs ys yc\n 1.5 0 1\n 2 -1 1\n 0 0.25 0\n-1 3 0',
    'R’s write.table': '"a" "b" "ok"\n"1" 1.5 0 TRUE\n"2" 2 -1 TRUE\n"3" 0 0.25 FALSE\n"4" -1 3 FALSE',
    'R’s write.csv, after a filter': '"","a","b","ok"\n"3",1.5,0,TRUE\n"9",2,-1,TRUE\n"4",0,0.25,FALSE\n"7",-1,3,FALSE',
    'pandas, with no names': ',0,1,2\n0,1.5,0.0,1.0\n1,2.0,-1.0,1.0\n2,0.0,0.25,-1.0\n3,-1.0,3.0,-1.0',
    'NumPy’s savetxt': '# a b label\n1.500000000000000000e+00 0.0e+00 1.0e+00\n2e0 -1E0 1e0\n0 2.5e-01 -1\n-1 3 -1',
    'an index with no heading': '1,1.5,0,1\n2,2,-1,1\n3,0,0.25,0\n4,-1,3,0',
    'an index headed #': '#,a,b,c\n1,1.5,0,1\n2,2,-1,1\n3,0,0.25,0\n4,-1,3,0',
    'row names': 'A,1.5,0,yes\nB,2,-1,yes\nC,0,0.25,no\nD,-1,3,no',
    'a column of comments': 'a,b,kind,Checked\n1.5,0,dog,ok\n2,-1,Dog,ok\n0,0.25,cat,ok\n-1,3,cat,ok',
    'an empty first column': VALID_CSV.replace(/^(?=.)/gm, ','),
    'a Markdown table':
      '| x | y | label |\n|---|--:|---|\n| 1.5 | 0 | +1 |\n| 2 | -1 | +1 |\n| 0 | 0.25 | -1 |\n| -1 | 3 | -1 |',
    'signs from a slide': '+1.5\t0\t+\n2\t−1\t+\n0\t1/4\t−\n– 1\t3\t–',
    'pairs from a slide': '(1.5, 0), +1\n(2, −1), +1\n(0, 0.25), −1\n(−1, 3), −1',
    'the label first': '1,1.5,0\n1,2,-1\n-1,0,0.25\n-1,-1,3',
    'the label first, and the features in reverse order': 'y,x2,x1\n1,0,1.5\n1,-1,2\n0,0.25,0\n0,3,-1',
    'text labels in the middle': '1.5,b,0\n2,b,-1\n0,a,0.25\n-1,a,3',
    'a title with a year, and a footer': `Exam 2025 Q3\n${VALID_CSV.replaceAll(',', ' ')}eta = 0.5\n[4 rows x 3 columns]`,
    'a title with commas and numbers': `Lecture 3, Example 2, 2026\n${VALID_CSV}`,
    'years for headings': `2019,2020,label\n${VALID_CSV}`,
    'a semicolon at the end of each line': VALID_CSV.replaceAll('\n', ';\n'),
    'comments with no heading': 'x1,x2,y\n1.5,0,1,ok\n2,-1,1,hard\n0,0.25,-1,ok\n-1,3,-1,hard',
    'row names that begin with #': '#1,1.5,0,1\n#2,2,-1,1\n#3,0,0.25,-1\n#4,-1,3,-1',
    'hexadecimal colors as labels': '#ff0000,1.5,0\n#ff0000,2,-1\n#0000ff,0,0.25\n#0000ff,-1,3',
    bullets: VALID_CSV.replaceAll(',', ', ').replace(/^(?=.)/gm, '- '),
    'a numbered list, with a dash before each label':
      '1. (1.5, 0) – 1\n2. (2, -1) – 1\n3. (0, 0.25) – 0\n4. (-1, 3) – 0',
    'mixed separators': '1.5,0 +1\n2,-1 +1\n0,0.25 -1\n-1,3 -1',
    'a NumPy array':
      'array([[ 1.5 ,  0.  ,  1.  ],\n  [ 2.  , -1.  ,  1.  ],\n  [ 0.  ,  0.25, -1.  ],\n  [-1.  ,  3.  , -1.  ]])',
    'a MATLAB matrix': 'D = [1.5 0 1; 2 -1 1; 0 0.25 -1; -1 3 -1];',
    'a LaTeX table': `\\begin{tabular}{ccc}\n$x_1$ & $x_2$ & $y$ \\\\ \\hline\n${VALID_CSV.replaceAll(',', ' & ').replaceAll('\n', ' \\\\\n')}\\end{tabular}`,
    'a header that repeats': 'a,b,c\n1.5,0,1\n2,-1,1\na,b,c\n0,0.25,-1\n-1,3,-1',
  }),
)('imports a file with %s without explicit options', async (_, file) => {
  expect(await getPointsOrMessage(file)).toBe(EXPECTED_POINTS);
});

test.each(['utf8', 'latin1', 'utf16le'] as const)(
  'reads the axis and class names from a file encoded in %s',
  async (encoding) => {
    const text = `${encoding === 'latin1' ? '' : '\uFEFF'}Größe;Länge der Blätter;Art\n1,5;0;Löwe\n2;-1;Löwe\n0;0,25;Bär\n-1;3;Bär`;
    expect(await importFile(Buffer.from(text, encoding))).toMatchObject({
      dataset: { axes: ['Größe', 'Länge der Blätter'], classes: { positive: 'Löwe', negative: 'Bär' } },
    });
  },
);

test.each([
  ['a truth table, whose last column is the label', '0,0,0\n0,1,1\n1,0,1\n1,1,0', '0,0,-1 0,1,1 1,0,1 1,1,-1'],
  ['a first feature that is sequential', '1,5,1\n2,3,-1\n3,4,1', '1,5,1 2,3,-1 3,4,1'],
  ['a gate whose label comes first', 't,x1,x2\n1,1,1\n-1,1,0\n-1,0,1', '1,1,1 1,0,-1 0,1,-1'],
  ['a class called average', 'grade,h,s\ngood,5,1\naverage,1,2\naverage,2,2', '5,1,1 1,2,-1 2,2,-1'],
  ['a floating-point rounding error', '1.2246467991473532e-16,1,1', '0.00000000000000012246467991473532,1,1'],
  ['one point', '1,2,0', '1,2,-1'],
  ['labels 1 and 2', '1,2,1\n3,4,2', '1,2,-1 3,4,1'],
  ['thousands beside decimal points', '1.5,"3,750",1\n2,"1,234.5",0', '1.5,3750,1 2,1234.5,-1'],
  ['three decimals beside decimal commas', '1,5;3,750;1\n2;1.234,5;0', '1.5,3.75,1 2,1234.5,-1'],
])('imports %s', async (_, file, expectedPoints) => {
  expect(await getPointsOrMessage(file)).toBe(expectedPoints);
});

test.each([
  'y=+1 y=-1',
  'y=1 y=−1',
  '$+1$ $-1$',
  '+ve -ve',
  '(+) (-)',
  '⊕ ⊖',
  '✓ ✗',
  'admitted not_admitted',
  'happy unhappy',
  'Class-1 Class-0',
  'C10 C9',
])('maps the first of the labels %s to +1', async (labels) => {
  const [positiveLabel, negativeLabel] = labels.split(' ');
  expect(await getPointsOrMessage(`1,2,${positiveLabel}\n3,4,${negativeLabel}\n5,6,${negativeLabel}`)).toBe(
    '1,2,1 3,4,-1 5,6,-1',
  );
});

test('reports a commented-out row as skipped', async () => {
  expect(await importFile(`${VALID_CSV}#5,5,1\n# the end`)).toMatchObject({ skippedRows: [{ lines: [5] }] });
});

describe('requires an explicit option for', () => {
  test.each([
    ['three classes', '1,2,a\n3,4,b\n5,6,c', 'classes', { positive: 'a', negative: 'c' }, '1,2,1 5,6,-1'],
    [
      'a mistyped label',
      '1,2,1\n3,4,-1\n5,6,11\n7,9,1',
      'classes',
      { positive: '1', negative: '-1' },
      '1,2,1 3,4,-1 7,9,1',
    ],
    ['signs first and two values last', '1,2,1\n-1,0,3\n1,3,1', 'label', { label: 0 }, '2,1,1 0,3,-1 3,1,1'],
    ['45.000 among semicolons', '45.000;30;1\n12.500;22;0', 'decimal', { decimal: 'comma' }, '45000,30,1 12500,22,-1'],
    [
      'five numeric columns',
      '5,2,3,4,1\n9,6,7,8,0\n7,1,1,2,0',
      'features',
      { features: [3, 0] },
      '4,5,1 8,9,-1 2,7,-1',
    ],
    ['two columns of classes', '5,2,a,m\n9,6,b,m\n7,1,a,f', 'label', { label: 3 }, '5,2,1 9,6,1 7,1,-1'],
    [
      '1,234 with no other decimal mark in the file',
      '1,234;2;1\n3;4;0',
      'decimal',
      { decimal: 'comma' },
      '1.234,2,1 3,4,-1',
    ],
    ['1.234 among decimal commas', '1.234;2,5;1\n3;4;0', 'decimal', { decimal: 'comma' }, '1234,2.5,1 3,4,-1'],
  ] as const)('%s', async (_, file, unresolvedOption, importOptions, expectedPoints) => {
    expect(await importFile(file)).toHaveProperty('unresolvedOption', unresolvedOption);
    expect(await getPointsOrMessage(file, importOptions)).toBe(expectedPoints);
  });
});

test('requires another class if the selected one is not in the label column', async () => {
  expect(await importFile('1,2,a\n3,4,b', { positive: 'z' })).toHaveProperty('unresolvedOption', 'classes');
  expect(await getPointsOrMessage('1,2,a\n3,4,b', { positive: 'a' })).toBe('1,2,1 3,4,-1');
});

test('reports skipped rows by line number, counting blank lines and multiline cells', async () => {
  const file =
    'Title\nkind,a,b,note\n\ncat,NA,NA,\ncat,1,2,"two\nlines"\nfox,x,y,\nfox,1,1,\n,5,5,\ndog,3,,NA\ndog,3,4,NA\n';
  const { dataset, skippedRows } = (await importFile(file, {
    positive: 'dog',
    negative: 'cat',
  })) as ExtractedDataset;
  expect(dataset.points.join(' ')).toBe('1,2,-1 3,4,1');
  expect(skippedRows.map(formatSkippedRows)).toEqual([
    '1 row skipped (not part of the table): line 1',
    '3 rows skipped (missing value): lines 4, 9–10',
    '2 rows skipped (other class: fox): lines 7–8',
  ]);
});

test.each([
  [`a,b,c\n${VALID_CSV.replace('0.25', '0.2S')}`, 'Line 4, column 2 (b): “0.2S” is not a number.'],
  ['1,oops,cat\n2,3,cat\n4,5,dog\n6,7,dog', 'Line 1, column 2: “oops” is not a number.'],
  ['one,two,cat\n2,3,cat\n4,5,dog\n6,7,dog', 'Line 1, column 1: “one” is not a number.'],
  [`${VALID_CSV}one,two,1`, 'Line 5, column 1: “one” is not a number.'],
  ['1,0,1\n(2),1,-1\n3,1,1', 'Line 2, column 1: “(2)” is not a number.'],
  [VALID_CSV.replace('0.25', '1e999'), 'Line 3, column 2: “1e999” is not a decimal of up to 40 digits'],
  [VALID_CSV.replace('0.25', '0,25'), 'Line 3 has 4 cells, where the other lines have 3.'],
  [VALID_CSV.replace('0.25', '"0.25'), 'Line 3 has a quotation mark that is not closed.'],
  [VALID_CSV.replace('2,-1', '2","-1'), 'Line 2 has a quotation mark that is not closed.'],
  ['x1,x2,y\n1,0,1\n####,1,-1\n2,2,1', 'Line 3, column 1 (x1): “####” is not a number.'],
  ['80%,5,1\n70%,6,0\n60%,2,1', 'Line 1, column 1: “80%” is not a number.'],
  ['1,O,cat\n0,1,dog\n2,2,dog', 'Line 1, column 2: “O” is not a number.'],
  ['1/3,5,1', '“1/3” has no exact decimal.'],
  ['x1,1,0,2\nx2,0,1,2\ny,1,-1,1', 'Transpose the table'],
  ['1,2\n3,4', 'needs two columns of numbers and one of labels'],
  ['Dear class,\nsee you soon', 'No rows of numbers'],
  ['', 'no data'],
  ['\0\0\u0001\0\u0002', 'neither text nor an xlsx'],
  ['PK\u0003\u0004 and no more', 'not an xlsx workbook'],
])('rejects %j and reports the cause', async (file, expectedMessage) => {
  expect(await importFile(file)).toMatchObject({
    rejected: 'bad-file',
    message: expect.stringContaining(expectedMessage) as string,
  });
});

test('accepts a dataset at the size limits, and rejects one that exceeds them', async () => {
  const createCsvRows = (rowCount: number) =>
    Array.from({ length: rowCount }, (_, i) => `${i / 8},${i % 97},${i % 2}\n`).join('');
  expect(await importFile(createCsvRows(MAX_POINTS))).toHaveProperty('dataset.points.length', MAX_POINTS);
  expect(await getPointsOrMessage(createCsvRows(MAX_POINTS + 1))).toContain('up to 10,000');
  expect(await getPointsOrMessage(createCsvRows(100_001))).toContain('up to 100,000 lines');
  expect(await getPointsOrMessage(new Uint8Array(MAX_FILE_BYTES + 1))).toContain('up to 12 MB');
});

describe('a workbook', () => {
  const SHEET_ROWS = [
    ['Title'],
    [],
    ['a', 'b', 'ok'],
    [{ stored: '5.0999999999999996' }, 1.234, true],
    [0.1 + 0.2, '−2', false],
    [1e-7, 34.62365962451697, true],
    [4, null, true],
  ];

  test('yields its displayed numbers, and reports its own row numbers', async () => {
    const file = buildWorkbook({ Cover: [['Nothing here']], Data: SHEET_ROWS });
    expect(await getPointsOrMessage(file)).toBe('5.1,1.234,1 0.3,-2,-1 0.0000001,34.62365962451697,1');
    expect(await importFile(file)).toMatchObject({ skippedRows: [{ lines: [1] }, { lines: [7] }] });
  });

  test('yields a table for each sheet with data, even an invalid one', async () => {
    expect(
      (
        (await parseTableFile(
          buildWorkbook({ One: [...SHEET_ROWS, [1, 2, true, 7], [1, 2, true]], Two: SHEET_ROWS }),
        )) as NonEmptyTables
      ).map(({ sheet }) => sheet),
    ).toEqual(['One', 'Two']);
  });

  test('is rejected if its uncompressed size is too large, or if it has a cell at a distant address', async () => {
    expect(await getPointsOrMessage(buildWorkbook({ Data: SHEET_ROWS }, ' '.repeat(50_000_001)))).toContain(
      'decompresses to over 50 MB',
    );
    expect(
      await getPointsOrMessage(
        buildWorkbook({ Data: SHEET_ROWS }, '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
      ),
    ).toContain('million cells');
  });
});

test('a dataset round-trips through CSV', async () => {
  await fc.assert(
    fc.property(
      setupArbitrary,
      fc.constantFrom(undefined, ['class', 'y'] as const, ['2023', 'a, "b"'] as const),
      async ({ dataset }, axes) => {
        expect(await importFile([...writeDatasetCsv({ ...dataset, axes })].join(''))).toMatchObject({
          dataset: { points: dataset.points },
        });
      },
    ),
  );
});

test('any text yields a valid dataset, an unresolved option or a rejection', async () => {
  const anyToken = fc.constantFrom(...'1 -1 0 2.5 1,5 1e3 a NA " # ( ) , , , ; \t \n \n \n | − 1/3'.split(' '), ' ');
  await fc.assert(
    fc.property(fc.array(anyToken, { maxLength: 40, size: 'max' }), async (tokens) => {
      const outcome = await importFile(`${tokens.join('')}\n1,2,1`);
      if ('dataset' in outcome) expect(datasetSchema.parse(outcome.dataset)).toEqual(outcome.dataset);
      else expect(outcome.message).toMatch(/^[A-Z].+\.$/s);
    }),
    { numRuns: 1500 },
  );
});
