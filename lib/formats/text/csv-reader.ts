// Parses delimited text into rows of cells, each with its line number.
import { CsvError, type Options, parse } from '#csv-parse';

export interface CsvRow {
  /** The 1-based number of the line on which the row starts, or the row number in a workbook. */
  line: number;
  cells: string[];
}

export interface CsvParseResult {
  rows: CsvRow[];
  /** The line of the row at which a misplaced quotation mark stopped the parser. */
  errorLine: number | null;
}

/** Skips empty lines. Every line break in `text` must be `\n`. */
export function parseCsvRows(
  text: string,
  options: Pick<Options, 'delimiter' | 'relax_quotes' | 'to'>,
): CsvParseResult {
  const rows: CsvRow[] = [];
  // The parser reports the line on which a row ends, and the number of empty lines so far.
  let filledLineCount = 0;
  try {
    parse(text, {
      ...options,
      record_delimiter: '\n',
      relax_column_count: true,
      skip_empty_lines: true,
      on_record: (cells, { lines, empty_lines: emptyLineCount }) => {
        rows.push({ line: filledLineCount + emptyLineCount + 1, cells });
        filledLineCount = lines - emptyLineCount;
        // Only a record that is returned counts towards `to`.
        return cells;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return { rows, errorLine: filledLineCount + Number(error.empty_lines) + 1 };
  }
  return { rows, errorLine: null };
}

/** Returns the earliest of the `candidates` with the highest score. */
export function selectDelimiter<Delimiter>(
  candidates: Delimiter[],
  computeScore: (candidate: Delimiter) => number,
): Delimiter | ',' {
  const scores = candidates.map(computeScore);
  return candidates[scores.indexOf(Math.max(...scores))] ?? ',';
}
