// Writes worksheets as one LaTeX document. The plot is a plain `picture`, so a minimal TeX installation compiles
// it.
import { createTextPreamble, escapeLatex } from '../text/latex-escaping.ts';
import { formatLatexMath, formatRowCells, LATEX_HEADINGS, formatPaperSize } from '../run-table.ts';
import type { Vector2 } from '../../plot/geometry.ts';
import { type FigureText, type WorksheetFigure, type Worksheet, formatWorksheetRows } from './worksheet.ts';

const ALIGNMENT_OPTIONS = { start: '[l]', middle: '', end: '[r]' };
const BLANK_COLUMN_SPEC = ['23mm', '12mm', '12mm', '12mm', '13mm', '23mm', '12mm']
  .map((width) => `p{${width}}|`)
  .join('');
/**
 * A row with more characters than `smallFont` needs a smaller font, and one with more than `landscape` needs a
 * landscape page.
 */
const ROW_LENGTH_THRESHOLDS = { smallFont: 70, landscape: 95 };

/**
 * Each table is one chunk with no repeating header, so its columns align in a single LaTeX pass. `errorshow` suppresses
 * longtable's warning that asks for a second pass.
 */
export function* writeWorksheetLatex(sheets: readonly Worksheet[]): Generator<string> {
  const isLandscape = sheets.some((sheet) => getMaxRowLength(sheet) > ROW_LENGTH_THRESHOLDS.landscape);
  const rows = sheets.flatMap((sheet) => sheet.rows);
  const paperOptions = isLandscape ? `${formatPaperSize(rows, 1.5)},` : '';
  yield String.raw`${createTextPreamble(sheets.flatMap(({ title, introLines }) => [title, ...introLines])).join('\n')}
\usepackage[${paperOptions}margin=14mm]{geometry}
\usepackage[errorshow]{longtable}
\usepackage{color}
\setcounter{LTchunksize}{100}
\pagestyle{empty}
\setlength{\parindent}{0pt}
\setlength{\tabcolsep}{3pt}
\renewcommand{\arraystretch}{1.5}
\begin{document}
`;
  for (const sheet of sheets) yield renderPage(sheet);
  yield '\\end{document}\n';
}

function getMaxRowLength({ rows, isAnswerKey }: Worksheet): number {
  return isAnswerKey ? Math.max(...rows.map((row) => formatRowCells(row, String).join('').length)) : 0;
}

function renderPage(sheet: Worksheet): string {
  const { title, isAnswerKey, introLines, figure, closingLines } = sheet;
  const renderParagraphs = (lines: string[]): string[] => lines.map((line) => `${escapeLatex(line)}\\par`);
  return [
    String.raw`{\Large\bfseries ${escapeLatex(title)}}${isAnswerKey ? '' : String.raw`\hfill Name: \rule{45mm}{0.4pt}`}\par\medskip`,
    ...renderParagraphs(introLines),
    ...renderPicture(figure),
    String.raw`{${getMaxRowLength(sheet) > ROW_LENGTH_THRESHOLDS.smallFont ? '\\scriptsize' : ''}\begin{longtable}{|c|c|c|c|${isAnswerKey ? 'c|'.repeat(7) : BLANK_COLUMN_SPEC}}`,
    String.raw`\hline ${LATEX_HEADINGS} \\ \hline\hline`,
    ...formatWorksheetRows(sheet, formatLatexMath).map(
      ({ cells, isEpochEnd }) => `${cells.join(' & ')} \\\\ \\hline${isEpochEnd ? '\\hline' : ''}`,
    ),
    String.raw`\end{longtable}}`,
    ...renderParagraphs(closingLines),
    '\\clearpage\n',
  ].join('\n');
}

function renderPicture({ width, height, grid, markers, markerRadius, boundaryLine }: WorksheetFigure): string[] {
  const formatPosition = ({ x, y }: Vector2): string => `(${x.toFixed(1)},${(height - y).toFixed(1)})`;
  const renderLabel = (label: FigureText): string =>
    String.raw`\put${formatPosition(label)}{\makebox(0,0)${ALIGNMENT_OPTIONS[label.anchor]}{\scriptsize ${escapeLatex(label.text)}}}`;
  // `\line` allows only a few slopes, so a segment is a Bézier curve through its midpoint.
  const renderSegment = (from: Vector2, to: Vector2): string =>
    String.raw`\linethickness{1.2pt}\qbezier${[from, { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }, to].map(formatPosition).join('')}`;
  const squareMarker = String.raw`\makebox(0,0){\rule{${2 * markerRadius}pt}{${2 * markerRadius}pt}}`;
  return [
    String.raw`\begin{center}\setlength{\unitlength}{1pt}\begin{picture}(${width},${height})`,
    ...grid.map(({ endpoints: [from, to], isAxis }) => {
      const lineArguments =
        from.x === to.x ? `(0,-1){${(to.y - from.y).toFixed(1)}}` : `(1,0){${(to.x - from.x).toFixed(1)}}`;
      return String.raw`\put${formatPosition(from)}{\color[gray]{${isAxis ? 0.3 : 0.8}}\line${lineArguments}}`;
    }),
    ...grid.map(({ tick }) => renderLabel(tick)),
    ...(boundaryLine ? [renderSegment(...boundaryLine)] : []),
    ...markers.map(
      ({ position, label, name }) =>
        String.raw`\put${formatPosition(position)}{${label === 1 ? `\\circle*{${2 * markerRadius}}` : squareMarker}}${name.text && renderLabel(name)}`,
    ),
    String.raw`\end{picture}\end{center}`,
  ];
}
