import { type ReactNode, useMemo } from 'react';
import { formatPair, formatShortNumber } from '#lib/notation/notation.ts';
import { formatMeasureEquation } from '#lib/notation/proof-formulas.ts';
import { PROOF_FORMULAS } from '#lib/notation/theory-formulas.ts';
import { projectOntoLine } from '#lib/plot/boundary.ts';
import {
  computeDisplacement,
  convertToPosition,
  interpolatePositions,
  ORIGIN,
  scaleVector,
} from '#lib/plot/geometry.ts';
import { listPointObstacles } from '#lib/plot/obstacles.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import type { ProofRun } from '#lib/scenes/theorem/proof-run.ts';
import { SLIDE_FIGURE_CLASS_NAME } from '#app/_ui/slide.tsx';
import { DataPoints, HighlightedPoint, PlotBackground } from '#app/_features/plot/coordinate-plane.tsx';
import { DatasetFigure } from '#app/_features/plot/dataset-figure.tsx';
import { Arrow, Polyline } from '#app/_features/plot/shapes.tsx';
import { FigureLabels } from './figure-labels.tsx';
import { getCircleBox, getSeparatorDirection, LengthMark, MarginBand, OriginCircle } from './proof-marks.tsx';

/** The data, with either the circle of radius R or the separator w* and its margin emphasized. */
export function AssumptionsFigure({
  subject,
  proofRun,
}: {
  proofRun: ProofRun;
  subject: 'radius' | 'margin';
}): ReactNode {
  const { setup, isExample, theorem, farthestPoint, nearestPoint } = proofRun;
  const box = useMemo(() => getCircleBox(Math.max(1, proofRun.theorem.R)), [proofRun]);
  const label =
    subject === 'radius'
      ? `A circle around the origin contains every point, and passes through the farthest, ${formatPair(formatShortNumber, farthestPoint)}.`
      : `A line through the origin separates the classes. An empty band on each side of it reaches the nearest point, ${formatPair(formatShortNumber, nearestPoint)}.`;
  return (
    <DatasetFigure
      dataset={setup.dataset}
      box={box}
      label={label}
      legendEntries={isExample && <li className="ml-auto font-semibold text-foreground">Example data, no bias</li>}
      className={SLIDE_FIGURE_CLASS_NAME}
    >
      {(viewport) => (
        <>
          <PlotBackground viewport={viewport} />
          <OriginCircle radius={theorem.R} viewport={viewport} isEmphasized={subject === 'radius'} />
          {subject === 'radius' ? renderRadiusLayers(proofRun, viewport) : renderMarginLayers(proofRun, viewport)}
        </>
      )}
    </DatasetFigure>
  );
}

function renderRadiusLayers({ setup: { dataset }, theorem, farthestPoint }: ProofRun, viewport: Viewport): ReactNode {
  const { toPixels, toPointPixels } = viewport;
  const [origin, end] = [toPixels(ORIGIN), toPointPixels(farthestPoint)];
  const { x, y } = computeDisplacement(origin, end);
  return (
    <>
      <Polyline points={[origin, end]} width={0.14} className="stroke-foreground" />
      <DataPoints points={dataset.points} viewport={viewport} />
      <HighlightedPoint point={farthestPoint} viewport={viewport} />
      <FigureLabels
        bounds={viewport}
        paths={[[origin, end]]}
        obstacles={listPointObstacles(dataset.points, viewport)}
        labels={[
          {
            text: formatMeasureEquation(PROOF_FORMULAS.radius, theorem.R),
            anchor: interpolatePositions(origin, end, 0.4),
            direction: { x: -y, y: x },
          },
        ]}
      />
    </>
  );
}

function renderMarginLayers({ setup: { dataset }, theorem, nearestPoint }: ProofRun, viewport: Viewport): ReactNode {
  const { toPixels, em } = viewport;
  const direction = getSeparatorDirection(theorem);
  const line = { w: direction, b: 0 };
  const [origin, tip] = [toPixels(ORIGIN), toPixels(direction)];
  // The dimension line is opposite the nearest point, whose mark would cover it.
  const foot = scaleVector(projectOntoLine(line, convertToPosition(nearestPoint)), -1);
  const edge = toPixels({ x: foot.x + theorem.gamma * direction.x, y: foot.y + theorem.gamma * direction.y });
  const outward = computeDisplacement(origin, tip);
  return (
    <>
      <MarginBand theorem={theorem} viewport={viewport} />
      <DataPoints points={dataset.points} viewport={viewport} />
      <HighlightedPoint point={nearestPoint} viewport={viewport} />
      <LengthMark from={toPixels(foot)} to={edge} em={em} className="stroke-secondary" />
      <Arrow from={origin} to={tip} width={em / 5} className="text-secondary" />
      <FigureLabels
        bounds={viewport}
        paths={[viewport.clipLine(line) ?? [], [origin, tip]]}
        obstacles={listPointObstacles(dataset.points, viewport)}
        labels={[
          { text: PROOF_FORMULAS.separator, anchor: tip, direction: outward, role: 'reference' },
          {
            text: formatMeasureEquation(PROOF_FORMULAS.margin, theorem.gamma),
            anchor: edge,
            direction: outward,
            role: 'reference',
          },
        ]}
      />
    </>
  );
}
