import { type ReactNode, useId } from 'react';
import {
  type Network,
  computeNetworkOutput,
  computeHiddenActivations,
  type NetworkUnit,
} from '#lib/perceptron/network.ts';
import { HIDDEN_UNIT_SYMBOLS, SCHEMATIC_LABELS } from '#lib/notation/diagram-symbols.ts';
import { formatApproximateNumber, formatFullNumber, formatPair } from '#lib/notation/notation.ts';
import type { PointText } from '#lib/perceptron/setup.ts';
import { requestBoundaryNote } from '#lib/plot/annotations.ts';
import { layoutLabels } from '#lib/plot/labels.ts';
import { listLineObstacles, listPointObstacles, OBSTACLE_COSTS } from '#lib/plot/obstacles.ts';
import { XOR_SETUP } from '#lib/scenes/xor/xor-training.ts';
import {
  computeBoundingBox,
  convertToPosition,
  interpolatePositions,
  type Line,
  listCorners,
} from '#lib/plot/geometry.ts';
import { computePositiveRegion } from '#lib/plot/regions.ts';
import type { Viewport } from '#lib/plot/viewport.ts';
import { BoundaryNote } from '#app/_features/plot/annotations.tsx';
import { ClippedLine } from '#app/_features/plot/boundary.tsx';
import {
  DEFAULT_STROKE,
  getClassTextColor,
  type StrokeStyle,
  formatSvgPoints,
  Polyline,
} from '#app/_features/plot/shapes.tsx';
import { PlotBackground, DataPoints } from '#app/_features/plot/coordinate-plane.tsx';
import { DatasetFigure } from '#app/_features/plot/dataset-figure.tsx';
import { LineLegendEntry } from '#app/_features/plot/legend.tsx';
import { PlotLabels } from '#app/_features/plot/plot-labels.tsx';
import { SLIDE_FIGURE_CLASS_NAME } from '#app/_ui/slide.tsx';

function getUnitLine({ w: [x, y], b }: NetworkUnit): Line {
  return { w: { x, y }, b };
}

const XOR_PADDING = 0.3;

const { dataset } = XOR_SETUP;
const { points } = dataset;
export const INPUT_SPACE_BOX = computeBoundingBox(points.map(convertToPosition), XOR_PADDING);
const HIDDEN_UNIT_STROKE: StrokeStyle = { width: 0.22, dash: [0.4, 0.25], className: 'stroke-secondary' };
const REGION_STROKE: StrokeStyle = { ...DEFAULT_STROKE, width: 0.1 };

/** Plots the class that `network` predicts at each position, and the line of each hidden unit. */
export function DecisionRegionsPlot({ network }: { network: Network }): ReactNode {
  const outputDescriptions = points.map(
    ([x1, x2]) =>
      `(${x1}, ${x2}) gives ${formatApproximateNumber(computeNetworkOutput(network, [Number(x1), Number(x2)]))}`,
  );
  return (
    <DatasetFigure
      dataset={dataset}
      box={INPUT_SPACE_BOX}
      label={`The network’s regions. ${outputDescriptions.join(', ')}.`}
      className={SLIDE_FIGURE_CLASS_NAME}
      legendEntries={
        <>
          <LineLegendEntry strokeStyle={HIDDEN_UNIT_STROKE}>hidden units</LineLegendEntry>
          <LineLegendEntry strokeStyle={REGION_STROKE}>boundary</LineLegendEntry>
        </>
      }
    >
      {(viewport) => <RegionLayers network={network} viewport={viewport} />}
    </DatasetFigure>
  );
}

function RegionLayers({ network, viewport }: { network: Network; viewport: Viewport }): ReactNode {
  const clipPathId = useId();
  const { visibleBox, area, toPixels, clipLine } = viewport;
  const outline = formatSvgPoints(listCorners(area));
  const regionPath = computePositiveRegion(visibleBox, ({ x, y }) => computeNetworkOutput(network, [x, y]))
    .map((ring) => `M${formatSvgPoints(ring.map(toPixels))}z`)
    .join('');
  // The line on which each hidden unit's activation is 0.
  const unitLines = ([0, 1] as const).map((index) => {
    const line = getUnitLine(network.hidden[index]);
    return { symbol: HIDDEN_UNIT_SYMBOLS[index], line, segment: clipLine(line) };
  });
  const obstacles = [
    ...listPointObstacles(points, viewport),
    ...unitLines.flatMap(({ line }) => listLineObstacles(line, viewport, OBSTACLE_COSTS.line)),
  ];
  const labelRequests = unitLines.flatMap(({ symbol, segment }) =>
    segment
      ? { text: symbol, anchor: interpolatePositions(...segment, 0.5), className: 'text-secondary font-bold' }
      : [],
  );
  const noteRequests = unitLines.flatMap(
    ({ symbol, line }) => requestBoundaryNote(line, points, viewport, `line of ${symbol}`) ?? [],
  );

  return (
    <>
      <clipPath id={clipPathId}>
        <polygon points={outline} />
      </clipPath>
      <PlotBackground viewport={viewport}>
        <g clipPath={`url(#${clipPathId})`} fillRule="evenodd">
          <path d={`M${outline}z${regionPath}`} className="fill-negative/10" />
          <path
            d={regionPath}
            strokeWidth={`${REGION_STROKE.width}em`}
            strokeLinejoin="round"
            className="fill-positive/10 stroke-foreground"
          />
        </g>
      </PlotBackground>
      {unitLines.map(
        ({ symbol, segment }) => segment && <Polyline key={symbol} points={segment} {...HIDDEN_UNIT_STROKE} />,
      )}
      <DataPoints points={points} viewport={viewport} />
      <PlotLabels labels={layoutLabels(labelRequests, viewport, obstacles)} />
      {layoutLabels(noteRequests, viewport, obstacles).map((note, index) => (
        <BoundaryNote key={index} note={note} em={viewport.em} />
      ))}
    </>
  );
}

const HIDDEN_SPACE_BOX = { left: -1, right: 1, bottom: -1, top: 1 };

/** Plots the four XOR points by the outputs of the hidden units, with the line of the output unit. */
export function HiddenSpacePlot({ network }: { network: Network }): ReactNode {
  const transformedPoints = points.map((point): PointText => {
    const [h1, h2] = computeHiddenActivations(network, [Number(point[0]), Number(point[1])]);
    return [h1.toFixed(3), h2.toFixed(3), point[2]];
  });
  const names = points.map((point) => formatPair(formatFullNumber, point));
  const line = getUnitLine(network.output);
  const descriptions = transformedPoints.map(
    (point, index) => `${names[index] ?? ''} is at ${formatPair(formatFullNumber, point)}`,
  );

  function renderLayers(viewport: Viewport): ReactNode {
    const labelRequests = transformedPoints.map((point, index) => ({
      text: `${SCHEMATIC_LABELS.point} = ${names[index] ?? ''}`,
      anchor: viewport.toPointPixels(point),
      radius: viewport.markRadius,
      className: `${getClassTextColor(point[2])} font-bold`,
    }));
    const obstacles = [
      ...listPointObstacles(transformedPoints, viewport),
      ...listLineObstacles(line, viewport, OBSTACLE_COSTS.line),
    ];
    return (
      <>
        <PlotBackground viewport={viewport} line={line} />
        <ClippedLine line={line} viewport={viewport} />
        <DataPoints points={transformedPoints} viewport={viewport} />
        <PlotLabels labels={layoutLabels(labelRequests, viewport, obstacles)} />
      </>
    );
  }

  return (
    <DatasetFigure
      dataset={{ ...dataset, points: transformedPoints }}
      box={HIDDEN_SPACE_BOX}
      axisSymbols={HIDDEN_UNIT_SYMBOLS}
      label={`Hidden space. ${descriptions.join(', ')}.`}
      className={SLIDE_FIGURE_CLASS_NAME}
      legendEntries={<LineLegendEntry strokeStyle={DEFAULT_STROKE}>line of the output unit</LineLegendEntry>}
    >
      {renderLayers}
    </DatasetFigure>
  );
}
