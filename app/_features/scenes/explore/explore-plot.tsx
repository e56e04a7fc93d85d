import clsx from 'clsx';
import { type ReactNode, useMemo } from 'react';
import { FORMULAS } from '#lib/notation/formulas.ts';
import {
  formatActivation,
  formatApproximateNumber,
  formatLineEquation,
  formatShortNumber,
  formatWeightVector,
} from '#lib/notation/notation.ts';
import { formatSide, formatSideCondition, getSide, SIDE_FORMULAS } from '#lib/notation/side-formulas.ts';
import { getPointAtStep } from '#lib/perceptron/problem.ts';
import type { Setup, WeightsText } from '#lib/perceptron/setup.ts';
import { requestBoundaryNote } from '#lib/plot/annotations.ts';
import {
  computeBoundingBox,
  computeDisplacement,
  convertToPosition,
  convertWeightsToLine,
  hasLine,
  type Line,
  ORIGIN,
  scaleVector,
} from '#lib/plot/geometry.ts';
import { estimateTextSize, layoutLabels, listLabelObstacles } from '#lib/plot/labels.ts';
import {
  createDiscObstacle,
  createSegmentObstacle,
  listLineObstacles,
  listPointObstacles,
  OBSTACLE_COSTS,
} from '#lib/plot/obstacles.ts';
import { describePoints } from '#lib/plot/text-alternative.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import {
  computeArrowScale,
  type Evaluation,
  getExploreGrid,
  MAX_DRAGGED_WEIGHT,
} from '#lib/scenes/explore/exploration.ts';
import { SLIDE_FIGURE_CLASS_NAME } from '#app/_ui/slide.tsx';
import { BoundaryNote } from '#app/_features/plot/annotations.tsx';
import { DecisionBoundary, useAnimatedLine } from '#app/_features/plot/boundary.tsx';
import { DataPoints, PlotBackground } from '#app/_features/plot/coordinate-plane.tsx';
import { DatasetFigure } from '#app/_features/plot/dataset-figure.tsx';
import { ErrorRings } from '#app/_features/plot/error-rings.tsx';
import { LineLegendEntry } from '#app/_features/plot/legend.tsx';
import { PlotLabels } from '#app/_features/plot/plot-labels.tsx';
import { Circle, ClassMarker, DEFAULT_STROKE, getClassTextColor } from '#app/_features/plot/shapes.tsx';
import { layoutSideLabels } from '#app/_features/plot/side-labels.ts';
import { WeightsArrow } from '#app/_features/plot/weight-arrows.tsx';
import { type ExploreControls, WeightsDragOverlay } from './weights-drag-overlay.tsx';

interface ExplorePlotProps {
  setup: Setup;
  weights: WeightsText;
  evaluation: Evaluation;
  selectedIndex: number;
  /** Whether this page is changing `weights`. The line then follows at once, instead of being animated. */
  isEditing: boolean;
  /** Undefined on a read-only screen. */
  controls?: ExploreControls;
}

/** With more points, only the selected one is labelled with its activation. */
const MAX_LABELLED_POINTS = 8;
const MAX_UNCROWDED_POINTS = 40;
const CROWDED_MARK_SCALE = 0.7;
const HANDLE_RADIUS_EM = 0.85;
const SELECTED_RADIUS_EM = 0.45;

export function ExplorePlot(props: ExplorePlotProps): ReactNode {
  const { setup, weights, isEditing, controls } = props;
  const { dataset } = setup;
  const grid = getExploreGrid(dataset);
  // The frame contains every position of a dragged tip, so that the view never moves.
  const box = useMemo(() => {
    const tipBounds = [-1, 1].map((sign) => scaleVector({ x: sign, y: sign }, MAX_DRAGGED_WEIGHT * grid.arrowScale));
    return computeBoundingBox([...tipBounds, ...dataset.points.map(convertToPosition)]);
  }, [dataset, grid]);
  const line = convertWeightsToLine(weights);
  const lineText = hasLine(weights)
    ? `The line is ${formatLineEquation(formatShortNumber, weights)}, and ${formatWeightVector(formatShortNumber, weights)} points to its ${formatSide(1)}.`
    : `There is no line, because ${FORMULAS.zeroWeights}.`;

  return (
    <DatasetFigure
      dataset={dataset}
      box={box}
      label={`${describePoints(dataset.points)} ${lineText}`}
      className={clsx(SLIDE_FIGURE_CLASS_NAME, controls && 'touch-none')}
      legendEntries={
        <LineLegendEntry strokeStyle={DEFAULT_STROKE} isHidden={!hasLine(weights)}>
          line, {formatSideCondition(null)}
        </LineLegendEntry>
      }
    >
      {(viewport) => (
        <>
          {isEditing ? (
            <Layers {...props} line={line} viewport={viewport} />
          ) : (
            <AnimatedLayers {...props} line={line} viewport={viewport} />
          )}
          {controls && (
            <WeightsDragOverlay
              {...controls}
              setup={setup}
              weights={weights}
              tip={scaleVector(line.w, computeArrowScale(line.w, grid))}
              viewport={viewport}
            />
          )}
        </>
      )}
    </DatasetFigure>
  );
}

type LayersProps = ExplorePlotProps & { line: Line; viewport: Viewport };

function AnimatedLayers(props: LayersProps): ReactNode {
  return <Layers {...props} line={useAnimatedLine(props.line)} />;
}

function Layers({ setup: { dataset }, evaluation, selectedIndex, controls, line, ...props }: LayersProps): ReactNode {
  const { points } = dataset;
  // The frame includes the origin, so a large dataset is more crowded than in other plots.
  const isCrowded = points.length > MAX_UNCROWDED_POINTS;
  const viewport = useMemo(
    () =>
      isCrowded ? { ...props.viewport, markRadius: CROWDED_MARK_SCALE * props.viewport.markRadius } : props.viewport,
    [isCrowded, props.viewport],
  );
  const { em, markRadius, toPixels, toPointPixels } = viewport;
  const arrowScale = computeArrowScale(line.w, getExploreGrid(dataset));
  const [origin, tip] = [toPixels(ORIGIN), toPixels(scaleVector(line.w, arrowScale))];
  const selectedPoint = getPointAtStep(points, selectedIndex);
  const selectedRadius = Math.max(markRadius, SELECTED_RADIUS_EM * em);
  const misclassifiedPoints = evaluation.misclassifiedIndexes.map((index) => getPointAtStep(points, index));

  const sideLabels = layoutSideLabels(line, viewport, (side) => `${formatSide(side)}: ${formatSideCondition(side)}`);
  const pointObstacles = useMemo(() => listPointObstacles(points, viewport), [points, viewport]);
  const obstacles = [
    ...sideLabels.flatMap((label) => listLabelObstacles(label, em)),
    createDiscObstacle(tip, HANDLE_RADIUS_EM * em),
    createSegmentObstacle([origin, tip], 0.4 * em, OBSTACLE_COSTS.arrow),
    ...listLineObstacles(line, viewport, OBSTACLE_COSTS.line),
    ...pointObstacles,
  ];
  const noteRequest = requestBoundaryNote(line, points, viewport);
  const [note] = layoutLabels(noteRequest ? [noteRequest] : [], viewport, obstacles);

  const otherIndexes = points.length > MAX_LABELLED_POINTS ? [] : [...points.keys()].toSpliced(selectedIndex, 1);
  const activationRequests = [selectedIndex, ...otherIndexes].map((index) => {
    const a = evaluation.getActivation(index);
    const side = getSide(a);
    const text = formatActivation(formatShortNumber, a);
    const isFilled = index === selectedIndex;
    return {
      text,
      anchor: toPointPixels(getPointAtStep(points, index)),
      radius: selectedRadius + 0.3 * em,
      size: estimateTextSize(text, em, isFilled),
      isFilled,
      className: clsx('font-semibold tabular-nums', side ? getClassTextColor(side) : 'text-foreground'),
    };
  });
  const weightsRequest = {
    text: `${SIDE_FORMULAS.weights}${arrowScale === 1 ? '' : ` × ${formatApproximateNumber(arrowScale)}`}`,
    anchor: tip,
    radius: HANDLE_RADIUS_EM * em,
    direction: computeDisplacement(origin, tip),
    className: 'font-bold text-accent',
  };
  const labels = layoutLabels([weightsRequest, ...activationRequests], viewport, [
    ...(note ? listLabelObstacles(note, em) : []),
    ...obstacles,
  ]);

  return (
    <>
      <PlotBackground viewport={viewport} line={line} />
      <DecisionBoundary line={line} viewport={viewport} />
      <ErrorRings points={misclassifiedPoints} viewport={viewport} />
      <DataPoints points={points} viewport={viewport} />
      {isCrowded && (
        <>
          <Circle center={toPointPixels(selectedPoint)} r={1.7 * selectedRadius} className="fill-card" />
          {misclassifiedPoints.includes(selectedPoint) && (
            <ErrorRings points={[selectedPoint]} viewport={{ ...viewport, markRadius: selectedRadius }} />
          )}
        </>
      )}
      <ClassMarker position={toPointPixels(selectedPoint)} label={selectedPoint[2]} radius={selectedRadius} />
      {controls && (
        <Circle
          data-handle
          center={tip}
          r={HANDLE_RADIUS_EM * em}
          strokeWidth="0.08em"
          className="fill-accent/20 stroke-accent"
        />
      )}
      <WeightsArrow arrow={[origin, tip]} em={em} />
      {note && <BoundaryNote note={note} em={em} />}
      <PlotLabels labels={[...sideLabels, ...labels]} />
    </>
  );
}
