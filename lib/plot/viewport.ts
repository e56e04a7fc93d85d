// Fits a frame to a canvas. Both axes use one scale, which preserves angles.
import { ticks, tickStep } from 'd3-array';
import type { PointText } from '../perceptron/setup.ts';
import { type Box, computeCenter, convertToPosition, ORIGIN, type Vector2, type Line } from './geometry.ts';
import { partitionBox } from './boundary.ts';
import { type AxesLayout, type CanvasSize, computePlotArea, layoutAxes } from './axes.ts';
import { computeTickFontSize, estimateTextWidth } from './text-size.ts';
import { FEATURE_SYMBOLS } from '../notation/formulas.ts';

export type { CanvasSize };

export interface Viewport {
  em: number;
  axes: AxesLayout;
  /** The radii in pixels of a point's mark, of an emphasized point's mark, and of the ring around that. */
  markRadius: number;
  emphasizedRadius: number;
  ringRadius: number;
  /** The plotting area in pixels, where y runs downward: `bottom` is its upper edge. */
  area: Box;
  /** The part of the plane that the area shows. */
  visibleBox: Box;
  toPixels: (position: Vector2) => Vector2;
  toPointPixels: (point: PointText) => Vector2;
  toPosition: (pixel: Vector2) => Vector2;
  /** Returns the ends of the visible segment of `line` in pixels, or null if there is none. */
  clipLine: (line: Line) => [Vector2, Vector2] | null;
  xTicks: number[];
  yTicks: number[];
}

export interface AxisNaming {
  /** Defaults to x₁ and x₂. */
  axisSymbols?: readonly [string, string];
  /** What the axes measure, such as "petal length (cm)". They follow the symbols if the canvas is large enough. */
  axisNames?: readonly [string, string];
}

/** A canvas narrower than this has smaller marks. */
const MIN_FULL_SIZE_WIDTH_EM = 15;
/** A canvas needs this width and height for `axisNames`. */
const MIN_SIZE_FOR_AXIS_NAMES_EM = 12;
const INSET_SCALE = 0.7;
const INSET_MARK_RADIUS_EM = 0.18;
const PADDING_EM = 2;
const TICK_SPACING_EM = 4.5;
const MIN_TICK_LABEL_GAP_EM = 1.2;
const MIN_INTEGER_TICK_SPAN = 2.5;
/** The gap between a point's mark and its highlight ring. */
const RING_GAP_EM = 0.4;
const MIN_EMPHASIZED_RADIUS_EM = 0.42;

/** Formats `tick` to fit the margin: `0.5`, `−40`, `6k`, `2.5M` or `2e−5`. */
export function formatTick(tick: number, [firstTick = 0, secondTick = firstTick]: readonly number[]): string {
  const magnitude = Math.abs(tick);
  const step = secondTick - firstTick;
  const [unit, suffix] = step >= 1e5 ? [1e6, 'M'] : step >= 500 ? [1000, 'k'] : [1, ''];
  const scaledTick = Number((tick / unit).toPrecision(10));
  const isExtreme = magnitude >= 1e9 || magnitude < 1e-3;
  if (tick === 0) return '0';
  return (
    isExtreme ? Number(tick.toPrecision(10)).toExponential().replace('+', '') : `${scaledTick}${suffix}`
  ).replaceAll('-', '−');
}

/** Marks are smaller on a narrow canvas, and for a large `pointCount`. */
export function fitViewport(box: Box, canvas: CanvasSize, pointCount = 0, naming: AxisNaming = {}): Viewport {
  const { width, em } = canvas;
  const titles = chooseAxisTitles(canvas, naming);
  // The tick interval and the left margin depend on the tick labels, which depend on the area. Each pass refines them.
  const estimatedArea = computePlotArea(canvas, titles, []);
  const tickInterval = chooseTickInterval(fitArea(box, estimatedArea, em), em);
  const estimate = fitArea(box, estimatedArea, em, tickInterval);
  const yLabels = estimate.yTicks.map((tick) => formatTick(tick, estimate.yTicks));
  const projection = fitArea(box, computePlotArea(canvas, titles, ['−0', ...yLabels]), em, tickInterval);
  const { area, toPixels, xTicks, yTicks } = projection;

  const radiusEm = pointCount <= 8 ? 0.55 : pointCount <= 40 ? 0.4 : pointCount <= 500 ? 0.27 : 0.14;
  const markRadius = radiusEm * em * (width >= MIN_FULL_SIZE_WIDTH_EM * em ? 1 : 0.75);
  const emphasizedRadius = Math.max(markRadius, MIN_EMPHASIZED_RADIUS_EM * em);
  return {
    ...projection,
    em,
    markRadius,
    emphasizedRadius,
    ringRadius: emphasizedRadius + RING_GAP_EM * em,
    axes: layoutAxes(canvas, titles, {
      area,
      xTicks: xTicks.map((x) => ({ value: x, position: toPixels({ x, y: 0 }).x, label: formatTick(x, xTicks) })),
      yTicks: yTicks.map((y) => ({ value: y, position: toPixels({ x: 0, y }).y, label: formatTick(y, yTicks) })),
    }),
  };
}

/** Returns a viewport that fits `box` into `area`, a part of `parent`, with smaller marks. It has no axes of its own. */
export function fitInsetViewport(box: Box, area: Box, parent: Viewport): Viewport {
  const em = INSET_SCALE * parent.em;
  return { ...parent, ...fitArea(box, area, em / 4), em, markRadius: INSET_MARK_RADIUS_EM * em };
}

/** Returns the projection's `tickInterval`, or the next round interval if its labels are too wide for it. */
function chooseTickInterval({ tickInterval, xTicks, toPixels }: Projection, em: number): number {
  const spacing = toPixels({ x: tickInterval, y: 0 }).x - toPixels(ORIGIN).x;
  const labelWidths = xTicks.map((tick) => estimateTextWidth(formatTick(tick, xTicks), computeTickFontSize(em)));
  return Math.max(...labelWidths) + MIN_TICK_LABEL_GAP_EM * em > spacing
    ? tickStep(0, 2 * tickInterval, 1)
    : tickInterval;
}

function chooseAxisTitles(
  { width, height, em }: CanvasSize,
  { axisSymbols = FEATURE_SYMBOLS, axisNames }: AxisNaming,
): readonly [string, string] {
  if (!axisNames || Math.min(width, height) < MIN_SIZE_FOR_AXIS_NAMES_EM * em) return axisSymbols;
  const formatTitle = (axis: 0 | 1): string =>
    axisNames[axis] ? `${axisSymbols[axis]}: ${axisNames[axis]}` : axisSymbols[axis];
  return [formatTitle(0), formatTitle(1)];
}

type Projection = Omit<Viewport, 'em' | 'axes' | 'markRadius' | 'emphasizedRadius' | 'ringRadius'> & {
  tickInterval: number;
};

/** Centres `box` in `area`. Both axes have a tick every `tickInterval`, which makes the grid square. */
function fitArea(box: Box, area: Box, em: number, tickInterval?: number): Projection {
  const [areaWidth, areaHeight] = [Math.max(1, area.right - area.left), Math.max(1, area.top - area.bottom)];
  const padding = Math.min(PADDING_EM * em, areaWidth / 6, areaHeight / 6);
  const maxScale = Math.min(
    (areaWidth - 2 * padding) / (box.right - box.left),
    (areaHeight - 2 * padding) / (box.top - box.bottom),
  );
  const scale = Number.isFinite(maxScale) ? maxScale : Math.min(areaWidth, areaHeight) / 2;

  const dataCenter = computeCenter(box);
  const pixelCenter = computeCenter(area);
  const visibleBox = {
    left: dataCenter.x - areaWidth / 2 / scale,
    right: dataCenter.x + areaWidth / 2 / scale,
    bottom: dataCenter.y - areaHeight / 2 / scale,
    top: dataCenter.y + areaHeight / 2 / scale,
  };

  const tickSpacing = Math.min(TICK_SPACING_EM * em, Math.min(areaWidth, areaHeight) / 2.5);
  const roundStep = tickStep(0, tickSpacing / scale, 1);
  // Ticks at halves add nothing to a view that has enough integers.
  const hasEnoughIntegers = Math.min(areaWidth, areaHeight) / scale >= MIN_INTEGER_TICK_SPAN;
  const step = tickInterval ?? (hasEnoughIntegers ? Math.max(1, roundStep) : roundStep);
  const computeTicks = (from: number, to: number): number[] => ticks(from, to, (to - from) / step);
  const toPixels = ({ x, y }: Vector2): Vector2 => ({
    x: pixelCenter.x + (x - dataCenter.x) * scale,
    y: pixelCenter.y - (y - dataCenter.y) * scale,
  });
  return {
    tickInterval: step,
    area,
    visibleBox,
    toPixels,
    toPointPixels: (point) => toPixels(convertToPosition(point)),
    toPosition: ({ x, y }) => ({
      x: dataCenter.x + (x - pixelCenter.x) / scale,
      y: dataCenter.y - (y - pixelCenter.y) / scale,
    }),
    clipLine(line) {
      const { boundary } = partitionBox(visibleBox, line);
      return boundary.type === 'visible' ? [toPixels(boundary.endpoints[0]), toPixels(boundary.endpoints[1])] : null;
    },
    xTicks: computeTicks(visibleBox.left, visibleBox.right),
    yTicks: computeTicks(visibleBox.bottom, visibleBox.top),
  };
}
