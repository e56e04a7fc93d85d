// Splits text into cells, using the separator whose result scores highest as a numeric table.
import { type Rejection, createRejection } from '../../rejection.ts';
import { type CsvParseResult, parseCsvRows, selectDelimiter } from '../text/csv-reader.ts';
import { parseArff } from './arff.ts';
import { isNumericCell, hasTwoNumbers } from './cell-values.ts';
import { findGroupedHeader } from './class-groups.ts';
import { parseCodeArrays } from './code-arrays.ts';
import {
  type Grid,
  createGridRows,
  normalizeRows,
  type GridRow,
  MAX_COLUMNS,
  MAX_LINES,
  TOO_MANY_LINES_REJECTION,
  findMostCommonWidth,
} from './grid.ts';
import { parseLibsvm } from './libsvm.ts';
import { stripMarkup } from './markup.ts';

/** Each is a separator, or a pattern that matches one cell. On equal scores, the earlier one is chosen. */
const SPLITTERS: (string | RegExp)[] = [
  '\t',
  ';',
  '|',
  ',',
  // Space-aligned columns, whose headings may contain single spaces.
  /"[^"]*"|\S+(?: (?!")\S+)*/g,
  /"[^"]*"|(?:[+\-−–] (?=\d))?\S+/g,
  ':',
];
/** Matches the cells of tuple notation, such as `(1, 0), +1`. */
const TUPLE_CELL_PATTERN = /(?:[+\-−–] (?=\d))?[^\s,;:|()[\]{}→]+/g;

/** The fallback for a line with mixed separators, such as `1,0 +1`. */
const MIXED_SEPARATOR_CELL_PATTERN = /[^\s,;]+/g;

const SAMPLE_LINE_COUNT = 200;
const SAMPLE_CHARACTER_COUNT = 500_000;
const MAX_LINE_LENGTH = 50 * MAX_COLUMNS;

export function parseTextGrid(text: string): Grid | Rejection {
  const rawLines = text.replaceAll('\u001a', '').split(/\r\n?|[\n\u0085\u2028]/);
  if (rawLines.length > MAX_LINES + 1) return TOO_MANY_LINES_REJECTION;
  const longLineIndex = rawLines.findIndex(({ length }) => length > MAX_LINE_LENGTH);
  if (longLineIndex >= 0)
    return createRejection(
      'bad-file',
      `Line ${longLineIndex + 1} is over ${MAX_LINE_LENGTH} characters long. Give one point per line.`,
    );

  return parseArff(rawLines) ?? parseLibsvm(rawLines) ?? parseCodeArrays(rawLines) ?? parseDelimitedText(rawLines);
}

function parseDelimitedText(rawLines: readonly string[]): Grid | Rejection {
  const { lines, comments } = stripMarkup(rawLines);
  // A matrix on one line has just been cut into rows.
  if (lines.length > MAX_LINES + 1) return TOO_MANY_LINES_REJECTION;
  const sampleLines = selectSampleLines(lines);
  const hasTuples =
    2 * sampleLines.filter((line) => /[([][^()[\]]{0,70}\d[,; ]+[+\-−–]? ?[\d.]/.test(line)).length >
    sampleLines.length;
  const bestSplitter = selectDelimiter([...SPLITTERS, ...(hasTuples ? [TUPLE_CELL_PATTERN] : [])], (candidate) =>
    scoreSplitter(sampleLines, candidate),
  );
  const isTooNarrow =
    findMostCommonWidth(splitSampleLines(sampleLines, bestSplitter)) < 3 &&
    !hasTuples &&
    sampleLines.every((line) => /, ?\S[^\s,]*,? +\S/.test(line));
  // Splitting on whitespace would drop the empty cells between a spreadsheet's tabs.
  const shouldSplitOnTabs =
    typeof bestSplitter !== 'string' && bestSplitter !== TUPLE_CELL_PATTERN && isCopiedFromSpreadsheet(sampleLines);
  const splitter = shouldSplitOnTabs ? '\t' : isTooNarrow ? MIXED_SEPARATOR_CELL_PATTERN : bestSplitter;

  const { rows, errorLine } = splitLines(lines, splitter);
  if (errorLine !== null) {
    const lineNumber = lines.findIndex(hasUnbalancedQuotes) + 1 || errorLine;
    return createRejection('bad-file', `Line ${lineNumber} has a quotation mark that is not closed.`);
  }
  return {
    rows,
    comments: [...comments].flatMap(([line, comment]) =>
      splitLines([comment], splitter).rows.map((row) => ({ ...row, line })),
    ),
    separator: typeof splitter === 'string' ? splitter : ' ',
  };
}

function hasUnbalancedQuotes(line: string): boolean {
  return line.split('"').length % 2 === 0;
}

/** Whether the tabs in `sampleLines` delimit columns, as a spreadsheet's do, and are not just padding. */
function isCopiedFromSpreadsheet(sampleLines: readonly string[]): boolean {
  const rows = splitSampleLines(sampleLines, '\t');
  const isRectangular = new Set(sampleLines.map((line) => line.split('\t').length)).size === 1;
  const hasPoint = rows.some(({ cells }) => cells.length > 2 && hasTwoNumbers(cells));
  return hasPoint && (isRectangular || findGroupedHeader(rows) >= 0);
}

/**
 * Every splitter is run on the sample, so it is limited to `SAMPLE_CHARACTER_COUNT` characters as well as
 * `SAMPLE_LINE_COUNT` lines.
 */
function selectSampleLines(lines: readonly string[]): string[] {
  let characterCount = 0;
  return lines
    .filter((line) => /\w/.test(line))
    .slice(0, SAMPLE_LINE_COUNT)
    .filter(({ length }) => (characterCount += length) <= SAMPLE_CHARACTER_COUNT);
}

/** Splits each line separately, so that one unbalanced quotation mark does not affect the other lines' scores. */
function splitSampleLines(sampleLines: readonly string[], splitter: string | RegExp): GridRow[] {
  return sampleLines.flatMap((line) => (hasUnbalancedQuotes(line) ? [] : splitLines([line], splitter).rows));
}

function scoreSplitter(sampleLines: readonly string[], splitter: string | RegExp): number {
  const rows = splitSampleLines(sampleLines, splitter);
  const width = findMostCommonWidth(rows);
  const scores = rows.map(({ cells }) => (cells.length === width ? cells.filter(isNumericCell).length + 0.1 : 0));
  return scores.reduce((sum, score) => sum + score, 0) * (width < 3 ? 0.1 : 1);
}

function splitLines(lines: readonly string[], splitter: string | RegExp): CsvParseResult {
  if (typeof splitter === 'string' && lines.some((line) => line.includes('"'))) {
    const { rows, errorLine } = parseCsvRows(lines.join('\n'), { delimiter: splitter, relax_quotes: true });
    return { rows: normalizeRows(rows.map(({ line, cells }) => ({ line, cells: cells.map(unquoteCell) }))), errorLine };
  }
  const splitLine = (line: string): string[] =>
    typeof splitter === 'string' ? line.split(splitter) : (line.match(splitter) ?? []);
  return { rows: createGridRows(lines.map((line) => splitLine(line).map(unquoteCell))), errorLine: null };
}

/** Removes the quotes that the CSV parser leaves, because they follow a space or are not ASCII double quotes. */
function unquoteCell(cell: string): string {
  return cell.trim().replace(/^["'“‘](.*)["'”’]$/s, '$1');
}
