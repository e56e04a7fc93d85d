// Tests of layouts other than a header followed by one point per line.
import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatSkippedRows } from '#lib/formats/datasets/skipped-rows.ts';
import type { ImportOptions } from '#lib/formats/datasets/import-options.ts';
import { setupArbitrary } from '#tests/support/setups.ts';
import { buildWorkbook } from '#tests/support/workbook.ts';
import { getPointsOrMessage, importFile } from '#tests/support/dataset-import.ts';

const FOUR_POINTS = '1,0,1 1,1,1 0,1,-1 -1,0,-1';

const readFixture = (name: string) => readFileSync(new URL(`../../../fixtures/imports/${name}`, import.meta.url));

async function summarizeImport(file: string | Uint8Array, importOptions: ImportOptions = {}) {
  const outcome = await importFile(file, importOptions);
  if (!('dataset' in outcome)) return outcome;
  const { dataset, skippedRows, notes } = outcome;
  return {
    ...dataset,
    points: dataset.points.join(' '),
    notes: [...notes, ...skippedRows.map(formatSkippedRows)],
  };
}

function defineImportTests(files: Record<string, string>) {
  test.each(Object.entries(files))('is imported with %s', async (_, file) => {
    expect(await getPointsOrMessage(file)).toBe(FOUR_POINTS);
  });
}

function defineRejectionTests(cases: [file: string, message: string][]) {
  test.each(cases)('rejects %j and reports the cause', async (file, message) => {
    expect(await summarizeImport(file)).toMatchObject({
      rejected: 'bad-file',
      message: expect.stringContaining(message) as string,
    });
  });
}

describe('ARFF', () => {
  const ARFF_HEADER = `@relation r\n@attribute 'leaf width' numeric\n@attribute b real\n@attribute kind {'no, small', yes}\n@data\n`;

  test('takes its headings from the attributes', async () => {
    expect(await summarizeImport(readFixture('attributes.arff'))).toMatchObject({
      points: FOUR_POINTS,
      axes: ['width', 'height'],
      notes: [],
    });
  });

  test('preserves quoted names, and reports an instance with a missing value', async () => {
    const file = `${ARFF_HEADER}1, 0, yes\n1,1,yes,{2} % heavy\n?,5,yes\n0 1 'no, small'\n-1,0,"no, small"`;
    expect(await summarizeImport(file)).toMatchObject({
      points: FOUR_POINTS,
      axes: ['leaf width', 'b'],
      classes: { positive: 'yes', negative: 'no, small' },
      notes: ['1 row skipped (missing value): line 8'],
    });
  });

  defineImportTests({
    'sparse instances': `${ARFF_HEADER}{0 1, 2 yes}\n{0 1,1 1,2 yes}\n{1 1}\n{0 -1}`,
    'the nominal attribute first':
      '@attribute c {1,2}\n@attribute p real\n@attribute q real\n@data\n2,1,0\n2,1,1\n1,0,1\n1,-1,0',
  });
  defineRejectionTests([
    [`${ARFF_HEADER}1,0,yes\n1,yes`, 'Line 7: “1,yes” does not match the 3 attributes'],
    [`${ARFF_HEADER}{3 1}`, 'Line 6: “{3 1}” does not match'],
  ]);
});

describe('LIBSVM', () => {
  test('reads an omitted index as 0', async () => {
    expect(await getPointsOrMessage(readFixture('sparse.libsvm'))).toBe(FOUR_POINTS);
    expect(await getPointsOrMessage('1 1:2\n-1\n-1 2:3')).toBe('2,0,1 0,0,-1 0,3,-1');
  });

  test('requires a feature selection if there are more than two features', async () => {
    const file = '2 1:1 3:7\n4 2:1 3:8';
    expect(await summarizeImport(file)).toHaveProperty('unresolvedOption', 'features');
    expect(await getPointsOrMessage(file, { features: [0, 2] })).toBe('1,7,-1 0,8,1');
  });

  defineImportTests({
    'indexes from 0': '# Column indices are zero-based\n1 0:1\n1 0:1 1:1\n0 1:1\n0 0:-1',
    'every index, queries and comments':
      '1 qid:1 1:1 2:0 # a\n1 qid:1 1:1 2:1 \r\n-1 qid:2 1:0 2:1\n-1\tqid:2\t1:-1\t2:0',
  });
  defineRejectionTests([
    ['1 1:1\n1 1:2 1:3', 'Line 2: “1:3” is not valid LIBSVM'],
    ['1 1:1 2:1\n1 1:2 2\n1 1:4', 'Line 2: “2” is not valid LIBSVM'],
    ['1 1:1\n1 1:2\n1:5 2:3', 'Line 3 starts with “1:5”'],
    ['1 1:1\n-1 1:2\n1 1:x', 'Line 3, column 1 (x1): “x” is not a number'],
    ['1 1:1 99999999999999:1', 'over 2000 columns'],
  ]);
});

test.each([
  ['ARFF', `${'@attribute a real\n'.repeat(1999)}@data\n${'{}\n'.repeat(7000)}`],
  ['LIBSVM', '1 1999:1\n'.repeat(7000)],
])('rejects sparse %s before expanding it beyond the cell limit', async (_, file) => {
  expect(await getPointsOrMessage(file)).toContain('over 12 million cells');
});

describe('array literals in code', () => {
  test('imports a matrix with one point per column, and adds a note', async () => {
    expect(await summarizeImport(readFixture('point-per-column.m'))).toMatchObject({
      points: FOUR_POINTS,
      notes: ['Each column of P is one point.'],
    });
  });

  test('reports the assignments that are not data, and the line of a missing value', async () => {
    const file = 'w = [0 0 0];\neta = 1;\nP = [1 1 0 -1 5\n0 1 1 0 NaN];\nT = [1 1 -1 -1 1];';
    expect(await summarizeImport(file)).toMatchObject({
      points: FOUR_POINTS,
      notes: [
        'Each column of P is one point.',
        '2 rows skipped (not part of the table): lines 1–2',
        '1 row skipped (missing value): line 4',
      ],
    });
  });

  defineImportTests({
    'one line of MATLAB, labels first': "t = [1;1;0;0]; X = [1 0; 1 1; 0 1; -1 0]'; % AND",
    'continuations and comments': 'P = [1 1 ... x1\n 0 -1 % first\n 0 1 1 0];\nT = [1 1 -1 -1];',
    NumPy:
      'import numpy as np\nX = np.array([[1, 0], [1, 1],\n  [0, 1], [-1, 0]], dtype=float)\ny = np.array([1, 1,\n  -1, -1])',
    'lists of tuples and strings': `pts = [(1, 0), (1, 1), (0, 1), (-1, 0)]\nkinds = ['a dog', 'a dog', "a cat", "a cat"]`,
    'a vector for each column in R': 'h <- c(1, 1, 0, -1)\nv <- c(0, 1, 1, 0)\nok <- c(TRUE, TRUE, FALSE, FALSE)',
    'x and y as features': 'x = [1 1 0 -1]\ny = [0 1 1 0]\nc = [1 1 0 0]',
    'one matrix and the starting weights': 'D = [1 0 1\n1 1 1\n0 1 -1\n-1 0 -1];\nw0 = [0 0 0];',
    'pairs of a point and a label': 'data = [([1, 0], 1), ([1, 1], 1), ([0, 1], -1), ([-1, 0], -1)]',
    'a vector for each point': 'p1 = [1 0 1]\np2 = [1 1 1]\np3 = [0 1 -1]\np4 = [-1 0 -1]',
  });
  defineRejectionTests([
    ['P = [1 2; 3 4]\nT = [1 -1]', 'Line 1: P is 2 × 2, so its points could be its rows or its columns'],
    ['P = [1 1 0 -1; 0 1 1 0]\nT = [1 1 -1]', 'Line 2: T has 3 labels, but P on line 1 is 2 × 4'],
    ['P = [1 1 0 -1\n0 1 1]\nT = [1 1 -1 -1]', 'Line 2: a row of P has 3 values'],
    ['P = [1 1 0 -1\n0 1 l 0]\nT = [1 1 -1 -1]', 'Line 2, column 2 (x2): “l” is not a number'],
    ['P = [1 1 0 -1; 0 1 1 0] / 10\nT = [1 1 -1 -1]', 'Line 1: P is computed by an expression'],
    ['P = [1 1 0 -1; 0 1 1 0]\nT = [ones(1,2) -1 -1]', 'Line 2: T is computed by an expression'],
    ['A = [1 0; 1 1; 2 2]\nB = [0 1; -1 0; 3 3]', 'no vector of labels'],
  ]);

  test('yields the same points from rows as from columns', async () => {
    await fc.assert(
      fc.asyncProperty(setupArbitrary, async ({ dataset: { points } }) => {
        fc.pre(points.length > 2);
        const [x1, x2, y] = [0, 1, 2].map((axis) => points.map((point) => point[axis]).join(' '));
        for (const matrix of [`${x1}; ${x2}`, points.map((point) => `${point[0]}, ${point[1]}`).join('\n')])
          expect(await getPointsOrMessage(`X = [${matrix}];\ny = [${y}];`)).toBe(points.join(' '));
      }),
      { seed: 1958, numRuns: 50 },
    );
  });
});

describe('a table with notes beside it', () => {
  const FIXTURE = readFixture('notes-beside.csv');
  const convertToWorkbook = (csv: string) =>
    buildWorkbook({
      Data: csv
        .split('\n')
        .map((line) => line.split(',').map((cell) => (/^-?\d+$/.test(cell) ? Number(cell) : cell || null))),
    });

  test.each([
    ['CSV', FIXTURE],
    ['pasted cells', FIXTURE.toString().replaceAll(',', '\t')],
    ['xlsx', convertToWorkbook(FIXTURE.toString())],
  ])('is imported from %s, with or without explicit columns', async (_, file) => {
    for (const importOptions of [{}, { features: [0, 1], label: 2 } as const]) {
      expect(await summarizeImport(file, importOptions)).toMatchObject({
        points: FOUR_POINTS,
        notes: ['Skipped as notes beside the table: columns 5–6.'],
      });
    }
  });

  test.each([
    'x1,x2,y,,eta,1\n1,0,1,,w1,0\n1,1,1,,w2,0\n0,1,-1,,b,0\n-1,0,-1,,epochs,3',
    'x1,x2,y,w1,0\n1,0,1,w2,0\n1,1,1,b,0\n0,1,-1,,\n-1,0,-1,,',
    'x1,x2,y,,0,0\n1,0,1,,,\n1,1,1,,,\n0,1,-1,,,\n-1,0,-1,,,',
  ])('excludes its header from the data in %j', async (file) => {
    expect(await getPointsOrMessage(file, { features: [0, 1], label: 2 })).toBe(FOUR_POINTS);
  });

  defineImportTests({
    'the notes on the left': 'rate,1,,x1,x2,y\nb,0,,1,0,1\n,,,1,1,1\n,,,0,1,-1\n,,,-1,0,-1',
    'one isolated number': 'x1,x2,y\n1,0,1,,7\n1,1,1\n0,1,-1\n-1,0,-1',
    'an empty column before the label': 'a,b,,c,,rate\n1,0,,1,,2\n1,1,,1\n0,1,,-1\n-1,0,,-1',
  });

  test('requires a column selection if the adjacent block is a second table', async () => {
    const file = 'a,b,c,,p,q,r\n5,5,0,,1,0,1\n6,7,1,,1,1,1\n8,9,1,,0,1,-1\n3,2,0,,-1,0,-1\n4,4,0';
    expect(await summarizeImport(file)).toHaveProperty('unresolvedOption');
    expect(await getPointsOrMessage(file, { features: [4, 5], label: 6 })).toBe(FOUR_POINTS);
  });
});

describe('a spreadsheet’s error value', () => {
  const FIXTURE = readFixture('error-cell.csv').toString();
  const EXPECTED = { points: FOUR_POINTS, notes: ['1 row skipped (missing value): line 4'] };

  test.each(['#DIV/0!', '#NAME?', '#N/A', '#NV', '#¡VALOR!', '#ДЕЛ/0!', '#Н/Д', 'Err:502'])(
    '%s is a missing value, as a feature or as a label',
    async (errorValue) => {
      for (const row of [
        `${errorValue},2,1`,
        `2,${errorValue},1`,
        `2,2,${errorValue}`,
        `${errorValue},${errorValue},${errorValue}`,
      ]) {
        const file = `\uFEFF${FIXTURE.replace('#DIV/0!,2,1', row)}`;
        for (const separator of [',', '\t', ' '])
          expect(await summarizeImport(file.replaceAll(',', separator))).toMatchObject(EXPECTED);
      }
    },
  );

  test('is reported as skipped in a workbook, even if every cell of its row is an error', async () => {
    const cells = ['A', 'B', 'C'].map((column) => `<c r="${column}3" t="e"><v>#REF!</v></c>`);
    const rows = [
      [1, 0, 1],
      [0, 1, -1],
    ];
    expect(await summarizeImport(buildWorkbook({ Data: rows }, `<row r="3">${cells.join('')}</row>`))).toMatchObject({
      points: '1,0,1 0,1,-1',
      notes: ['1 row skipped (missing value): line 3'],
    });
  });
});

describe('a table with its classes side by side', () => {
  test('is imported in class order, with a note', async () => {
    expect(await summarizeImport(readFixture('classes-side-by-side.csv'))).toMatchObject({
      points: FOUR_POINTS,
      notes: [expect.stringContaining('side by side')],
    });
  });

  test('may have classes of different sizes', async () => {
    const file = 'cat,,dog\nh,w,h,w\n1,2,3,4\n,,5,6';
    for (const separator of [',', '\t'])
      expect(await getPointsOrMessage(file.replaceAll(',', separator))).toBe('1,2,-1 3,4,1 5,6,1');
    expect(await getPointsOrMessage(file.replaceAll(',', ' '))).toContain('Line 4 does not fill every column');
  });

  test.each([
    'A,,B\nx1,x2,x1\n1,0,0\n1,1,-1',
    'Positive,,Negative,\n1,0,0,1\n1,1,-1,0',
    'A,,B\nx,y,x,y,who\n1,0,0,1,Al\n2,1,3,0,Bo\n3,5,7,9,Cy',
  ])('is reported as the cause if the groups are irregular, as in %j', async (file) => {
    expect(await getPointsOrMessage(file)).toContain('If the classes are side by side');
  });

  defineImportTests({
    'a title, a gap, and numbers for class names': 'Week 3\n+1,,,-1\nx,y,,x,y\n1,0,,0,1\n1,1,,-1,0',
    spaces: 'yes no\nx y x y\n1 0 0 1\n1 1 -1 0',
    tabs: readFixture('classes-side-by-side.csv').toString().replaceAll(',', '\t'),
    'each name over both columns': 'yes;yes;no;no\nx1;x2;x1;x2\n1;0;0;1\n1;1;-1;0',
  });
  defineRejectionTests([
    ['x1,x2,x1,x2\n1,0,0,1\n1,1,-1,0', 'Line 1 repeats the headings “x1, x2”, as if the classes were side by side'],
    ['A,,B\nx1,x2,x1,x2\n1,0,0,1\n1,1,-1,O\n2,2,3,3', 'Line 4, column 4 (x2): “O” is not a number'],
  ]);
});

describe('a column with the sequence 1, 2, 3', () => {
  const FIXTURE = readFixture('counting-feature.csv').toString();

  test('may be a feature if it has a heading', async () => {
    expect(await summarizeImport(FIXTURE)).toHaveProperty('unresolvedOption', 'features');
    expect(await getPointsOrMessage(FIXTURE, { features: [1, 2] })).toBe(FOUR_POINTS);
    expect(await getPointsOrMessage(FIXTURE, { features: [0, 1] })).toBe('1,1,1 2,1,1 3,0,-1 4,-1,-1');
  });

  test.each(['i', 'No.', 'Sample', 'student_id', ''])('is an index under the heading %j', async (heading) => {
    expect(await getPointsOrMessage(FIXTURE.replace('week', heading))).toBe(FOUR_POINTS);
  });

  test('is an index beside x1 and x2', async () => {
    expect(await getPointsOrMessage(FIXTURE.replace('week,hours,score', 't,x1,x2'))).toBe(FOUR_POINTS);
  });
});

test('a dense numeric column with the heading Note may be a feature', async () => {
  expect(await summarizeImport('Stunden;Alter;Note;ok\n5;20;1;ja\n2;21;4;nein\n3;25;5;nein')).toHaveProperty(
    'unresolvedOption',
    'features',
  );
});

describe('a table of seven measurements with no header', () => {
  const createFile = (rowCount: number, getLabel: (index: number) => string) =>
    Array.from({ length: rowCount }, (_, index) => {
      const measurements = [2, 3, 4, 5, 6, 7, 8].map((integerPart) => `${integerPart}.${index + 1}1`);
      return `${measurements.join('\t')}\t${getLabel(index)}`;
    }).join('\n');

  test.each([9, 210])('uses the only column of classes in %i rows as the label', async (rowCount) => {
    const file = createFile(rowCount, (index) => String((index % 3) + 1));
    expect(await summarizeImport(file)).toHaveProperty('unresolvedOption', 'features');
    expect(await summarizeImport(file, { features: [0, 1] })).toHaveProperty('unresolvedOption', 'classes');
    expect(await getPointsOrMessage(file, { features: [0, 1], positive: '1', negative: '3' })).toMatch(
      /^2\.11,3\.11,1 2\.31,3\.31,-1 /,
    );
  });

  test('reports that no column can be the label', async () => {
    expect(await getPointsOrMessage(createFile(50, () => ''))).toContain('No column looks like a label');
  });
});

test('rejects code with over a million values', async () => {
  expect(await getPointsOrMessage(`X = [${`${'1 '.repeat(40_000)}\n`.repeat(26)}]`)).toContain('over 1 million values');
});

test('suggests transposing a table of three rows whose last row holds labels', async () => {
  expect(await getPointsOrMessage('1,1,0,-1\n0,1,1,0\n1,1,-1,-1')).toContain('transpose');
});
