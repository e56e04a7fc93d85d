// Lays out the margins, tick labels and axis titles of a plot or a chart. All lengths are in pixels.
import { type Box, computeCenter, type Vector2 } from './geometry.ts';
import { computeTickFontSize, estimateTextWidth, truncateText } from './text-size.ts';

/** In pixels. `em` is the font size, which determines the size of every margin and mark. */
export interface CanvasSize {
  width: number;
  height: number;
  em: number;
}

export interface AxisTick {
  value: number;
  /** The pixel coordinate along the tick's axis. */
  position: number;
  /** Empty if the tick has only a grid line. */
  label: string;
}

interface AxisTitle {
  text: string;
  center: Vector2;
  /** If true, the text reads upward. */
  isRotated: boolean;
}

export interface AxesLayout {
  /** The plotting area, where y runs downward: `bottom` is its upper edge. */
  area: Box;
  xTicks: AxisTick[];
  yTicks: AxisTick[];
  titles: [AxisTitle, AxisTitle];
}

type Titles = readonly [string, string];

/** The gap between the plotting area and its tick labels. */
export const TICK_GAP_EM = 0.3;
const TITLE_BAND_EM = 1.3;
const EDGE_MARGIN_EM = 0.1;
/** A title of at most this width is a symbol. It shares the tick labels' margin, at the end of its axis. */
const MAX_SYMBOL_WIDTH_EM = 1.4;

function isSymbol(title: string): boolean {
  return estimateTextWidth(title, 1) <= MAX_SYMBOL_WIDTH_EM;
}

/** Returns the plotting area that leaves margins for `titles` and for the tick labels. */
export function computePlotArea(
  { width, height, em }: CanvasSize,
  [xTitle, yTitle]: Titles,
  yLabels: readonly string[],
): Box {
  const tickFontSize = computeTickFontSize(em);
  const labelWidth = Math.max(0, ...yLabels.map((label) => estimateTextWidth(label, tickFontSize)));
  const leftMargin = isSymbol(yTitle)
    ? Math.max(labelWidth, estimateTextWidth(yTitle, em))
    : labelWidth + TITLE_BAND_EM * em;
  const lowerMargin = isSymbol(xTitle) ? em : tickFontSize + TITLE_BAND_EM * em;
  return {
    left: leftMargin + TICK_GAP_EM * em,
    right: width - EDGE_MARGIN_EM * em,
    bottom: EDGE_MARGIN_EM * em,
    top: height - lowerMargin - TICK_GAP_EM * em,
  };
}

/** Positions `titles`, and removes each tick label that would overlap a title, another label or the canvas's edge. */
export function layoutAxes(
  { width, height, em }: CanvasSize,
  [xTitle, yTitle]: Titles,
  { area, xTicks, yTicks }: Omit<AxesLayout, 'titles'>,
): AxesLayout {
  const tickFontSize = computeTickFontSize(em);
  const center = computeCenter(area);
  const [xTitleWidth, yTitleWidth] = [estimateTextWidth(xTitle, em), estimateTextWidth(yTitle, em)];
  const gap = TICK_GAP_EM * em;

  const xEnd = isSymbol(xTitle) ? area.right - xTitleWidth - gap : width;
  const yStart = isSymbol(yTitle) ? area.bottom + 1.3 * em : 0;
  const maxYLabelWidth = Math.ceil(area.left - gap - (isSymbol(yTitle) ? 0 : TITLE_BAND_EM * em));
  const fittingYTicks = yTicks.map((tick) =>
    estimateTextWidth(tick.label, tickFontSize) > maxYLabelWidth ? { ...tick, label: '' } : tick,
  );
  return {
    area,
    xTicks: removeOverlappingLabels(xTicks, [0, xEnd], gap, (label) => estimateTextWidth(label, tickFontSize)),
    yTicks: removeOverlappingLabels(fittingYTicks, [yStart, height], gap, () => 0.9 * tickFontSize),
    titles: [
      isSymbol(xTitle)
        ? { text: xTitle, center: { x: area.right - xTitleWidth / 2, y: area.top + 0.6 * em }, isRotated: false }
        : { ...fitTitle(xTitle, em, center.x, width, (x) => ({ x, y: height - 0.65 * em })), isRotated: false },
      isSymbol(yTitle)
        ? { text: yTitle, center: { x: area.left - gap - yTitleWidth / 2, y: area.bottom + em / 2 }, isRotated: false }
        : { ...fitTitle(yTitle, em, center.y, height, (y) => ({ x: 0.55 * em, y })), isRotated: true },
    ],
  };
}

/** Truncates `title` to `canvasLength`, and centres it as near to `midpoint` as the canvas allows. */
function fitTitle(
  title: string,
  em: number,
  midpoint: number,
  canvasLength: number,
  toCenter: (coordinate: number) => Vector2,
): Omit<AxisTitle, 'isRotated'> {
  // Titles have the regular weight, which is narrower than the estimate.
  const fontSize = 0.92 * em;
  const text = truncateText(title, fontSize, canvasLength);
  const halfWidth = estimateTextWidth(text, fontSize) / 2;
  return { text, center: toCenter(Math.max(halfWidth, Math.min(canvasLength - halfWidth, midpoint))) };
}

/** `measureLabel` returns a label's length along the axis. Labels must lie between `start` and `end`. */
function removeOverlappingLabels(
  ticks: readonly AxisTick[],
  [start, end]: [number, number],
  gap: number,
  measureLabel: (label: string) => number,
): AxisTick[] {
  let previous = { position: -Infinity, halfLength: 0 };
  return ticks.map((tick) => {
    const { position } = tick;
    const halfLength = measureLabel(tick.label) / 2;
    const isInside = position - halfLength >= start && position + halfLength <= end;
    if (!isInside || Math.abs(position - previous.position) < halfLength + previous.halfLength + gap)
      return { ...tick, label: '' };
    previous = { position, halfLength };
    return tick;
  });
}
