// Writes worksheets as one self-contained HTML document.
import { escape } from 'html-escaper';
import { RUN_TABLE_HEADINGS, formatUnicodeMinus } from '../run-table.ts';
import type { Vector2 } from '../../plot/geometry.ts';
import { type FigureText, type WorksheetFigure, type Worksheet, formatWorksheetRows } from './worksheet.ts';
import { WORKSHEET_STYLE } from './style.ts';

/** A row with more characters than this needs a smaller font to fit the page. */
const LONG_ROW_LENGTH = 90;

export function* writeWorksheetHtml(sheets: readonly Worksheet[]): Generator<string> {
  yield `<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">\n`;
  yield `<title>${escape(sheets[0]?.title ?? '')}</title>\n<style>${WORKSHEET_STYLE}</style>\n<body>\n`;
  for (const sheet of sheets) yield renderSection(sheet);
  yield '</body>\n</html>\n';
}

function renderSection(sheet: Worksheet): string {
  const { title, isAnswerKey, introLines, figure, closingLines } = sheet;
  const renderParagraphs = (lines: string[]): string[] => lines.map((line) => `<p>${escape(line)}</p>`);
  const rows = formatWorksheetRows(sheet, formatUnicodeMinus);
  const tableClassName = !isAnswerKey
    ? 'blank'
    : rows.some(({ cells }) => cells.join('').length > LONG_ROW_LENGTH)
      ? 'long'
      : 'key';
  return [
    `<section>\n<header><h1>${escape(title)}</h1>${isAnswerKey ? '' : '<span>Name: ______________________</span>'}</header>`,
    ...renderParagraphs(introLines),
    renderSvg(figure),
    `<table class="${tableClassName}">\n<thead><tr>${RUN_TABLE_HEADINGS.map((heading) => `<th>${heading}</th>`).join('')}</tr></thead>\n<tbody>`,
    ...rows.map(
      ({ cells, isEpochEnd }) =>
        `<tr${isEpochEnd ? ' class="end"' : ''}>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`,
    ),
    '</tbody>\n</table>',
    ...renderParagraphs(closingLines),
    '</section>\n',
  ].join('\n');
}

function renderSvg({ width, height, grid, markers, markerRadius, boundaryLine }: WorksheetFigure): string {
  const formatCoordinate = (value: number): string => value.toFixed(1);
  const renderLine = ([from, to]: [Vector2, Vector2], color: string, strokeWidth: number): string =>
    `<path d="M${formatCoordinate(from.x)} ${formatCoordinate(from.y)}L${formatCoordinate(to.x)} ${formatCoordinate(to.y)}" stroke="${color}" stroke-width="${strokeWidth}"/>`;
  const renderText = ({ x, y, text, anchor }: FigureText): string =>
    text &&
    `<text x="${formatCoordinate(x)}" y="${formatCoordinate(y)}" dy="0.35em" text-anchor="${anchor}">${text}</text>`;
  return [
    `<svg role="img" aria-label="Plot of the points" width="${width}pt" height="${height}pt" viewBox="0 0 ${width} ${height}">`,
    ...grid.map(({ endpoints, isAxis }) => renderLine(endpoints, isAxis ? '#444' : '#ccc', isAxis ? 0.7 : 0.4)),
    ...grid.map(({ tick }) => renderText(tick)),
    boundaryLine ? renderLine(boundaryLine, '#000', 1.5) : '',
    ...markers.map(({ position: { x, y }, label, name }) => {
      const shape =
        label === 1
          ? `<circle cx="${formatCoordinate(x)}" cy="${formatCoordinate(y)}" r="${markerRadius}" fill="#1a5fd6"/>`
          : `<rect x="${formatCoordinate(x - markerRadius)}" y="${formatCoordinate(y - markerRadius)}" width="${2 * markerRadius}" height="${2 * markerRadius}" fill="#d96400"/>`;
      return shape + renderText(name);
    }),
    '</svg>',
  ].join('');
}
