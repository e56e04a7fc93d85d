// Writes CSV that is safe from formula injection in Excel.
import { stringify } from 'csv-stringify/browser/esm/sync';

export type CsvCell = string | number;

/** Without this prefix, Excel decodes UTF-8 as a legacy encoding and corrupts accented characters. */
export const BYTE_ORDER_MARK = '\uFEFF';

export interface CsvDialect {
  delimiter?: string;
  /** If true, every cell is quoted. Otherwise only the cells that require it are. */
  quoted?: boolean;
}

/**
 * Returns one CRLF-terminated record. String cells are escaped so that a spreadsheet cannot evaluate them as formulas.
 */
export function formatCsvLine(cells: CsvCell[], { delimiter = ',', quoted = false }: CsvDialect = {}): string {
  // If `delimiter` is not Excel's list separator, Excel starts a new cell at its own separator, even inside quoted
  // text.
  const separatorBeforeFormula = delimiter === ',' ? /;(?=[\s"]*[=+\-@])/g : /[,;](?=[\s"]*[=+\-@])/g;
  const escapedCells = cells.map((cell) =>
    typeof cell === 'string' ? cell.replace(separatorBeforeFormula, "$&'") : cell,
  );
  return stringify([escapedCells], {
    delimiter,
    quoted,
    quoted_empty: quoted || undefined,
    // By default only the whole record delimiter is quoted, and not a lone CR or LF.
    quoted_match: /[\r\n]/,
    escape_formulas: true,
    record_delimiter: 'windows',
  });
}
