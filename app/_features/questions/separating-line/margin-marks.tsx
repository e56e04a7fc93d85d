// The marks that show a separating line's margin as a distance in the plot.
import { least } from 'd3-array';
import type { ReactNode } from 'react';
import type { PointText } from '#lib/perceptron/setup.ts';
import { computeActivationAtPosition, projectOntoLine } from '#lib/plot/boundary.ts';
import { convertToPosition, interpolatePositions, type Line, type Vector2 } from '#lib/plot/geometry.ts';
import { estimateTextSize, layoutLabels } from '#lib/plot/labels.ts';
import {
  createSegmentObstacle,
  listLineObstacles,
  listPointObstacles,
  OBSTACLE_COSTS,
  type Obstacle,
} from '#lib/plot/obstacles.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import { formatDistance } from '#lib/questions/separating-line/separating-line.ts';
import { PlotLabels } from '#app/_features/plot/plot-labels.tsx';
import { Polyline } from '#app/_features/plot/shapes.tsx';
import { Band, type BandStyle } from '#app/_features/plot/band.tsx';

const BAND_STYLE: BandStyle = {
  fillClassName: 'fill-foreground/8',
  edgeStroke: { width: 0.05, className: 'stroke-muted' },
};

interface MarginProps {
  /** Its `w` is a unit vector. */
  line: Line;
  distance: number;
  viewport: Viewport;
}

/** The band of positions within `distance` of `line`. Its edges touch the nearest points. */
export function MarginBand({ line, distance, viewport }: MarginProps): ReactNode {
  return <Band line={line} from={-distance} to={distance} viewport={viewport} {...BAND_STYLE} />;
}

/** A perpendicular from `line` to the nearest point of each class, and a label with its length. */
export function MarginMeasure({
  line,
  distance,
  viewport,
  points,
  obstacles,
}: MarginProps & { points: readonly PointText[]; obstacles: readonly Obstacle[] }): ReactNode {
  const { em, toPixels } = viewport;
  const segments = [1, -1].flatMap((label): [Vector2, Vector2][] => {
    const positions = points.filter((point) => point[2] === label).map(convertToPosition);
    const nearest = least(positions, (position) => Math.abs(computeActivationAtPosition(line, position)));
    return nearest ? [[toPixels(nearest), toPixels(projectOntoLine(line, nearest))]] : [];
  });
  const [anchor, ...alternativeAnchors] = segments.map((segment) => interpolatePositions(...segment, 0.5));
  if (!anchor) return null;

  const text = `margin ${formatDistance(distance)}`;
  const labels = layoutLabels(
    [
      {
        text,
        anchor,
        alternativeAnchors,
        size: estimateTextSize(text, em, true),
        className: 'font-bold text-foreground',
        isFilled: true,
      },
    ],
    viewport,
    [
      ...obstacles,
      ...segments.map((segment) => createSegmentObstacle(segment, 0.3 * em)),
      ...listLineObstacles(line, viewport, OBSTACLE_COSTS.line),
      ...listPointObstacles(points, viewport),
    ],
  );
  return (
    <>
      {segments.map((segment, index) => (
        <Polyline key={index} points={segment} width={0.14} className="stroke-foreground" />
      ))}
      <PlotLabels labels={labels} />
    </>
  );
}
