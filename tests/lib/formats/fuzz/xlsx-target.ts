import {
  createDeflateBomb,
  createZipWithFalseSizes,
  type ZipParts,
  extractZipParts,
  createZip,
} from '#tests/support/zip-builders.ts';
import { buildWorkbook } from '#tests/support/workbook.ts';
import { mutateBytes, EDGE_CASE_NUMBERS, replaceRandomMatch } from './mutations.ts';
import { type Rng, createArray } from './rng.ts';
import type { FuzzTarget } from './fuzz-target.ts';
import { checkDataset, generateValidRows, injectEdgeCaseCell } from './text-target.ts';

const SHEET_PATH = 'xl/worksheets/sheet1.xml';
const WORKBOOK_PATH = 'xl/workbook.xml';
const RELATIONSHIPS_PATH = 'xl/_rels/workbook.xml.rels';

function buildWorkbookParts(rows: string[][], extraXml = ''): ZipParts {
  const cells = rows.map((row) => row.map((cell) => (/^[-.\d]/.test(cell) ? { stored: cell } : cell)));
  return extractZipParts(buildWorkbook({ Data: cells }, extraXml));
}

const generateValidParts = (rng: Rng, extraXml = '') => buildWorkbookParts(generateValidRows(rng), extraXml);

function buildEditedZip(parts: ZipParts, partPath: string, editXml: (xml: string) => string): Uint8Array {
  return createZip({ ...parts, [partPath]: editXml(parts[partPath] ?? '') });
}

const EDGE_CASE_ATTRIBUTES = [
  ...['A0', 'a1', '1A', 'XFD1', 'ZZZZZZZ1', 'A1048576', 'A99999999999', '&#65;1', 's', 'b', 'd', 'e', 'str'],
  ...['__proto__', '/', '>', '<', ...EDGE_CASE_NUMBERS],
];

/** Equivalent ways to write a cell address attribute, as accepted by XML or by a lenient parser. */
const ADDRESS_FORMATTERS: ((address: string) => string)[] = [
  (address) => ` r="${address}"`,
  (address) => ` r='${address}'`,
  (address) => `\nr="${address}"`,
  (address) => ` x:r="${address}"`,
  (address) => ` r="${address.toLowerCase()}"`,
  (address) => ` r="${address.replace('9', '&#57;')}"`,
  (address) => ` r="${address.replace(/\d+/, (rowNumber) => Number(rowNumber).toExponential())}"`,
  (address) => ` s=">" r="${address}" x="/>"`,
];

function generateDistantCellXml(rng: Rng): string {
  const rowNumber = rng.pickElement([90_000, 900_000, 9_000_000_000]);
  const formatAddress = rng.pickElement(ADDRESS_FORMATTERS);
  const cellAttribute = formatAddress(`${rng.pickElement(['XFD', 'ZZZZZZZ'])}${rowNumber}`);
  return rng.pickElement([
    `<row${formatAddress(String(rowNumber))}><c${cellAttribute}><v>1</v></c></row>`,
    `<x:row><x:c${cellAttribute}><v>1</v></x:c></x:row>`,
    `<row><c${formatAddress('A9000000000')}/></row>`,
    `<row${formatAddress('9000000000')}/>`,
  ]);
}

export const xlsxTarget: FuzzTarget = {
  checkInput: checkDataset,
  smallGenerators: {
    bytes: (rng) => Buffer.concat([Buffer.from('PK\x03\x04'), rng.nextBytes(rng.nextInt(300))]),
    'mutated-zip': (rng) => mutateBytes(rng, createZip(generateValidParts(rng))),
    'mutated-xml': (rng) =>
      buildEditedZip(
        generateValidParts(rng),
        rng.pickElement([SHEET_PATH, SHEET_PATH, WORKBOOK_PATH, RELATIONSHIPS_PATH]),
        (xml) => mutateBytes(rng, xml).toString(),
      ),
    'edge-case-cell': (rng) => createZip(buildWorkbookParts(injectEdgeCaseCell(rng, generateValidRows(rng)))),
    'edge-case-attribute': (rng) =>
      buildEditedZip(
        generateValidParts(rng),
        rng.pickElement([SHEET_PATH, SHEET_PATH, WORKBOOK_PATH, RELATIONSHIPS_PATH]),
        (xml) => replaceRandomMatch(rng, xml, /(?<==")[^"]*/g, rng.pickElement(EDGE_CASE_ATTRIBUTES)),
      ),
    'distant-cell': (rng) => createZip(generateValidParts(rng, generateDistantCellXml(rng))),
  },
  largeGenerators: {
    'exceeds-declared-size': (rng) =>
      createZipWithFalseSizes(createDeflateBomb(rng.nextIntNear(11_000_000)), 'deflated', 20),
    'overlapping-entries': (rng) =>
      createZipWithFalseSizes(Buffer.alloc(rng.nextIntNear(1_000_000), 32), 'stored', 20_000),
    'distant-cell-in-another-directory': (rng) => {
      const { [SHEET_PATH]: sheet = '', ...parts } = generateValidParts(
        rng,
        '<row r="99999"><c r="XFD99999"><v>1</v></c></row>',
      );
      return buildEditedZip({ ...parts, 'xl/data.xml': sheet }, RELATIONSHIPS_PATH, (xml) =>
        xml.replace('worksheets/sheet1', 'data'),
      );
    },
    'unnumbered-rows': (rng) =>
      createZip(
        generateValidParts(
          rng,
          `<row r="20"><c r="XFD20"><v>1</v></c></row>${'<row/>'.repeat(rng.nextIntNear(90_000))}`,
        ),
      ),
    'unclosed-tag': (rng) => createZip(generateValidParts(rng, `<c${' r="A1"'.repeat(rng.nextIntNear(200_000))}`)),
    'oversized-text': (rng) =>
      createZip(generateValidParts(rng, rng.pickElement(['', '<!--']) + 'x'.repeat(rng.nextIntNear(20_000_000)))),
    'deep-xml': (rng) => createZip(generateValidParts(rng, '<a>'.repeat(rng.nextIntNear(200_000)))),
    'repeated-sheet-reference': (rng) =>
      buildEditedZip(generateValidParts(rng, '<row r="2000"><c r="BXA2000"><v>1</v></c></row>'), WORKBOOK_PATH, (xml) =>
        xml.replace(/<sheet .*?>/, (sheet) => sheet.repeat(rng.nextIntNear(500))),
      ),
    'many-sheets': (rng) => {
      const sheetIds = createArray(rng.nextIntNear(20_000), String);
      const repeatTagPerSheet = (xml: string, tagPattern: RegExp) =>
        xml.replace(tagPattern, (tagXml) =>
          sheetIds.map((sheetId) => tagXml.replaceAll(/(?<=r|sheet)1/g, sheetId)).join(''),
        );
      const parts = generateValidParts(rng);
      return buildEditedZip(
        { ...parts, [WORKBOOK_PATH]: repeatTagPerSheet(parts[WORKBOOK_PATH] ?? '', /<sheet .*?>/) },
        RELATIONSHIPS_PATH,
        (xml) => repeatTagPerSheet(xml, /<Relationship .*?>/),
      );
    },
    'repeated-shared-string': (rng) => {
      const rows = createArray(5000, (index) => `<row><c r="C${20 + index}" t="s"><v>0</v></c></row>`);
      const sharedStringsXml = `<sst><si><t>${'é\u200b'.repeat(rng.nextIntNear(40_000))}</t></si></sst>`;
      return createZip({
        ...generateValidParts(rng, rows.join('')),
        'xl/sharedStrings.xml': sharedStringsXml,
      });
    },
  },
};
