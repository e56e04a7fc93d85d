import type { ReactNode } from 'react';
import type { PointText } from '#lib/perceptron/setup.ts';
import type { Vector2 } from '#lib/plot/geometry.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import { formatSvgPoints } from './shapes.tsx';

/** Draws the convex hull of each class of `points`, which must have at most three points in a class. */
export function ClassHulls({ points, viewport }: { points: readonly PointText[]; viewport: Viewport }): ReactNode {
  return [1, -1].map((label) => (
    <Hull
      key={label}
      vertices={points.filter(([, , y]) => y === label).map(viewport.toPointPixels)}
      className={label === 1 ? 'fill-positive/15 stroke-positive' : 'fill-negative/15 stroke-negative'}
    />
  ));
}

/** Draws the convex hull of at most three `vertices`, in pixels. */
export function Hull({ vertices, className }: { vertices: Vector2[]; className: string }): ReactNode {
  return (
    <polygon points={formatSvgPoints(vertices)} strokeWidth="0.15em" strokeLinejoin="round" className={className} />
  );
}
