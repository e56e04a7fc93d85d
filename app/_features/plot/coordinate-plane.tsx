import clsx from 'clsx';
import { memo, type ReactNode, useMemo } from 'react';
import type { PointText } from '#lib/perceptron/setup.ts';
import { type Box, listCorners, type Line } from '#lib/plot/geometry.ts';
import { type AxisNaming, type CanvasSize, fitViewport, type Viewport } from '#lib/plot/viewport.ts';
import { useCanvasSize } from '#app/_browser/use-canvas-size.ts';
import { Grid } from './grid.tsx';
import { ClassMarker, formatSvgPoints, Circle } from './shapes.tsx';
import { type PaintFunction, CanvasLayer } from './canvas-layer.tsx';
import { AccessiblePointsTable } from './accessible-points-table.tsx';
import { memoizeByIdentity } from '#lib/perceptron/memoize.ts';
import { HalfPlanes } from './boundary.tsx';

interface ResponsiveSvgProps {
  /** The accessible description of the image. */
  label: string;
  /** If set, these points are also listed in a table for screen readers. */
  points?: readonly PointText[];
  className?: string;
  children: (canvas: CanvasSize) => ReactNode;
}

/** An SVG whose units are CSS pixels at its laid-out size. In print, it scales to fit. */
export function ResponsiveSvg({ label, points, className, children }: ResponsiveSvgProps): ReactNode {
  const [ref, canvas] = useCanvasSize();
  return (
    <div ref={ref} className={clsx('relative min-h-0 min-w-0', className)}>
      <svg
        role="img"
        aria-label={label}
        viewBox={canvas ? `0 0 ${canvas.width} ${canvas.height}` : undefined}
        className="absolute inset-0 size-full overflow-visible select-none"
      >
        {canvas && children(canvas)}
      </svg>
      {points && canvas && <AccessiblePointsTable points={points} />}
    </div>
  );
}

export type CoordinatePlaneProps = Omit<ResponsiveSvgProps, 'children'> &
  AxisNaming & {
    box: Box;
    children: (viewport: Viewport) => ReactNode;
  };

/** A `ResponsiveSvg` whose viewport contains `box`, with the same scale on both axes. `PlotBackground` draws and names the axes. */
export function CoordinatePlane({
  box,
  axisSymbols,
  axisNames,
  children,
  ...svgProps
}: CoordinatePlaneProps): ReactNode {
  const pointCount = svgProps.points?.length;
  // A stable viewport lets the layers be memoized.
  const getViewport = useMemo(
    () => memoizeByIdentity((canvas: CanvasSize) => fitViewport(box, canvas, pointCount, { axisSymbols, axisNames })),
    [box, pointCount, axisSymbols, axisNames],
  );
  return (
    <ResponsiveSvg {...svgProps} className={clsx('text-figure', svgProps.className)}>
      {(canvas) => children(getViewport(canvas))}
    </ResponsiveSvg>
  );
}

/** The background, grid and border of a plot. The half-planes of `line`, and `children`, are below the grid. */
export function PlotBackground({
  viewport,
  line,
  children,
}: {
  viewport: Viewport;
  line?: Line;
  children?: ReactNode;
}): ReactNode {
  const outline = formatSvgPoints(listCorners(viewport.area));
  return (
    <>
      <polygon points={outline} className="fill-card" />
      {line && <HalfPlanes line={line} viewport={viewport} />}
      {children}
      <Grid axes={viewport.axes} em={viewport.em} />
      <polygon points={outline} fill="none" strokeWidth="0.05em" className="stroke-subtle/60" />
    </>
  );
}

const MAX_SVG_POINTS = 300;

function createPointPainter(
  points: readonly PointText[],
  { toPointPixels, markRadius: radius }: Viewport,
  opacity: number,
): PaintFunction {
  return (context, getColor) => {
    const [positiveColor, negativeColor] = [getColor('positive'), getColor('negative')];
    context.globalAlpha = 0.75 * opacity;
    for (const point of points) {
      const { x, y } = toPointPixels(point);
      context.fillStyle = point[2] === 1 ? positiveColor : negativeColor;
      if (point[2] === -1) {
        context.fillRect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
        continue;
      }
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
    }
  };
}

export const DataPoints = memo(function DataPoints({
  points,
  viewport,
  opacity = 1,
}: {
  points: readonly PointText[];
  viewport: Viewport;
  opacity?: number;
}): ReactNode {
  if (points.length > MAX_SVG_POINTS)
    return <CanvasLayer viewport={viewport} onPaint={createPointPainter(points, viewport, opacity)} />;
  return points.map((point, index) => (
    <ClassMarker
      key={index}
      position={viewport.toPointPixels(point)}
      label={point[2]}
      radius={viewport.markRadius}
      opacity={opacity}
    />
  ));
});

/** Redraws `point` above the others, in a ring that hides its neighbours enough for it to stand out of a cluster. */
export function HighlightedPoint({ point, viewport }: { point: PointText; viewport: Viewport }): ReactNode {
  const position = viewport.toPointPixels(point);
  return (
    <g data-emphasized-point>
      <Circle
        center={position}
        r={viewport.ringRadius}
        strokeWidth="0.13em"
        className="fill-card/75 stroke-foreground"
      />
      <ClassMarker position={position} label={point[2]} radius={viewport.emphasizedRadius} />
    </g>
  );
}

/** A thin, dashed ring, for a point that is secondary to the highlighted one. */
export function OutlinedPoint({ point, viewport }: { point: PointText; viewport: Viewport }): ReactNode {
  const position = viewport.toPointPixels(point);
  return (
    <g>
      <ClassMarker position={position} label={point[2]} radius={viewport.markRadius} />
      <Circle
        center={position}
        r={viewport.markRadius + 0.3 * viewport.em}
        strokeWidth="0.08em"
        strokeDasharray="0.2em 0.14em"
        className="fill-none stroke-muted"
      />
    </g>
  );
}
