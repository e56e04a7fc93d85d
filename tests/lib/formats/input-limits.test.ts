// Tests the parsers' results for files that are designed to be expensive to parse. The fuzz tests check the time and
// memory limits.
import { deflateRawSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { type Gradebook, readGradebook } from '#lib/formats/gradebooks/gradebook.ts';
import { inflateWithLimit } from '#lib/formats/inflate.ts';
import { decodeShareFragment } from '#lib/formats/share-link.ts';
import { decodePlanText, parsePlanFile } from '#lib/formats/plan-file.ts';
import { MAX_MESSAGE_BYTES } from '#lib/message-limit.ts';
import { createCanvasExport } from '#tests/support/gradebook-exports.ts';
import { createTestSetup } from '#tests/support/setups.ts';
import { buildWorkbook } from '#tests/support/workbook.ts';
import {
  createDeflateBomb,
  createZipWithFalseSizes,
  type ZipParts,
  extractZipParts,
  createZip64,
  createZip,
} from '#tests/support/zip-builders.ts';
import { matchIds } from '#tests/support/gradebook-fill.ts';
import { getPointsOrMessage } from '#tests/support/dataset-import.ts';

const VALID_CSV = '1,2,1\n3,4,-1\n5,7,1\n';
const EXPECTED_POINTS = '1,2,1 3,4,-1 5,7,1';

const createMessageMatcher = (expectedText: string) => ({
  message: expect.stringContaining(expectedText) as string,
});

describe('text', () => {
  const wideRow = `${'1,'.repeat(1999)}1\n`;

  test.each([
    ['a very long number', `${VALID_CSV}${'7'.repeat(99_000)},1,1`, 'Line 4, column 1: “7777'],
    [
      'a number followed by long whitespace and a letter',
      `${VALID_CSV}1${'\u00a0'.repeat(600)}x,1,1`,
      'is not a number',
    ],
    ['a header far wider than its rows', `${'a,b,'.repeat(1001)}\n${VALID_CSV}`, 'over 2000 columns'],
    ['many short rows among wide ones', wideRow + wideRow + '1\n'.repeat(6000) + wideRow, 'over 12 million cells'],
    ['a matrix of too many rows', `[1 2 1]\n${`${';'.repeat(60_000)}\n`.repeat(2)}`, '100,000 lines'],
  ])('with %s is rejected', async (_, file, expectedMessage) => {
    expect(await getPointsOrMessage(file)).toContain(expectedMessage);
  });

  test.each([
    ['a long line of ampersands', `${VALID_CSV}1${'&'.repeat(99_000)}`],
    ['a long horizontal rule', VALID_CSV.replace('\n', `\n${'-'.repeat(99_000)}\n`)],
    ['many totals', VALID_CSV + 'Total\n'.repeat(60_000)],
  ])('with %s is imported', async (_, file) => {
    expect(await getPointsOrMessage(file)).toBe(EXPECTED_POINTS);
  });
});

describe('a workbook', () => {
  const SHEET_PART_NAME = 'xl/worksheets/sheet1.xml';
  const rows = VALID_CSV.split('\n', 3).map((line) => line.split(',').map(Number));
  const createWorkbookParts = (extraXml = '') => extractZipParts(buildWorkbook({ Data: rows }, extraXml));
  const createZipWithReplacement = (parts: ZipParts, pattern: RegExp, getReplacement: (match: string) => string) =>
    createZip(
      Object.fromEntries(
        Object.entries(parts).map(([name, xml]) => [
          name.replace(pattern, getReplacement),
          xml.replace(pattern, getReplacement),
        ]),
      ),
    );

  test.each([
    ['in single quotes', `<row r='99999'><c r='XFD99999'><v>1</v></c></row>`, 'million cells'],
    ['under a prefix', '<x:row><x:c\nx:r="XFD99999"><v>1</v></x:c></x:row>', 'million cells'],
    ['on an empty row', '<row r="9000000000"/>', 'million cells'],
    ['on an empty cell', '<row><c r="A9000000000"/></row>', 'million cells'],
    ['by counting rows', `<row r="9"><c r="XFD9"><v>1</v></c></row>${'<row/>'.repeat(999)}`, 'million cells'],
    ['with an exponent', '<row r="9e9"></row>', 'damaged'],
    ['with an entity', '<row r="&#57;000000000"></row>', 'damaged'],
    ['as a second address attribute', '<row r="9" x:r="9000000000"></row>', 'damaged'],
  ])('is rejected for a distant cell address written %s', async (_, extraXml, expectedMessage) => {
    expect(await getPointsOrMessage(createZip(createWorkbookParts(extraXml)))).toContain(expectedMessage);
  });

  test('is rejected for a distant cell, whatever the name of the sheet’s part', async () => {
    const parts = createWorkbookParts('<row r="99999"><c r="XFD99999"><v>1</v></c></row>');
    expect(await getPointsOrMessage(createZipWithReplacement(parts, /worksheets\/sheet1/, () => 'data'))).toContain(
      'million cells',
    );
  });

  test('is imported with formatting at a distant address, links to other workbooks, or Zip64 sizes', async () => {
    const parts = createWorkbookParts('<row r="9"><c r="XFD9" s="1"/></row><row r="1048576" ht="9"/>');
    const externalLinkXml = '<sheetData sheetId="0"><row r="999999"></row></sheetData>'.repeat(2);
    expect(
      await getPointsOrMessage(createZip({ ...parts, 'xl/externalLinks/externalLink1.xml': externalLinkXml })),
    ).toBe(EXPECTED_POINTS);
    expect(await getPointsOrMessage(createZip64(createWorkbookParts()))).toBe(EXPECTED_POINTS);
  });

  test.each([
    ['text', '', ''],
    ['comment', '<!--', '-->'],
    ['attribute', '<a b="', '"/>'],
  ])('is imported with a long %s, and rejected with one over the token length limit', async (_, prefix, suffix) => {
    const importPaddedWorkbook = (length: number) =>
      getPointsOrMessage(createZip(createWorkbookParts(prefix + '>'.repeat(length) + suffix)));
    expect(await importPaddedWorkbook(40_000)).toBe(EXPECTED_POINTS);
    expect(await importPaddedWorkbook(500_000)).toContain('damaged');
  });

  test('is imported with any number of unrelated parts, and rejected with thousands of XML parts', async () => {
    const createEmptyParts = (extension: string) =>
      Object.fromEntries(Array.from({ length: 5100 }, (_, index) => [`xl/more/${index}.${extension}`, '']));
    expect(
      await getPointsOrMessage(
        createZip({ ...createEmptyParts('png'), '/docProps/app.xml': '', ...createWorkbookParts() }),
      ),
    ).toBe(EXPECTED_POINTS);
    expect(await getPointsOrMessage(createZip({ ...createEmptyParts('xml'), ...createWorkbookParts() }))).toContain(
      'damaged',
    );
  });

  test('is imported with a chart sheet', async () => {
    const parts = createWorkbookParts();
    const workbookXml = parts['xl/workbook.xml']!.replace('<sheets>', '<sheets><sheet name="Chart" r:id="chart"/>');
    expect(await getPointsOrMessage(createZip({ ...parts, 'xl/workbook.xml': workbookXml }))).toBe(EXPECTED_POINTS);
  });

  test('is rejected if its uncompressed size exceeds the limit or its declared size', async () => {
    const oversizedZip = createZip({ ...createWorkbookParts(), 'xl/styles.xml': ' '.repeat(50_000_001) });
    expect(await getPointsOrMessage(oversizedZip)).toContain('over 50 MB');
    expect(await getPointsOrMessage(createZipWithFalseSizes(createDeflateBomb(100_000), 'deflated', 1))).toContain(
      'damaged',
    );
    expect(await getPointsOrMessage(createZipWithFalseSizes(Buffer.alloc(100_000), 'stored', 100))).toContain(
      'damaged',
    );
  });

  test('counts every reference to a sheet or a shared string towards the limits', async () => {
    const parts = createWorkbookParts('<row r="1000"><c r="ALL1000"><v>1</v></c></row>');
    const createZipWithRepeatedSheet = (repeatCount: number) =>
      createZipWithReplacement(parts, /<sheet .*?>/, (sheet) => sheet.repeat(repeatCount));
    expect(await getPointsOrMessage(createZipWithRepeatedSheet(6))).toContain('million cells');
    expect(await getPointsOrMessage(createZipWithRepeatedSheet(501))).toContain('over 500 sheets');

    const sharedStringRows = Array.from({ length: 2000 }, (_, i) => `<row><c r="A${9 + i}" t="s"><v>0</v></c></row>`);
    const sharedStringsXml = `<sst><si><t>${'x'.repeat(30_000)}</t></si></sst>`;
    expect(
      await getPointsOrMessage(
        createZip({
          ...createWorkbookParts(sharedStringRows.join('')),
          'xl/sharedStrings.xml': sharedStringsXml,
        }),
      ),
    ).toContain('over 50 MB');
  });

  test('is rejected with more styles than a spreadsheet allows, or with two sheetData elements', async () => {
    expect(
      await getPointsOrMessage(createZip({ ...createWorkbookParts(), 'xl/styles.xml': '<xf/>'.repeat(200_001) })),
    ).toContain('damaged');
    expect(
      await getPointsOrMessage(createZip({ ...createWorkbookParts(), [SHEET_PART_NAME]: '<sheetData/>'.repeat(2) })),
    ).toContain('damaged');
  });
});

test('inflates a stream up to maxBytes, and returns null beyond it', () => {
  const bytes = Uint8Array.from({ length: 900_000 }, (_, index) => (index * index) % 65_521);
  const compressedBytes = deflateRawSync(bytes);
  expect(Buffer.from(inflateWithLimit(compressedBytes, bytes.length) ?? []).equals(bytes)).toBe(true);
  expect(inflateWithLimit(compressedBytes, bytes.length - 1)).toBeNull();
  expect(inflateWithLimit(createDeflateBomb(10_000_000), 1000)).toBeNull();
});

test('rejects a link that inflates to over MAX_MESSAGE_BYTES, even if it starts with a valid setup', () => {
  const setup = createTestSetup([['1', '2', 1]]);
  const readPaddedFragment = (length: number) =>
    decodeShareFragment(`#setup=1.${deflateRawSync(JSON.stringify(setup).padEnd(length)).toString('base64url')}`);
  expect(readPaddedFragment(MAX_MESSAGE_BYTES)).toEqual(setup);
  expect(readPaddedFragment(MAX_MESSAGE_BYTES + 1)).toMatchObject(createMessageMatcher('damaged'));
});

describe('a plan', () => {
  const serializePlan = (stops: unknown[]) =>
    JSON.stringify({ format: 'perceptron-live-plan', version: 1, title: '', stops });

  test('with an error in every point is rejected with the first error', () => {
    const validStop = { scene: 'run', setup: createTestSetup([['1', '2', 1]]) };
    const invalidStop = {
      ...validStop,
      setup: { ...validStop.setup, dataset: { name: 'x', points: Array(10_000).fill([0, 0, 0]) } },
    };
    expect(parsePlanFile(serializePlan([validStop, ...Array<unknown>(99).fill(invalidStop)]))).toMatchObject(
      createMessageMatcher('Stop 2, setup.dataset.points.0.0:'),
    );
  });

  test('in an encoding that browsers do not support is rejected', () => {
    const utf32 = Buffer.from(serializePlan([]).replace(/./g, '$&\0\0\0'));
    expect(parsePlanFile(decodePlanText(utf32))).toMatchObject(createMessageMatcher('not a saved plan'));
  });
});

describe('a gradebook', () => {
  test.each([
    ['rows', `Student,ID\n${'a,1\n'.repeat(50_000)}`],
    ['columns', `Student,ID${',x'.repeat(10_000)}\na,1`],
    ['rows times columns', `Student,ID${',x'.repeat(9000)}\n${'a,1\n'.repeat(1200)}`],
  ])('is rejected for too many %s', (_, file) => {
    expect(readGradebook(Buffer.from(file))).toMatchObject(createMessageMatcher('too many rows or columns'));
  });

  test('with an oversized ID still matches the other IDs', () => {
    const gradebook = readGradebook(Buffer.from(createCanvasExport([`${'0'.repeat(400_000)}x`, '70001'])));
    expect(matchIds(gradebook as Gradebook, ['70001'])).toEqual([1]);
  });
});
