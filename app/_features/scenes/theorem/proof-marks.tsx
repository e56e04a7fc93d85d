// The marks that the theorem's figures share. Each is drawn at its true length, which requires a run without a bias.
import type { ReactNode } from 'react';
import type { ConvergenceGuarantee } from '#lib/perceptron/convergence-theorem.ts';
import {
  addScaledVector,
  type Box,
  computeBoundingBox,
  computeDisplacement,
  computeDistance,
  normalizeVector,
  ORIGIN,
  type Vector2,
} from '#lib/plot/geometry.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import { ClippedLine } from '#app/_features/plot/boundary.tsx';
import { LegendEntry } from '#app/_features/plot/legend.tsx';
import { Circle, Polyline, type StrokeStyle } from '#app/_features/plot/shapes.tsx';
import { Band, type BandStyle } from '#app/_features/plot/band.tsx';

export const SEPARATOR_STROKE: StrokeStyle = { width: 0.14, className: 'stroke-secondary' };
export const PROOF_BAND_STYLE: BandStyle = {
  fillClassName: 'fill-secondary/12',
  edgeStroke: { width: 0.06, dash: [0.3], className: 'stroke-secondary' },
};

export function getSeparatorDirection({ separator: [x, y] }: ConvergenceGuarantee): Vector2 {
  return { x, y };
}

export function getCircleBox(radius: number): Box {
  return computeBoundingBox([ORIGIN], radius);
}

/** Returns points on the circle of `radius` around `center`, from `startAngle` through `sweepAngle` radians. */
export function sampleArc(center: Vector2, radius: number, startAngle = 0, sweepAngle = 2 * Math.PI): Vector2[] {
  const segmentCount = 64;
  return Array.from({ length: segmentCount + 1 }, (_, index) => {
    const angle = startAngle + (sweepAngle * index) / segmentCount;
    return addScaledVector(center, { x: Math.cos(angle), y: Math.sin(angle) }, radius);
  });
}

export function OriginCircle({
  radius,
  viewport: { toPixels },
  isEmphasized,
}: {
  radius: number;
  viewport: Viewport;
  isEmphasized: boolean;
}): ReactNode {
  const center = toPixels(ORIGIN);
  return (
    <Circle
      center={center}
      r={computeDistance(center, toPixels({ x: radius, y: 0 }))}
      fill="none"
      strokeWidth={isEmphasized ? '0.14em' : '0.07em'}
      className={isEmphasized ? 'stroke-foreground' : 'stroke-subtle'}
    />
  );
}

/** A dimension line with a tick at each end. `from` and `to` are in pixels. */
export function LengthMark({
  from,
  to,
  em,
  className,
}: {
  from: Vector2;
  to: Vector2;
  em: number;
  className: string;
}): ReactNode {
  const { x, y } = normalizeVector(computeDisplacement(from, to));
  const getTick = (end: Vector2): Vector2[] =>
    [-0.25, 0.25].map((offset) => addScaledVector(end, { x: -y, y: x }, offset * em));
  return [[from, to], getTick(from), getTick(to)].map((points, index) => (
    <Polyline key={index} points={points} width={0.13} className={className} />
  ));
}

/** The line of w*, and the band of width γ on each side of it. */
export function MarginBand({ theorem, viewport }: { theorem: ConvergenceGuarantee; viewport: Viewport }): ReactNode {
  const line = { w: getSeparatorDirection(theorem), b: 0 };
  return (
    <>
      <Band line={line} from={-theorem.gamma} to={theorem.gamma} viewport={viewport} {...PROOF_BAND_STYLE} />
      <ClippedLine line={line} viewport={viewport} strokeStyle={SEPARATOR_STROKE} />
    </>
  );
}

export function BandLegendEntry({ children }: { children: ReactNode }): ReactNode {
  return (
    <LegendEntry icon={<rect x={1} y={1} width={14} height={14} className="fill-secondary/20 stroke-secondary" />}>
      {children}
    </LegendEntry>
  );
}
