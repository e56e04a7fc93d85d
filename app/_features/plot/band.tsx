import type { ReactNode } from 'react';
import { partitionBox } from '#lib/plot/boundary.ts';
import type { Line } from '#lib/plot/geometry.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import { ClippedLine } from './boundary.tsx';
import { formatSvgPoints, type StrokeStyle } from './shapes.tsx';

export interface BandStyle {
  fillClassName: string;
  edgeStroke: StrokeStyle;
}

interface BandProps extends BandStyle {
  /** Its `w` is a unit vector. */
  line: Line;
  from: number;
  to: number;
  viewport: Viewport;
}

/** The positions whose signed distance from `line` is between `from` and `to`. */
export function Band({ line: { w, b }, from, to, viewport, fillClassName, edgeStroke }: BandProps): ReactNode {
  const edges = [from, to].map((distance) => ({ w, b: b - distance }));
  // The band is the symmetric difference of two half-planes.
  const path = edges
    .map((edge) => partitionBox(viewport.visibleBox, edge).positive)
    .filter((vertices) => vertices.length > 0)
    .map((vertices) => `M${formatSvgPoints(vertices.map(viewport.toPixels))}Z`)
    .join('');
  return (
    <>
      <path d={path} fillRule="evenodd" className={fillClassName} />
      {edges.map((edge, index) => (
        <ClippedLine key={index} line={edge} viewport={viewport} strokeStyle={edgeStroke} />
      ))}
    </>
  );
}
