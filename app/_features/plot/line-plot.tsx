import { type ReactNode, useMemo } from 'react';
import { computeBoundingBox, convertWeightsToLine, convertToPosition } from '#lib/plot/geometry.ts';
import { describePlot } from '#lib/plot/text-alternative.ts';
import { type PlotContent, buildPlotContent } from '#lib/plot/plot-content.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import type { RunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { requestBoundaryNote } from '#lib/plot/annotations.ts';
import { layoutLabels } from '#lib/plot/labels.ts';
import { listPointObstacles } from '#lib/plot/obstacles.ts';
import { PreviousLines, ClippedLine, useAnimatedLine } from './boundary.tsx';
import { BoundaryNote } from './annotations.tsx';
import { PlotBackground, CoordinatePlane, DataPoints } from './coordinate-plane.tsx';

interface LinePlotProps {
  runSnapshot: RunSnapshot;
  /** The padding around the points, in data units. */
  padding?: number;
  /** Omits the note that there is no line, for a plot whose caption says so. */
  hidesNote: boolean;
  className: string;
}

/** A compact plot for side-by-side use: the points, the current line and previous lines, without arrows or labels. */
export function LinePlot({ runSnapshot, padding = 0, hidesNote, className }: LinePlotProps): ReactNode {
  const { dataset } = runSnapshot.setup;
  const box = useMemo(() => computeBoundingBox(dataset.points.map(convertToPosition), padding), [dataset, padding]);
  const plotContent = buildPlotContent(runSnapshot, {
    emphasis: 'visited',
    isCyclic: runSnapshot.verdict?.type !== 'converged',
  });
  return (
    <CoordinatePlane
      box={box}
      label={describePlot(plotContent)}
      points={dataset.points}
      axisNames={dataset.axes}
      className={className}
    >
      {(viewport) => <LineLayers {...plotContent} hidesNote={hidesNote} viewport={viewport} />}
    </CoordinatePlane>
  );
}

type LineLayersProps = Pick<PlotContent, 'dataset' | 'weights'> &
  Partial<Pick<PlotContent, 'previousLines'>> & { hidesNote?: boolean; viewport: Viewport };

export function LineLayers({ dataset, weights, previousLines = [], hidesNote, viewport }: LineLayersProps): ReactNode {
  const line = useAnimatedLine(convertWeightsToLine(weights));
  const noteRequest =
    !hidesNote && line.w.x === 0 && line.w.y === 0 && requestBoundaryNote(line, dataset.points, viewport);
  const [note] = noteRequest ? layoutLabels([noteRequest], viewport, listPointObstacles(dataset.points, viewport)) : [];
  return (
    <>
      <PlotBackground viewport={viewport} line={line} />
      <PreviousLines weightsList={previousLines.slice(-4)} viewport={viewport} />
      <ClippedLine line={line} viewport={viewport} />
      <DataPoints points={dataset.points} viewport={viewport} />
      {note && <BoundaryNote note={note} em={viewport.em} />}
    </>
  );
}
