import type { ReactNode } from 'react';
import type { Dataset, PointText } from '#lib/perceptron/setup.ts';
import type { Box } from '#lib/plot/geometry.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import { PlotBackground, DataPoints, HighlightedPoint } from '../plot/coordinate-plane.tsx';
import { DatasetFigure } from '../plot/dataset-figure.tsx';
import { PlotLabels } from '../plot/plot-labels.tsx';
import { layoutLabels } from '#lib/plot/labels.ts';
import { listPointObstacles } from '#lib/plot/obstacles.ts';

interface DatasetPlotProps {
  dataset: Dataset;
  box: Box;
  highlightedPoint?: PointText;
  renderOverlay?: (viewport: Viewport) => ReactNode;
}

const MAX_NUMBERED_POINTS = 30;

/**
 * Plots a dataset without a run. If it has at most `MAX_NUMBERED_POINTS` points, they are numbered in training order.
 */
export function DatasetPlot({ dataset, box, highlightedPoint, renderOverlay }: DatasetPlotProps): ReactNode {
  const { points } = dataset;
  return (
    // The editor is a tool for the instructor, so its plot does not take the size of a projected figure.
    <DatasetFigure dataset={dataset} box={box} className="[--figure-size:0.875rem]">
      {(viewport) => (
        <>
          <PlotBackground viewport={viewport} />
          <DataPoints points={points} viewport={viewport} />
          {highlightedPoint && <HighlightedPoint point={highlightedPoint} viewport={viewport} />}
          {points.length <= MAX_NUMBERED_POINTS && (
            <TrainingOrder points={points} highlightedPoint={highlightedPoint} viewport={viewport} />
          )}
          {renderOverlay?.(viewport)}
        </>
      )}
    </DatasetFigure>
  );
}

interface TrainingOrderProps extends Pick<DatasetPlotProps, 'highlightedPoint'> {
  points: readonly PointText[];
  viewport: Viewport;
}

function TrainingOrder({ points, highlightedPoint, viewport }: TrainingOrderProps): ReactNode {
  const requests = points.map((point, index) => ({
    text: String(index + 1),
    anchor: viewport.toPointPixels(point),
    radius: point === highlightedPoint ? viewport.ringRadius : viewport.markRadius,
    direction: { x: 1, y: -1 },
    className: 'font-semibold text-foreground',
  }));
  return <PlotLabels labels={layoutLabels(requests, viewport, listPointObstacles(points, viewport))} />;
}
