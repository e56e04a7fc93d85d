import clsx from 'clsx';
import { pairs } from 'd3-array';
import type { ReactNode } from 'react';
import type { TermRole } from '#lib/notation/terms.ts';
import type { Vector2 } from '#lib/plot/geometry.ts';
import { type LabelRequest, layoutLabels } from '#lib/plot/labels.ts';
import { createSegmentObstacle, type Obstacle, OBSTACLE_COSTS } from '#lib/plot/obstacles.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import { ROLE_CLASS_NAMES } from '#app/_features/math/formula-view.tsx';
import { PlotLabels } from '#app/_features/plot/plot-labels.tsx';

export type FigureLabel = LabelRequest & { role?: TermRole };

interface FigureLabelsProps {
  labels: FigureLabel[];
  bounds: Pick<Viewport, 'area' | 'em'>;
  /** The vertices of each polyline that the labels avoid, in pixels. */
  paths: Vector2[][];
  obstacles?: Obstacle[];
}

/** Draws each label in the colour that its `role` has in a formula. */
export function FigureLabels({ labels, bounds, paths, obstacles = [] }: FigureLabelsProps): ReactNode {
  const pathObstacles = paths
    .flatMap((vertices) => pairs(vertices))
    .map((segment) => createSegmentObstacle(segment, 0.4 * bounds.em, OBSTACLE_COSTS.line));
  const requests = labels.map((label) => ({
    radius: 0.2 * bounds.em,
    ...label,
    className: clsx('font-semibold', label.role && ROLE_CLASS_NAMES[label.role]),
  }));
  return <PlotLabels labels={layoutLabels(requests, bounds, [...pathObstacles, ...obstacles])} />;
}
