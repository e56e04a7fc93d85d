import type { ReactNode } from 'react';
import type { Vector2 } from '#lib/plot/geometry.ts';
import { Circle, PlotLabel } from './shapes.tsx';

export const UNLABELLED_RADIUS_EM = 0.8;

/** A point whose class is unknown. */
export function UnlabelledPoint({ position, em }: { position: Vector2; em: number }): ReactNode {
  return (
    <>
      <Circle
        center={position}
        r={UNLABELLED_RADIUS_EM * em}
        strokeWidth="0.1em"
        className="fill-foreground stroke-card"
      />
      <PlotLabel position={position} className="fill-card stroke-none! font-bold">
        ?
      </PlotLabel>
    </>
  );
}
