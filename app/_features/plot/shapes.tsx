// The SVG primitives of plots and their legends. Positions are in pixels, and stroke widths scale with the font size.
import clsx from 'clsx';
import type { ReactNode, ComponentProps } from 'react';
import type { Label } from '#lib/perceptron/perceptron.ts';
import {
  addScaledVector,
  computeDisplacement,
  computeLength,
  normalizeVector,
  type Vector2,
} from '#lib/plot/geometry.ts';

export function formatSvgPoints(points: readonly Vector2[]): string {
  return points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' ');
}

/** The style of a line. `width` and `dash` are in ems. */
export interface StrokeStyle {
  width: number;
  dash?: number[];
  className: string;
}

export const DEFAULT_STROKE: StrokeStyle = { width: 0.17, className: 'stroke-foreground' };
export const ACCENT_STROKE: StrokeStyle = { width: 0.2, className: 'stroke-accent' };
export const PREVIOUS_LINE_STROKE: StrokeStyle = { width: 0.11, dash: [0.4, 0.3], className: 'stroke-muted/80' };

export function Polyline({ points, width, dash, className }: StrokeStyle & { points: readonly Vector2[] }): ReactNode {
  return (
    <polyline
      points={formatSvgPoints(points)}
      strokeWidth={`${width}em`}
      strokeDasharray={dash?.map((length) => `${length}em`).join()}
      fill="none"
      className={className}
    />
  );
}

export function Circle({ center, ...props }: { center: Vector2 } & ComponentProps<'circle'>): ReactNode {
  return <circle cx={center.x} cy={center.y} {...props} />;
}

/** Returns the text colour class of class `label`, with the contrast that text needs. */
export function getClassTextColor(label: Label): string {
  return label === 1 ? 'text-positive' : 'text-negative-text';
}

/** A circle for `label` +1 and a square for −1, so that the classes differ in shape as well as in colour. */
export function ClassMarker({
  position,
  label,
  radius,
  opacity,
}: {
  position: Vector2;
  label: Label;
  radius: number;
  opacity?: number;
}): ReactNode {
  const strokeWidth = radius / 8;
  if (label === 1)
    return (
      <Circle
        center={position}
        r={radius}
        strokeWidth={strokeWidth}
        fillOpacity={opacity}
        className="fill-positive stroke-card"
      />
    );
  const halfSide = 0.9 * radius;
  return (
    <rect
      x={position.x - halfSide}
      y={position.y - halfSide}
      width={2 * halfSide}
      height={2 * halfSide}
      strokeWidth={strokeWidth}
      fillOpacity={opacity}
      className="fill-negative stroke-card"
    />
  );
}

interface ArrowProps {
  from: Vector2;
  to: Vector2;
  width: number;
  /** A text colour class: the arrow is drawn in `currentColor`. */
  className: string;
}

export function Arrow({ from, to, width, className }: ArrowProps): ReactNode {
  const shaft = computeDisplacement(from, to);
  if (computeLength(shaft) < 1) return null;

  const headLength = Math.min(3.8 * width, 0.7 * computeLength(shaft));
  const direction = normalizeVector(shaft);
  const normal = { x: -direction.y, y: direction.x };
  const headBase = addScaledVector(to, direction, -headLength);
  const head = formatSvgPoints([
    to,
    addScaledVector(headBase, normal, 0.45 * headLength),
    addScaledVector(headBase, normal, -0.45 * headLength),
  ]);
  return (
    <g className={className}>
      {/* An outline separates the head from a point or another arrow that it ends on. */}
      <polygon points={head} strokeWidth={0.5 * width} strokeLinejoin="round" className="fill-card stroke-card" />
      <polyline
        points={formatSvgPoints([from, addScaledVector(headBase, direction, 1)])}
        strokeWidth={width}
        stroke="currentColor"
      />
      <polygon points={head} fill="currentColor" />
    </g>
  );
}

/** Text with an outline in the background colour, so that it is legible over the grid. */
export function PlotLabel({
  position,
  className,
  ...props
}: { position: Vector2 } & ComponentProps<'text'>): ReactNode {
  return (
    <text
      {...position}
      dy="0.35em"
      textAnchor="middle"
      strokeWidth="0.2em"
      strokeLinejoin="round"
      paintOrder="stroke"
      className={clsx('stroke-card/65', className)}
      {...props}
    />
  );
}
