import { type ReactNode, useMemo } from 'react';
import { formatLabel, formatPair, formatShortNumber } from '#lib/notation/notation.ts';
import { getLabelRole } from '#lib/notation/terms.ts';
import { PROOF_FORMULAS } from '#lib/notation/theory-formulas.ts';
import type { Dataset, PointText } from '#lib/perceptron/setup.ts';
import {
  computeBoundingBox,
  computeDisplacement,
  computeDistance,
  convertToPosition,
  ORIGIN,
  scaleVector,
  type Vector2,
} from '#lib/plot/geometry.ts';
import { createDiscObstacle, listLineObstacles, listPointObstacles, OBSTACLE_COSTS } from '#lib/plot/obstacles.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import type { Inseparability } from '#lib/scenes/theorem/inseparability.ts';
import { SLIDE_FIGURE_CLASS_NAME } from '#app/_ui/slide.tsx';
import { ClippedLine } from '#app/_features/plot/boundary.tsx';
import { ClassHulls, Hull } from '#app/_features/plot/class-hulls.tsx';
import { DataPoints, HighlightedPoint, PlotBackground } from '#app/_features/plot/coordinate-plane.tsx';
import { DatasetFigure } from '#app/_features/plot/dataset-figure.tsx';
import { LineLegendEntry } from '#app/_features/plot/legend.tsx';
import { Circle, Polyline } from '#app/_features/plot/shapes.tsx';
import { type FigureLabel, FigureLabels } from './figure-labels.tsx';
import { SEPARATOR_STROKE } from './proof-marks.tsx';

/** A label moves this many ems at most to avoid a point that is not in the witness. */
const DIMMED_POINT_COST = 0.4;

/** Draws the convex hulls that make `dataset` inseparable, and marks the position that causes the contradiction. */
export function WitnessFigure({
  dataset,
  inseparability,
}: {
  dataset: Dataset;
  inseparability: Inseparability;
}): ReactNode {
  const { type, points } = inseparability;
  const box = useMemo(() => {
    const reflections = type === 'needs-bias' ? points.map(computeSignedPosition) : [];
    const positions = [...dataset.points.map(convertToPosition), ...reflections];
    const { left, right, bottom, top } = computeBoundingBox(positions);
    // The padding leaves space for the label of an outermost point.
    return computeBoundingBox(positions, 0.07 * Math.max(right - left, top - bottom));
  }, [dataset, type, points]);
  const pointListText = points
    .map((point) => `${formatPair(formatShortNumber, point)} labelled ${formatLabel(point[2])}`)
    .join(', ');

  return (
    <DatasetFigure
      dataset={dataset}
      box={box}
      label={`The data, with these points marked: ${pointListText}.`}
      legendEntries={
        type === 'needs-bias' && <LineLegendEntry strokeStyle={SEPARATOR_STROKE}>a line with a bias</LineLegendEntry>
      }
      className={SLIDE_FIGURE_CLASS_NAME}
    >
      {(viewport) => renderLayers(dataset, inseparability, viewport)}
    </DatasetFigure>
  );
}

function renderLayers(dataset: Dataset, inseparability: Inseparability, viewport: Viewport): ReactNode {
  const { toPixels, toPointPixels, ringRadius } = viewport;
  const { points } = inseparability;
  const isOverlap = inseparability.type === 'overlap';
  const conflict = toPixels(isOverlap ? inseparability.overlap : ORIGIN);
  const listClassVertices = (label: PointText[2]): Vector2[] =>
    points.filter(([, , y]) => y === label).map(toPointPixels);
  const signedVertices = points.map(computeSignedPosition).map(toPixels);
  const hulls = isOverlap ? [listClassVertices(1), listClassVertices(-1)] : [signedVertices];
  const reflectedPoints = isOverlap ? [] : points.filter(([x1, x2, y]) => y === -1 && (x1 !== '0' || x2 !== '0'));
  const isConflictAtPoint = points.some((point) => computeDistance(toPointPixels(point), conflict) < 1);

  const createLabel = (text: string, anchor: Vector2, y: PointText[2]): FigureLabel => ({
    text,
    anchor,
    radius: ringRadius,
    direction: computeDisplacement(conflict, anchor),
    role: getLabelRole(y),
  });
  const labels: FigureLabel[] = [
    {
      text: isOverlap ? 'on both sides?' : 'the origin',
      anchor: conflict,
      radius: ringRadius,
      direction: { x: 1, y: 0 },
    },
    ...points.map((point) => createLabel(formatPair(formatShortNumber, point), toPointPixels(point), point[2])),
    ...reflectedPoints.map((point) =>
      createLabel(PROOF_FORMULAS.signedPoint, toPixels(computeSignedPosition(point)), -1),
    ),
  ];

  return (
    <>
      <PlotBackground viewport={viewport} />
      {!isOverlap && (
        <ClippedLine line={inseparability.lineWithBias} viewport={viewport} strokeStyle={SEPARATOR_STROKE} />
      )}
      <DataPoints points={dataset.points} viewport={viewport} opacity={0.3} />
      {isOverlap ? (
        <ClassHulls points={points} viewport={viewport} />
      ) : (
        <Hull vertices={signedVertices} className="fill-foreground/10 stroke-foreground" />
      )}
      {reflectedPoints.map((point, index) => {
        const reflection = toPixels(computeSignedPosition(point));
        return (
          <g key={index}>
            <Polyline
              points={[toPointPixels(point), reflection]}
              width={0.08}
              dash={[0.25]}
              className="stroke-negative"
            />
            <Circle center={reflection} r="0.3em" strokeWidth="0.12em" className="fill-card stroke-negative" />
          </g>
        );
      })}
      {points.map((point, index) => (
        <HighlightedPoint key={index} point={point} viewport={viewport} />
      ))}
      {!isConflictAtPoint && (
        <Circle center={conflict} r="0.3em" strokeWidth="0.08em" className="fill-foreground stroke-card" />
      )}
      <FigureLabels
        bounds={viewport}
        labels={labels}
        paths={hulls.map((vertices) => [...vertices, ...vertices.slice(0, 1)])}
        obstacles={[
          ...(isOverlap ? [] : listLineObstacles(inseparability.lineWithBias, viewport, OBSTACLE_COSTS.line)),
          ...listPointObstacles(dataset.points, viewport).map((obstacle) => ({ ...obstacle, cost: DIMMED_POINT_COST })),
          ...points.map((point) => createDiscObstacle(toPointPixels(point), ringRadius)),
        ]}
      />
    </>
  );
}

/** Returns yx: a point labelled −1 is reflected through the origin. */
function computeSignedPosition(point: PointText): Vector2 {
  return scaleVector(convertToPosition(point), point[2]);
}
