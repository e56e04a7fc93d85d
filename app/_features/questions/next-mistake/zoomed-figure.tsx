import { memo, type ReactNode } from 'react';
import { formatLabel } from '#lib/notation/notation.ts';
import { memoizeByIdentity } from '#lib/perceptron/memoize.ts';
import type { PointText } from '#lib/perceptron/setup.ts';
import { requestBoundaryNote } from '#lib/plot/annotations.ts';
import { getDataBounds } from '#lib/plot/drawn-line.ts';
import { containsPoint, convertWeightsToLine, expandBox, hasLine } from '#lib/plot/geometry.ts';
import { layoutLabels, listLabelObstacles } from '#lib/plot/labels.ts';
import {
  createDiscObstacle,
  createSegmentObstacle,
  listLineObstacles,
  type Obstacle,
  OBSTACLE_COSTS,
} from '#lib/plot/obstacles.ts';
import { describePlot } from '#lib/plot/text-alternative.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import { computeOverviewArea, computeZoomBox, enlargeMarks, requestSideLabels } from '#lib/plot/zoom.ts';
import { listUpcomingPoints, type NextMistakeData } from '#lib/questions/next-mistake/next-mistake.ts';
import { BoundaryNote } from '#app/_features/plot/annotations.tsx';
import { ClippedLine } from '#app/_features/plot/boundary.tsx';
import { DataPoints, HighlightedPoint, PlotBackground } from '#app/_features/plot/coordinate-plane.tsx';
import { DatasetFigure } from '#app/_features/plot/dataset-figure.tsx';
import { LineLegendEntry } from '#app/_features/plot/legend.tsx';
import { OverviewInset } from '#app/_features/plot/overview-inset.tsx';
import { PlotLabels } from '#app/_features/plot/plot-labels.tsx';
import { DEFAULT_STROKE, getClassTextColor, PREVIOUS_LINE_STROKE } from '#app/_features/plot/shapes.tsx';
import type { QuestionFigureProps } from '../question-view.ts';
import {
  CandidateNumbers,
  type CandidateProps,
  layoutCandidates,
  VoteHeatmap,
  VotesLegendEntry,
} from './candidates.tsx';

const DIMMED_OPACITY = 0.18;

const getZoomBox = memoizeByIdentity((question: CandidateProps['question']) =>
  computeZoomBox(
    [...listUpcomingPoints(question).values()],
    convertWeightsToLine(question.weights),
    getDataBounds(question.setup.dataset).extent,
  ),
);

/**
 * Magnifies the candidates, and dims the other points. The reveal keeps the view and the sides of the line that the
 * question was about, since those explain the mistake. The overview shows the update.
 */
export function ZoomedFigure({ className, ...props }: QuestionFigureProps<NextMistakeData>): ReactNode {
  const { setup, weights, row } = props.question;
  const { dataset } = setup;
  const newWeights = row?.after ?? weights;
  return (
    <DatasetFigure
      dataset={dataset}
      box={getZoomBox(props.question)}
      label={describePlot({ dataset, weights: newWeights, update: row ?? null, nextPoint: null })}
      className={className}
      legendEntries={
        <>
          {/* The two entries share a position, so that the legend has as many rows after the reveal as before it. */}
          {props.answerCounts?.length ? (
            <VotesLegendEntry />
          ) : (
            <LineLegendEntry strokeStyle={DEFAULT_STROKE} isHidden={!hasLine(newWeights)}>
              line
            </LineLegendEntry>
          )}
          <LineLegendEntry strokeStyle={PREVIOUS_LINE_STROKE} isHidden={!row || !hasLine(weights)}>
            previous line
          </LineLegendEntry>
        </>
      }
    >
      {(viewport) => <ZoomedLayers {...props} baseViewport={viewport} />}
    </DatasetFigure>
  );
}

function ZoomedLayers({ baseViewport, ...props }: CandidateProps & { baseViewport: Viewport }): ReactNode {
  const { question } = props;
  const { setup, weights, row } = question;
  const { em, toPointPixels } = baseViewport;
  const candidates = [...listUpcomingPoints(question).values()];
  const viewport = enlargeMarks(baseViewport, candidates);
  const { ringRadius } = viewport;

  const line = convertWeightsToLine(weights);
  const newLine = convertWeightsToLine(row?.after ?? weights);
  const obstacles: Obstacle[] = [
    { box: expandBox(computeOverviewArea(viewport), 0.2 * em), cost: Infinity },
    ...(row ? [createDiscObstacle(toPointPixels(row.point), ringRadius)] : []),
    ...[line, newLine].flatMap((visibleLine) => listLineObstacles(visibleLine, viewport, OBSTACLE_COSTS.line / 2)),
  ];
  const ringObstacles = candidates.map((point) => createDiscObstacle(toPointPixels(point), ringRadius));
  // After an update, a note about the previous line would be misread as one about the new line.
  const note = row ? null : requestBoundaryNote(line, candidates, viewport, 'line');
  if (note?.pointer) obstacles.push(createSegmentObstacle(note.pointer, 0.3 * em));
  const notes = layoutLabels(note ? [note] : [], viewport, [...obstacles, ...ringObstacles]);
  obstacles.push(...notes.flatMap((placedNote) => listLabelObstacles(placedNote, em)));
  const marks = layoutCandidates(props, viewport, line, obstacles);
  const sideLabels = layoutLabels(
    requestSideLabels(line, viewport, (label) => `${row ? 'previous ' : ''}${formatLabel(label)} side`),
    viewport,
    [...marks.flatMap((mark) => listLabelObstacles(mark, em)), ...ringObstacles, ...obstacles],
  );

  return (
    <>
      <PlotBackground viewport={viewport} line={line} />
      <VoteHeatmap {...props} viewport={viewport} />
      <DimmedPoints points={setup.dataset.points} viewport={baseViewport} />
      {row && <ClippedLine line={line} viewport={viewport} strokeStyle={PREVIOUS_LINE_STROKE} />}
      <ClippedLine line={newLine} viewport={viewport} />
      <DataPoints points={candidates} viewport={viewport} />
      {row && <HighlightedPoint point={row.point} viewport={viewport} />}
      <OverviewInset setup={setup} weights={row?.after ?? weights} update={row ?? null} viewport={viewport} />
      <PlotLabels
        labels={sideLabels.map((side) => ({
          ...side,
          leader: null,
          className: `${getClassTextColor(side.label)} font-semibold`,
        }))}
      />
      {notes.map((placedNote) => (
        <BoundaryNote key={placedNote.text} note={placedNote} em={em} />
      ))}
      <CandidateNumbers {...props} marks={marks} viewport={viewport} />
    </>
  );
}

const DimmedPoints = memo(function DimmedPoints({
  points,
  viewport,
}: {
  points: readonly PointText[];
  viewport: Viewport;
}): ReactNode {
  const innerArea = expandBox(viewport.area, -viewport.markRadius);
  const visiblePoints = points.filter((point) => containsPoint(innerArea, viewport.toPointPixels(point)));
  return <DataPoints points={visiblePoints} viewport={viewport} opacity={DIMMED_OPACITY} />;
});
