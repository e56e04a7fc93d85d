import clsx from 'clsx';
import { type ReactNode, useMemo } from 'react';
import { formatPair, formatShortNumber } from '#lib/notation/notation.ts';
import type { Dataset } from '#lib/perceptron/setup.ts';
import { computeBoundingBox, convertToPosition, convertWeightsToLine } from '#lib/plot/geometry.ts';
import { describePoints } from '#lib/plot/text-alternative.ts';
import { EXAMPLE_FLOWER, IRIS_DATASET, NEW_FLOWER, SEPARATING_WEIGHTS } from '#lib/scenes/problem/iris-problem.ts';
import { SLIDE_FIGURE_CLASS_NAME } from '#app/_ui/slide.tsx';
import { ClippedLine } from '#app/_features/plot/boundary.tsx';
import { DataPoints, PlotBackground } from '#app/_features/plot/coordinate-plane.tsx';
import { DatasetFigure } from '#app/_features/plot/dataset-figure.tsx';
import { PlotLabels } from '#app/_features/plot/plot-labels.tsx';
import { Circle, PlotLabel, Polyline } from '#app/_features/plot/shapes.tsx';
import { layoutSideLabels } from '#app/_features/plot/side-labels.ts';
import { UnlabelledPoint } from '#app/_features/plot/unlabelled-point.tsx';

const IRIS_BOX = computeBoundingBox(IRIS_DATASET.points.map(convertToPosition));
const SEPARATING_LINE = convertWeightsToLine(SEPARATING_WEIGHTS);
const CLUSTERS_TEXT = 'The setosa flowers have petals of 1 to 1.9 cm, and the versicolor flowers of 3 to 5.1 cm.';
const SINGLE_FLOWER_DATASET: Dataset = { ...IRIS_DATASET, points: [EXAMPLE_FLOWER] };

/** The classes are not introduced yet. The legend keeps its space, so that the axes do not move on the next slide. */
export function SingleFlowerPlot(): ReactNode {
  const coordinatesText = formatPair(formatShortNumber, EXAMPLE_FLOWER);
  return (
    <DatasetFigure
      dataset={SINGLE_FLOWER_DATASET}
      box={IRIS_BOX}
      label={`Plot of one point at ${coordinatesText}, with sepal length across and petal length up.`}
      className={clsx(SLIDE_FIGURE_CLASS_NAME, '[&>ul]:invisible [&_table]:hidden')}
    >
      {(viewport) => {
        const { area, em } = viewport;
        const position = viewport.toPointPixels(EXAMPLE_FLOWER);
        return (
          <>
            <PlotBackground viewport={viewport} />
            <Polyline
              points={[{ x: area.left, y: position.y }, position, { x: position.x, y: area.top }]}
              width={0.1}
              dash={[0.35]}
              className="stroke-foreground"
            />
            <Circle center={position} r={em / 2} className="fill-foreground" />
            <g className="fill-foreground font-bold">
              <PlotLabel position={{ x: position.x, y: position.y - 1.4 * em }}>{coordinatesText}</PlotLabel>
              <PlotLabel position={{ x: area.left + em / 2, y: position.y - em }} textAnchor="start">
                {formatShortNumber(EXAMPLE_FLOWER[1])} cm
              </PlotLabel>
              <PlotLabel position={{ x: position.x + em / 2, y: area.top - em }} textAnchor="start">
                {formatShortNumber(EXAMPLE_FLOWER[0])} cm
              </PlotLabel>
            </g>
          </>
        );
      }}
    </DatasetFigure>
  );
}

export function LabelledPointsPlot({ dataset }: { dataset: Dataset }): ReactNode {
  const { points } = dataset;
  const box = useMemo(() => computeBoundingBox(points.map(convertToPosition)), [points]);
  return (
    <DatasetFigure
      dataset={dataset}
      box={box}
      label={dataset === IRIS_DATASET ? `${describePoints(points)} ${CLUSTERS_TEXT}` : undefined}
      className={SLIDE_FIGURE_CLASS_NAME}
    >
      {(viewport) => (
        <>
          <PlotBackground viewport={viewport} />
          <DataPoints points={points} viewport={viewport} />
        </>
      )}
    </DatasetFigure>
  );
}

export function NewFlowerPlot({ hasLine }: { hasLine: boolean }): ReactNode {
  const { points, classes } = IRIS_DATASET;
  const lineText = hasLine ? ' A line passes between the species, and the new flower is on the versicolor side.' : '';
  return (
    <DatasetFigure
      dataset={IRIS_DATASET}
      box={IRIS_BOX}
      label={`${CLUSTERS_TEXT} A new flower is at ${formatPair(formatShortNumber, NEW_FLOWER)}.${lineText}`}
      className={SLIDE_FIGURE_CLASS_NAME}
    >
      {(viewport) => (
        <>
          <PlotBackground viewport={viewport} line={hasLine ? SEPARATING_LINE : undefined} />
          {hasLine && (
            <>
              <ClippedLine line={SEPARATING_LINE} viewport={viewport} />
              <PlotLabels
                labels={layoutSideLabels(
                  SEPARATING_LINE,
                  viewport,
                  (side) => `${(side === 1 ? classes?.positive : classes?.negative) ?? ''} side`,
                )}
              />
            </>
          )}
          <DataPoints points={points} viewport={viewport} />
          <UnlabelledPoint position={viewport.toPointPixels(NEW_FLOWER)} em={viewport.em} />
        </>
      )}
    </DatasetFigure>
  );
}
