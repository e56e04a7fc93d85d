'use client';

import { type ReactNode, useMemo } from 'react';
import { computeTrajectoryKey } from '#lib/perceptron/setup.ts';
import { computeArrowScale, computeFrame } from '#lib/plot/frame.ts';
import { describePlot } from '#lib/plot/text-alternative.ts';
import { buildPlotContent, type Emphasis, getEmphasizedPoint, type PlotContent } from '#lib/plot/plot-content.ts';
import type { RunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { layoutAnnotations, listMarkObstacles } from '#lib/plot/annotations.ts';
import { convertWeightsToLine, hasLine, scaleVector } from '#lib/plot/geometry.ts';
import type { Obstacle } from '#lib/plot/obstacles.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import { layoutWeightArrows } from '#lib/plot/weight-arrows.ts';
import { PlotBackground, DataPoints, HighlightedPoint, OutlinedPoint } from './coordinate-plane.tsx';
import { DatasetFigure } from './dataset-figure.tsx';
import { Annotations } from './annotations.tsx';
import { DecisionBoundary, HalfPlanes, useAnimatedLine, PreviousLines } from './boundary.tsx';
import { DEFAULT_STROKE, PREVIOUS_LINE_STROKE } from './shapes.tsx';
import { LineLegendEntry } from './legend.tsx';
import { UpdateArrows, WeightsArrow } from './weight-arrows.tsx';

/** In a dataset with more points, the others are dimmed while one is emphasized. */
const MAX_UNDIMMED_POINTS = 40;

interface PlotProps {
  runSnapshot: Pick<RunSnapshot, 'setup' | 'weights' | 'rows' | 'nextPoint' | 'verdict'>;
  /** Defaults to `visited`. */
  emphasis?: Emphasis;
  /** Omits the coordinates from the labels of points. */
  hidesNumbers?: boolean;
  /** Replaces the default accessible description. */
  label?: string;
  /** The legend's name for the current line. */
  lineName?: string;
  extraLegendEntries?: ReactNode;
  /** Extra layers that a question adds: `renderUnderlay` is drawn below the points, and `renderOverlay` above everything. */
  renderUnderlay?: (viewport: Viewport) => ReactNode;
  renderOverlay?: (viewport: Viewport, markObstacles: readonly Obstacle[]) => ReactNode;
  /** Returns the shapes of the extra layers that labels must avoid. `markObstacles` are those of the plot's own marks. */
  listObstacles?: (viewport: Viewport, markObstacles: readonly Obstacle[]) => Obstacle[];
  /** Applied to the layers that depict the current weights. */
  weightsClassName?: string;
  /** Sets the size of the plot. */
  className: string;
}

export function Plot(props: PlotProps): ReactNode {
  const {
    runSnapshot,
    emphasis = 'visited',
    hidesNumbers,
    label,
    lineName = 'line',
    extraLegendEntries,
    className,
  } = props;
  const { setup } = runSnapshot;
  const frame = useMemo(() => computeFrame(setup), [setup]);
  const plotContent = useMemo(() => {
    const isCyclic = runSnapshot.verdict?.type === 'cycles';
    return { ...buildPlotContent(runSnapshot, { emphasis, isCyclic }), hidesNumbers };
  }, [runSnapshot, emphasis, hidesNumbers]);
  const arrowScale = computeArrowScale(frame, plotContent);

  return (
    <DatasetFigure
      dataset={setup.dataset}
      box={frame.box}
      label={label ?? describePlot(plotContent)}
      className={className}
      legendEntries={
        <>
          <LineLegendEntry strokeStyle={DEFAULT_STROKE} isHidden={!hasLine(plotContent.weights)}>
            {lineName}
          </LineLegendEntry>
          {extraLegendEntries}
          <LineLegendEntry strokeStyle={PREVIOUS_LINE_STROKE} isHidden={!plotContent.previousLines.some(hasLine)}>
            previous line
          </LineLegendEntry>
        </>
      }
    >
      {(viewport) => (
        <PlotLayers
          key={computeTrajectoryKey(setup)}
          plotContent={plotContent}
          viewport={viewport}
          arrowScale={arrowScale}
          {...props}
        />
      )}
    </DatasetFigure>
  );
}

interface PlotLayersProps extends PlotProps {
  plotContent: PlotContent;
  viewport: Viewport;
  arrowScale: number;
}

/** The layers of the plot, from back to front. */
function PlotLayers({
  plotContent,
  viewport,
  arrowScale,
  renderUnderlay,
  renderOverlay,
  listObstacles,
  weightsClassName,
}: PlotLayersProps): ReactNode {
  const { dataset, weights, previousLines, update, lastPoint, nextPoint } = plotContent;
  const { em, toPixels } = viewport;
  const line = useAnimatedLine(convertWeightsToLine(weights));
  const markObstacles = useMemo(
    () => listMarkObstacles(plotContent, viewport, arrowScale),
    [plotContent, viewport, arrowScale],
  );
  const annotations = useMemo(() => {
    const extraObstacles = listObstacles?.(viewport, markObstacles) ?? [];
    return layoutAnnotations(plotContent, viewport, arrowScale, [...extraObstacles, ...markObstacles]);
  }, [plotContent, viewport, arrowScale, listObstacles, markObstacles]);

  const {
    weights: [origin],
    sum,
  } = layoutWeightArrows(plotContent, viewport, arrowScale);
  const emphasizedPoint = getEmphasizedPoint(plotContent);
  const isDimmed = emphasizedPoint && dataset.points.length > MAX_UNDIMMED_POINTS;

  return (
    <>
      <PlotBackground viewport={viewport}>
        <g className={weightsClassName}>
          <HalfPlanes line={line} viewport={viewport} />
        </g>
      </PlotBackground>
      {renderUnderlay?.(viewport)}
      <PreviousLines weightsList={previousLines} viewport={viewport} />
      <g className={weightsClassName}>
        <DecisionBoundary line={line} viewport={viewport} />
      </g>
      <DataPoints points={dataset.points} viewport={viewport} opacity={isDimmed ? 0.5 : 1} />
      {lastPoint && nextPoint && <OutlinedPoint point={nextPoint} viewport={viewport} />}
      {emphasizedPoint && <HighlightedPoint point={emphasizedPoint} viewport={viewport} />}
      {sum && update && <UpdateArrows sum={sum} label={update.point[2]} em={em} />}
      <g className={weightsClassName}>
        <WeightsArrow arrow={[origin, toPixels(scaleVector(line.w, arrowScale))]} em={em} />
      </g>
      <Annotations annotations={annotations} em={em} weightsClassName={weightsClassName} />
      {renderOverlay?.(viewport, markObstacles)}
    </>
  );
}
