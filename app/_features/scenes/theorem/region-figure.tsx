import { pairs } from 'd3-array';
import { type ReactNode, useMemo } from 'react';
import { formatCount } from '#lib/notation/notation.ts';
import { formatMeasure, formatMeasureEquation } from '#lib/notation/proof-formulas.ts';
import { PROOF_FORMULAS } from '#lib/notation/theory-formulas.ts';
import { addScaledVector, computeDisplacement, interpolatePositions, ORIGIN, scaleVector } from '#lib/plot/geometry.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import type { ProofRun } from '#lib/scenes/theorem/proof-run.ts';
import { ClippedLine } from '#app/_features/plot/boundary.tsx';
import { LegendEntry } from '#app/_features/plot/legend.tsx';
import { Arrow, formatSvgPoints, Polyline } from '#app/_features/plot/shapes.tsx';
import { FigureLabels } from './figure-labels.tsx';
import {
  getCircleBox,
  getSeparatorDirection,
  LengthMark,
  OriginCircle,
  sampleArc,
  SEPARATOR_STROKE,
} from './proof-marks.tsx';
import { SeparatorAxis, SeparatorAxisLegendEntry, WeightSpaceFigure } from './weight-space-figure.tsx';

/** The first updates tip to tail, and the circular segment to which the two bounds confine their sum. */
export function RegionFigure({ theorem, path, pathEnd }: ProofRun): ReactNode {
  const { boundsFromZero, weights } = PROOF_FORMULAS;
  const [minProjection, maxNorm] = [theorem.computeMinProjection(pathEnd.k), theorem.computeMaxNorm(pathEnd.k)];
  const box = useMemo(() => getCircleBox(maxNorm), [maxNorm]);

  function renderLayers(viewport: Viewport): ReactNode {
    const { toPixels, em } = viewport;
    const direction = getSeparatorDirection(theorem);
    const tangent = { x: -direction.y, y: direction.x };
    const halfAngle = Math.acos(Math.min(1, minProjection / maxNorm));
    const arc = sampleArc(ORIGIN, maxNorm, Math.atan2(direction.y, direction.x) - halfAngle, 2 * halfAngle);
    const line = { w: direction, b: -minProjection };
    const [origin, tip] = [toPixels(ORIGIN), toPixels(pathEnd.w)];
    const backward = computeDisplacement(toPixels(direction), origin);
    const radiusEnd = toPixels(scaleVector(direction, -maxNorm));
    const vertices = path.map(({ w }) => toPixels(w));
    return (
      <>
        <polygon points={formatSvgPoints(arc.map(toPixels))} className="fill-accent/15" />
        <OriginCircle radius={maxNorm} viewport={viewport} isEmphasized />
        <LengthMark from={origin} to={radiusEnd} em={em} className="stroke-foreground" />
        <ClippedLine line={line} viewport={viewport} strokeStyle={SEPARATOR_STROKE} />
        <SeparatorAxis theorem={theorem} viewport={viewport} />
        {pairs(vertices).map(([from, to], index) => (
          <Arrow key={index} from={from} to={to} width={em / 10} className="text-subtle" />
        ))}
        <Polyline
          points={[tip, toPixels(scaleVector(direction, pathEnd.projection))]}
          width={0.1}
          dash={[0.2]}
          className="stroke-accent"
        />
        <Arrow from={origin} to={tip} width={em / 5} className="text-accent" />
        <FigureLabels
          bounds={viewport}
          paths={[
            sampleArc(ORIGIN, maxNorm).map(toPixels),
            viewport.clipLine(line) ?? [],
            [tip, origin, toPixels(scaleVector(direction, maxNorm))],
            vertices,
            [origin, radiusEnd],
          ]}
          labels={[
            { text: weights, anchor: tip, direction: computeDisplacement(origin, tip), role: 'weights' },
            {
              text: formatMeasureEquation(boundsFromZero.minProjection, minProjection),
              anchor: toPixels(addScaledVector(scaleVector(direction, minProjection), tangent, -0.7 * maxNorm)),
              direction: backward,
              role: 'reference',
            },
            {
              text: formatMeasureEquation(boundsFromZero.maxNorm, maxNorm),
              anchor: interpolatePositions(origin, radiusEnd, 0.5),
              direction: { x: backward.y, y: -backward.x },
            },
          ]}
        />
      </>
    );
  }

  return (
    <WeightSpaceFigure
      box={box}
      label={`After ${formatCount(pathEnd.k, 'update')}, w is beyond a line at ${formatMeasure(minProjection)} along w*, and inside a circle of radius ${formatMeasure(maxNorm)}.`}
      legendEntries={
        <>
          <SeparatorAxisLegendEntry />
          <LegendEntry icon={<Arrow from={{ x: 0, y: 8 }} to={{ x: 16, y: 8 }} width={2} className="text-subtle" />}>
            updates
          </LegendEntry>
          <LegendEntry icon={<rect width={16} height={16} className="fill-accent/25" />}>
            possible {weights}
          </LegendEntry>
        </>
      }
    >
      {renderLayers}
    </WeightSpaceFigure>
  );
}
