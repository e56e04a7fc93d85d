// Parses a file's bytes, or pasted text, into tables.
import { isRejection, type Rejection, createRejection } from '../../rejection.ts';
import { decodeText } from '../text/text-decoder.ts';
import { DEFAULT_CUSTOM_NAME } from '../../perceptron/dataset-names.ts';
import { type Grid, MAX_LINES, TOO_MANY_LINES_REJECTION } from './grid.ts';
import { type Table, extractTable } from './table.ts';
import { parseTextGrid } from './text-grid.ts';

export const MAX_FILE_BYTES = 12_000_000;

/** Has more than one table only for a workbook with data on several sheets. */
export type NonEmptyTables = [Table, ...Table[]];

const FILE_TOO_LARGE_REJECTION = createRejection(
  'bad-file',
  `A file can be up to ${MAX_FILE_BYTES / 1e6} MB. Keep only the rows and columns that you need.`,
);
const UNSUPPORTED_FORMAT_REJECTION = createRejection(
  'bad-file',
  'This is neither text nor an xlsx workbook. Save it as CSV or xlsx.',
);

export async function parseTableFile(bytes: Uint8Array): Promise<NonEmptyTables | Rejection> {
  if (bytes.length > MAX_FILE_BYTES) return FILE_TOO_LARGE_REJECTION;
  if (bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] ?? 0) < 9) {
    const grids = await (await import('./workbook-grids.ts')).parseWorkbookGrids(bytes);
    return isRejection(grids) ? grids : extractTables(grids);
  }
  if (hasTooManyLines(bytes, 0x0a) || hasTooManyLines(bytes, 0x0d)) return TOO_MANY_LINES_REJECTION;
  const text = decodeText(bytes);
  return isRejection(text) ? UNSUPPORTED_FORMAT_REJECTION : parseTableText(text);
}

function hasTooManyLines(bytes: Uint8Array, lineEndByte: number): boolean {
  let offset = -1;
  for (let lineCount = 0; lineCount <= MAX_LINES; lineCount++)
    if ((offset = bytes.indexOf(lineEndByte, offset + 1)) < 0) return false;
  return true;
}

export function parseTableText(text: string): NonEmptyTables | Rejection {
  if (text.length > MAX_FILE_BYTES) return FILE_TOO_LARGE_REJECTION;
  if (text.includes('\0')) return UNSUPPORTED_FORMAT_REJECTION;
  const grid = parseTextGrid(text);
  return isRejection(grid) ? grid : extractTables([grid]);
}

function extractTables(grids: Grid[]): NonEmptyTables | Rejection {
  const results = grids.filter(({ rows }) => rows.length > 0).map(extractTable);
  const [firstTable, ...otherTables] = results.filter((table): table is Table => !isRejection(table));
  return firstTable
    ? [firstTable, ...otherTables]
    : (results.find(isRejection) ?? createRejection('bad-file', 'There is no data in it.'));
}

/** Returns the base name of `path` without its extension: `iris` for `data/iris.csv`. */
export function deriveDatasetName(path: string): string {
  return (
    path
      .replace(/^.*[/\\]/, '')
      .replace(/(?<=.)\.\w{1,5}$/, '')
      .trim() || DEFAULT_CUSTOM_NAME
  );
}
