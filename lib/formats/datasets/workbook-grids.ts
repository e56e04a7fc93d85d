import { strFromU8, strToU8, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { type Rejection, createRejection } from '../../rejection.ts';
import { type Grid, createGridRows, MAX_LINES, TOO_MANY_LINES_REJECTION } from './grid.ts';
import { hasOnlyShortTokens, findStartTags, measureSheet } from './sheet-dimensions.ts';
import { extractZipFiles } from './zip-reader.ts';

/**
 * Excludes external links, which hold cached cells of other workbooks in the same markup as sheets, and are never read.
 */
const PART_NAME_PATTERN = /^xl\/(?!externalLinks\/).*\.(xml|rels)$/;

const MAX_UNCOMPRESSED_BYTES = 50_000_000;
/**
 * The xlsx reader allocates every cell up to the last one in use, so one cell at a distant address would exhaust
 * memory.
 */
const MAX_CELLS = 5_000_000;
/** The xlsx reader takes time quadratic in the number of sheets. */
const MAX_SHEETS = 500;
/** Excel allows at most 65,490 styles of each of two types. */
const MAX_STYLES = 200_000;

const CORRUPT_WORKBOOK_REJECTION = createRejection(
  'bad-file',
  'This is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV.',
);
const WORKBOOK_TOO_LARGE_REJECTION = createRejection(
  'bad-file',
  `This workbook decompresses to over ${MAX_UNCOMPRESSED_BYTES / 1e6} MB. Save the one sheet as CSV.`,
);
const TOO_MANY_CELLS_REJECTION = createRejection(
  'bad-file',
  `This workbook spans over ${MAX_CELLS / 1e6} million cells. Copy the data into a new one.`,
);
const TOO_MANY_SHEETS_REJECTION = createRejection(
  'bad-file',
  `This workbook has over ${MAX_SHEETS} sheets. Save the one sheet as CSV.`,
);

/** Returns one grid for each sheet. */
export async function parseWorkbookGrids(bytes: Uint8Array): Promise<Grid[] | Rejection> {
  try {
    const parts = await extractZipFiles(bytes, PART_NAME_PATTERN, MAX_UNCOMPRESSED_BYTES);
    if (!parts) return WORKBOOK_TOO_LARGE_REJECTION;
    const limitRejection = checkPartLimits(parts.values());
    if (limitRejection) return limitRejection;

    for (const [name, part] of parts) parts.set(name, convertErrorCellsToText(part));
    // Zipped again without compression, because the xlsx reader would decompress in a worker, which the content
    // security policy forbids.
    const sheets = await readXlsxFile(zipSync(Object.fromEntries(parts), { level: 0 }), {
      parseNumber: formatStoredNumber,
    });
    // A chart sheet has no `data` array, despite the xlsx reader's type declarations.
    const dataSheets = sheets.filter(({ data }) => Array.isArray(data));
    return (
      checkParsedSheetLimits(dataSheets.map(({ data }) => data)) ??
      dataSheets.map(({ sheet, data }) => ({
        sheet,
        rows: createGridRows(data.map((cells) => cells.map((cell) => String(cell ?? '')))),
      }))
    );
  } catch {
    return CORRUPT_WORKBOOK_REJECTION;
  }
}

/** The xlsx reader returns an error cell as an empty cell, so a row of errors would not be reported as skipped. */
function convertErrorCellsToText(part: Uint8Array): Uint8Array {
  const xml = strFromU8(part);
  return xml.includes(' t="e"') ? strToU8(xml.replace(/ t="e"(?=[^<>]{0,200}>)/g, ' t="str"')) : part;
}

/** Checks all `parts`, because a workbook may store a sheet under any name. */
function checkPartLimits(parts: Iterable<Uint8Array>): Rejection | null {
  let [cellCount, maxRowCount, sheetCount, styleCount] = [0, 0, 0, 0];
  for (const part of parts) {
    const xml = strFromU8(part);
    if (!hasOnlyShortTokens(xml)) return CORRUPT_WORKBOOK_REJECTION;
    for (const [, elementName] of findStartTags(xml, 'sheet|xf')) {
      if (elementName === 'sheet' && ++sheetCount > MAX_SHEETS) return TOO_MANY_SHEETS_REJECTION;
      if (elementName === 'xf' && ++styleCount > MAX_STYLES) return CORRUPT_WORKBOOK_REJECTION;
    }
    const dimensions = measureSheet(xml);
    if (!dimensions) return CORRUPT_WORKBOOK_REJECTION;
    cellCount += Math.max(dimensions.rowCount * dimensions.columnCount, dimensions.totalRowCount);
    maxRowCount = Math.max(maxRowCount, dimensions.rowCount);
  }
  if (cellCount > MAX_CELLS) return TOO_MANY_CELLS_REJECTION;
  return maxRowCount > MAX_LINES ? TOO_MANY_LINES_REJECTION : null;
}

/**
 * A sheet or a shared string is stored once but can be referenced any number of times, so the limits are checked again
 * after parsing.
 */
function checkParsedSheetLimits(sheets: readonly (readonly unknown[])[][]): Rejection | null {
  let [cellCount, characterCount] = [0, 0];
  for (const rows of sheets) {
    for (const row of rows) {
      if ((cellCount += Math.max(row.length, 1)) > MAX_CELLS) return TOO_MANY_CELLS_REJECTION;
      for (const cell of row) if (typeof cell === 'string') characterCount += cell.length;
    }
  }
  return characterCount > MAX_UNCOMPRESSED_BYTES ? WORKBOOK_TOO_LARGE_REJECTION : null;
}

/**
 * Removes the floating-point error that a spreadsheet stores but does not display, as in 5.0999999999999996 for 5.1, or
 * in 0.1 + 0.2. A trailing 0 is appended to a number such as 1.234, so that its point is not parsed as a thousands
 * separator.
 */
function formatStoredNumber(storedText: string): string {
  const value = Number(storedText);
  const roundedValue = Number(value.toPrecision(9));
  const text = String(Math.abs(value - roundedValue) <= 1e-14 * Math.abs(value) ? roundedValue : value);
  return /^-?\d+\.\d{3}$/.test(text) ? `${text}0` : text;
}
