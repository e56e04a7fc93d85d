// Writes a run's table as a stream of lines. Every number is exact.
import { getProblem } from '../perceptron/problem.ts';
import type { Setup, WeightsText } from '../perceptron/setup.ts';
import { formatSetupLines, type RunSummary, formatSummaryLines } from '../notation/run-summary.ts';
import { type TraceRow, traceSteps } from '../perceptron/trace.ts';
import { createTextPreamble, escapeLatex } from './text/latex-escaping.ts';

/** `rows` and `getSummary` are both optional. `getSummary` is called only after all rows are written. */
export interface RunTableInput {
  setup: Setup;
  rows?: Iterable<TraceRow>;
  getSummary?: () => RunSummary;
  /**
   * The first point's `i` in text, Markdown and LaTeX: 1 to match the screen, or the default 0. CSV and JSON always use
   * 0.
   */
  firstPointNumber?: 0 | 1;
}

interface TableFormatDefinition {
  name: string;
  extension: string;
  mediaType: string;
  writeLines: (input: RunTableInput) => Iterable<string>;
}

export const TABLE_FORMATS = {
  table: { name: 'Text', extension: 'txt', mediaType: 'text/plain', writeLines: writePlainText },
  csv: { name: 'CSV', extension: 'csv', mediaType: 'text/csv', writeLines: writeCsv },
  json: { name: 'JSON', extension: 'json', mediaType: 'application/json', writeLines: writeJson },
  markdown: { name: 'Markdown', extension: 'md', mediaType: 'text/markdown', writeLines: writeMarkdown },
  latex: { name: 'LaTeX', extension: 'tex', mediaType: 'application/x-tex', writeLines: writeLatex },
} satisfies Record<string, TableFormatDefinition>;

export type TableFormat = keyof typeof TABLE_FORMATS;

export const RUN_TABLE_HEADINGS = ['t', 'i', 'x', 'y', 'old w', 'old b', 'a', 'y·a', 'update?', 'new w', 'new b'];
export const LATEX_HEADINGS = String.raw`$t$ & $i$ & $x$ & $y$ & old $w$ & old $b$ & $a$ & $y \cdot a$ & update? & new $w$ & new $b$`;

export function* writeRunTable(format: TableFormat, input: RunTableInput): Generator<string> {
  for (const line of TABLE_FORMATS[format].writeLines(input)) yield `${line}\n`;
}

export function formatRowCells(
  { t, i, point, before, a, margin, updated, after }: TraceRow,
  formatMath: (text: string) => string,
  firstPointNumber = 0,
): string[] {
  const formatWeightCells = ([w1, w2, b]: WeightsText): string[] => [formatMath(`(${w1}, ${w2})`), formatMath(b)];
  return [
    formatMath(String(t)),
    formatMath(String(i + firstPointNumber)),
    formatMath(`(${point[0]}, ${point[1]})`),
    formatMath(point[2] === 1 ? '+1' : '-1'),
    ...formatWeightCells(before),
    formatMath(a),
    formatMath(margin),
    updated ? 'yes' : 'no',
    ...formatWeightCells(after),
  ];
}

export const formatUnicodeMinus = (text: string): string => text.replaceAll('-', '−');
export const formatLatexMath = (text: string): string => `$${text}$`;

function updateColumnWidths(widths: number[], cells: readonly string[]): void {
  cells.forEach(({ length }, columnIndex) => (widths[columnIndex] = Math.max(widths[columnIndex] ?? 0, length)));
}

/**
 * Column widths are computed for blocks of this many rows. They never decrease, so alignment changes only where the
 * numbers get longer.
 */
const ROWS_PER_BLOCK = 1000;

function* writePlainText({ setup, rows, getSummary, firstPointNumber }: RunTableInput): Generator<string> {
  if (rows) {
    const widths = RUN_TABLE_HEADINGS.map(() => 0);
    let block = [RUN_TABLE_HEADINGS];
    const formatBlock = (): string => {
      for (const cells of block) updateColumnWidths(widths, cells);
      return block
        .map((cells) => cells.map((cell, columnIndex) => cell.padStart(widths[columnIndex] ?? 0)).join('  '))
        .join('\n');
    };
    for (const row of rows) {
      if (block.length === ROWS_PER_BLOCK) {
        yield formatBlock();
        block = [];
      }
      block.push(formatRowCells(row, String, firstPointNumber));
    }
    yield formatBlock();
  }
  if (getSummary)
    yield* [...(rows ? [''] : []), ...formatSummaryLines(getSummary(), setup).map((line) => line.replaceAll('−', '-'))];
}

/** A CSV file holds one table, so the summary is written only if there are no `rows`. */
function* writeCsv({ rows, getSummary }: RunTableInput): Generator<string> {
  if (rows) {
    yield 't,i,x1,x2,y,old_w1,old_w2,old_b,a,ya,update,new_w1,new_w2,new_b';
    for (const { t, i, point, before, a, margin, updated, after } of rows) {
      yield `${t},${i},${point.join()},${before.join()},${a},${margin},${Number(updated)},${after.join()}`;
    }
  } else if (getSummary) {
    const { converged, separable, updates, epochs, weights } = getSummary();
    yield* ['converged,separable,updates,epochs,w1,w2,b', [converged, separable, updates, epochs, ...weights].join()];
  }
}

function* writeJson({ rows, getSummary }: RunTableInput): Generator<string> {
  let prefix = '{';
  if (rows) {
    yield '{"rows": [';
    let pendingRow: string | undefined;
    for (const { t, i, point, before, a, margin, updated, after } of rows) {
      if (pendingRow) yield `${pendingRow},`;
      const [x, oldW, newW] = [point, before, after].map(([first, second]) => [first, second]);
      pendingRow = JSON.stringify({
        t,
        i,
        x,
        y: point[2],
        oldW,
        oldB: before[2],
        a,
        margin,
        updated,
        newW,
        newB: after[2],
      });
    }
    if (pendingRow) yield pendingRow;
    prefix = getSummary ? '], ' : ']';
  }
  if (!getSummary) {
    yield `${prefix}}`;
    return;
  }
  const {
    weights: [w1, w2, b],
    ...statistics
  } = getSummary();
  yield (
    prefix +
    JSON.stringify({ ...statistics, w: [w1, w2], b })
      .slice(1)
      .replace(/[:,]/g, '$& ')
  );
}

function* writeMarkdown({ setup, rows, getSummary, firstPointNumber }: RunTableInput): Generator<string> {
  if (rows) {
    yield* [`| ${RUN_TABLE_HEADINGS.join(' | ')} |`, `|${' --: |'.repeat(RUN_TABLE_HEADINGS.length)}`];
    for (const row of rows) yield `| ${formatRowCells(row, formatUnicodeMinus, firstPointNumber).join(' | ')} |`;
  }
  if (getSummary) yield* [...(rows ? [''] : []), ...formatSummaryLines(getSummary(), setup).map((line) => `- ${line}`)];
}

/**
 * Returns `geometry` options for A4 landscape, or for wider paper if `rows` need it at `characterWidthMm`, so that no
 * digit is clipped.
 */
export function formatPaperSize(rows: Iterable<TraceRow>, characterWidthMm: number): string {
  const widths = RUN_TABLE_HEADINGS.map(({ length }) => length);
  for (const row of rows) updateColumnWidths(widths, formatRowCells(row, String));
  const requiredWidthMm = 90 + characterWidthMm * widths.reduce((sum, width) => sum + width);
  return `paperwidth=${Math.ceil(Math.max(297, requiredWidthMm))}mm,paperheight=210mm`;
}

/** Each page is a separate `tabular`. A `longtable` would need a second pass to align its heading. */
const ROWS_PER_PAGE = 36;

function* writeLatex({ setup, rows, getSummary, firstPointNumber }: RunTableInput): Generator<string> {
  const formatParagraphs = (lines: string[]): string[] =>
    lines.map((line) => String.raw`\noindent ${escapeLatex(line)}\par`);
  yield* createTextPreamble(formatSetupLines(setup));
  const problem = getProblem(setup);
  const sampleRows = traceSteps(problem, problem.initialWeights, 0, rows ? ROWS_PER_BLOCK : 0);
  yield String.raw`\usepackage[${formatPaperSize(sampleRows, 1.9)},margin=15mm]{geometry}`;
  yield String.raw`\begin{document}`;
  yield* formatParagraphs(formatSetupLines(setup));
  if (rows) {
    const tableStart = String.raw`\begin{center}\begin{tabular}{${'r'.repeat(RUN_TABLE_HEADINGS.length)}}
${LATEX_HEADINGS} \\ \hline`;
    const tableEnd = String.raw`\end{tabular}\end{center}`;
    let rowCount = 0;
    yield tableStart;
    for (const row of rows) {
      if (rowCount > 0 && rowCount % ROWS_PER_PAGE === 0) yield* [tableEnd, String.raw`\newpage`, tableStart];
      yield `${formatRowCells(row, formatLatexMath, firstPointNumber).join(' & ')} \\\\`;
      rowCount++;
    }
    yield tableEnd;
  }
  if (getSummary) yield* formatParagraphs(formatSummaryLines(getSummary(), setup));
  yield String.raw`\end{document}`;
}
