import clsx from 'clsx';
import type { ScaleContinuousNumeric } from 'd3-scale';
import type { ReactNode } from 'react';
import { formatApproximateNumber } from '#lib/notation/notation.ts';
import type { Box, Vector2 } from '#lib/plot/geometry.ts';
import { type AxisTick, type CanvasSize, computePlotArea, layoutAxes } from '#lib/plot/axes.ts';
import { Grid } from './grid.tsx';
import { ResponsiveSvg } from './coordinate-plane.tsx';

interface Axis {
  /** The caller sets the domain, and the chart sets the range. */
  scale: ScaleContinuousNumeric<number, number>;
  name: string;
  ticks?: number[];
}

/** Converts data coordinates to pixels. */
type PixelMapper = (x: number, y: number) => Vector2;

interface ChartProps {
  label: string;
  x: Axis;
  y: Axis;
  className?: string;
  children: (toPixels: PixelMapper, em: number, area: Box) => ReactNode;
}

/** In ems. A curve is thinner than a plot's line. */
export const CURVE_WIDTH = 0.14;

const DEFAULT_SIZE_CLASS_NAME = 'h-56 @3xl:h-auto @3xl:flex-1';
const TICK_SPACING_EM = { x: 6, y: 5 };
/** Leaves space for the label of a tick at the upper end of an axis. */
const END_MARGIN_EM = { x: 1.2, y: 0.5 };

export function Chart({ label, x, y, className = DEFAULT_SIZE_CLASS_NAME, children }: ChartProps): ReactNode {
  function renderChart(canvas: CanvasSize): ReactNode {
    const { width, height, em } = canvas;
    const titles = [x.name, y.name] as const;
    const xValues = x.ticks ?? x.scale.ticks(Math.max(2, width / em / TICK_SPACING_EM.x));
    const yValues = y.ticks ?? y.scale.ticks(Math.max(2, height / em / TICK_SPACING_EM.y));
    const area = {
      ...computePlotArea(canvas, titles, yValues.map(formatApproximateNumber)),
      right: width - END_MARGIN_EM.x * em,
      bottom: END_MARGIN_EM.y * em,
    };
    const xScale = x.scale.copy().range([area.left, area.right]);
    const yScale = y.scale.copy().range([area.top, area.bottom]);
    const axes = layoutAxes(canvas, titles, {
      area,
      xTicks: createTicks(xValues, xScale),
      yTicks: createTicks(yValues, yScale),
    });
    return (
      <>
        <Grid axes={axes} em={em} />
        {children((xValue, yValue) => ({ x: xScale(xValue), y: yScale(yValue) }), em, area)}
      </>
    );
  }
  return (
    <ResponsiveSvg label={label} className={clsx('text-figure', className)}>
      {renderChart}
    </ResponsiveSvg>
  );
}

function createTicks(values: number[], scale: Axis['scale']): AxisTick[] {
  return values.map((value) => ({ value, position: scale(value), label: formatApproximateNumber(value) }));
}

/**
 * Samples `f` between `from` and `to`, and returns pixel positions. If `exponent` > 1, samples are denser near `from`.
 */
export function sampleFunction(
  f: (x: number) => number,
  from: number,
  to: number,
  toPixels: PixelMapper,
  exponent = 1,
): Vector2[] {
  const segmentCount = 60;
  return Array.from({ length: segmentCount + 1 }, (_, index) => {
    const x = from + (to - from) * (index / segmentCount) ** exponent;
    return toPixels(x, f(x));
  });
}
