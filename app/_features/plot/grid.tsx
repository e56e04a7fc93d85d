import { memo, type ReactNode } from 'react';
import { type AxesLayout, TICK_GAP_EM } from '#lib/plot/axes.ts';
import { computeTickFontSize } from '#lib/plot/text-size.ts';
import { Polyline, type StrokeStyle } from './shapes.tsx';

/** The grid lines, tick labels and axis titles of a plot or a chart. The lines at 0 are the axes. */
export const Grid = memo(function Grid({ axes, em }: { axes: AxesLayout; em: number }): ReactNode {
  const { area, xTicks, yTicks, titles } = axes;
  const { left, right, bottom, top } = area;
  const tickFontSize = computeTickFontSize(em);
  const gap = TICK_GAP_EM * em;
  return (
    <g className="fill-muted">
      {xTicks.map(({ value, position: x }) => (
        <Polyline
          key={value}
          points={[
            { x, y: bottom },
            { x, y: top },
          ]}
          {...getGridStroke(value)}
        />
      ))}
      {yTicks.map(({ value, position: y }) => (
        <Polyline
          key={value}
          points={[
            { x: left, y },
            { x: right, y },
          ]}
          {...getGridStroke(value)}
        />
      ))}
      <g data-tick-label fontSize={tickFontSize} className="tabular-nums">
        {xTicks.map(
          ({ value, position, label }) =>
            label && (
              <text key={value} x={position} y={top + gap + 0.8 * tickFontSize} textAnchor="middle">
                {label}
              </text>
            ),
        )}
        {yTicks.map(
          ({ value, position, label }) =>
            label && (
              <text key={value} x={left - gap} y={position} dy="0.35em" textAnchor="end">
                {label}
              </text>
            ),
        )}
      </g>
      {titles.map(({ text, center, isRotated }, index) => (
        <text
          key={index}
          data-axis-title
          {...center}
          dy="0.35em"
          textAnchor="middle"
          transform={isRotated ? `rotate(-90 ${center.x} ${center.y})` : undefined}
          className="fill-foreground"
        >
          {text}
        </text>
      ))}
    </g>
  );
});

function getGridStroke(value: number): StrokeStyle {
  return value === 0 ? { width: 0.06, className: 'stroke-subtle' } : { width: 0.04, className: 'stroke-subtle/25' };
}
