// One perceptron on XOR: the four steps of an epoch, and then the reason that no line exists.
import clsx from 'clsx';
import { type ReactNode, useMemo } from 'react';
import { formatFullNumber, formatLabel, formatPair } from '#lib/notation/notation.ts';
import { computeProgressAfterSteps } from '#lib/perceptron/run/progress.ts';
import type { WeightsText } from '#lib/perceptron/setup.ts';
import type { TraceRow } from '#lib/perceptron/trace.ts';
import { convertToPosition } from '#lib/plot/geometry.ts';
import { XOR_PERCEPTRON_DEMO } from '#lib/scenes/xor/definition.ts';
import { XOR_SETUP } from '#lib/scenes/xor/xor-training.ts';
import { STEP_COLUMNS } from '#lib/notation/step-columns.ts';
import { DataPoints, HighlightedPoint, PlotBackground } from '#app/_features/plot/coordinate-plane.tsx';
import { DatasetFigure } from '#app/_features/plot/dataset-figure.tsx';
import { LineLegendEntry } from '#app/_features/plot/legend.tsx';
import { LineLayers } from '#app/_features/plot/line-plot.tsx';
import {
  Circle,
  DEFAULT_STROKE,
  getClassTextColor,
  Polyline,
  PREVIOUS_LINE_STROKE,
} from '#app/_features/plot/shapes.tsx';
import { useRunSnapshot } from '#app/_features/room/use-run-snapshot.ts';
import { Slide, SLIDE_FIGURE_CLASS_NAME, SlideHeadline, SlidePanel } from '#app/_ui/slide.tsx';
import { GlossaryTerm } from '../glossary/glossary-term.tsx';
import { INPUT_SPACE_BOX } from './network-plots.tsx';

const { dataset, options } = XOR_SETUP;
const { points } = dataset;
/** Includes the line x₁ + x₂ + 1 = 0, which the third step reaches. */
const EPOCH_BOX = { left: -1, right: 1.2, bottom: -1, top: 1.2 };

export function PerceptronSlide({ position }: { position: number }): ReactNode {
  return position === XOR_PERCEPTRON_DEMO.lastPosition ? <CrossingSlide /> : <EpochSlide stepCount={position} />;
}

function EpochSlide({ stepCount }: { stepCount: number }): ReactNode {
  const run = useMemo(() => computeProgressAfterSteps(XOR_SETUP, stepCount), [stepCount]);
  const { rows, weights } = useRunSnapshot({ setup: XOR_SETUP, run });
  const lastRow = rows.at(-1);
  const isEpochOver = rows.length === points.length;
  return (
    <Slide>
      <DatasetFigure
        dataset={dataset}
        box={EPOCH_BOX}
        className={SLIDE_FIGURE_CLASS_NAME}
        legendEntries={
          <>
            <LineLegendEntry strokeStyle={DEFAULT_STROKE}>line</LineLegendEntry>
            <LineLegendEntry strokeStyle={PREVIOUS_LINE_STROKE}>previous lines</LineLegendEntry>
          </>
        }
      >
        {(viewport) => (
          <>
            <LineLayers
              dataset={dataset}
              weights={weights}
              previousLines={rows.map(({ before }) => before)}
              viewport={viewport}
            />
            {lastRow && <HighlightedPoint point={lastRow.point} viewport={viewport} />}
          </>
        )}
      </DatasetFigure>
      <SlidePanel className="gap-4! @3xl:pb-12">
        <div className="@3xl:min-h-22">
          <SlideHeadline>
            {isEpochOver
              ? 'It is back at the start, so it never converges'
              : 'Can one perceptron learn to separate XOR?'}
          </SlideHeadline>
        </div>
        <p>
          <GlossaryTerm id="xor">XOR</GlossaryTerm> is +1 when exactly one input is 1.
        </p>
        <EpochTable rows={rows} isEpochOver={isEpochOver} />
      </SlidePanel>
    </Slide>
  );
}

/** Lists every point, with the result of each step in `rows`. If `isEpochOver`, the two equal weights are marked. */
function EpochTable({ rows, isEpochOver }: { rows: readonly TraceRow[]; isEpochOver: boolean }): ReactNode {
  const renderWeightCells = (weights: WeightsText | undefined, isEmphasized: boolean): ReactNode =>
    [weights && formatPair(formatFullNumber, weights), weights && formatFullNumber(weights[2])].map((text, index) => (
      <td key={index} translate="no" className={isEmphasized ? 'bg-accent-soft font-bold text-accent' : 'text-muted'}>
        {text}
      </td>
    ));
  return (
    <table aria-label="One epoch on XOR" className="max-h-88 w-full flex-1 text-center text-lead tabular-nums">
      <thead>
        <tr className="border-b-2 border-foreground text-body *:pb-1 *:font-semibold">
          {(['x', 'y', 'updated', 'w', 'b'] as const).map((name) => (
            <th key={name}>{STEP_COLUMNS[name].heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        <tr>
          <td colSpan={2} />
          <td className="text-muted">start</td>
          {renderWeightCells(options.start, isEpochOver || rows.length === 0)}
        </tr>
        {points.map((point, index) => {
          const row = rows.at(index);
          const pointClassName = getClassTextColor(point[2]);
          return (
            <tr key={index} className={clsx('border-t border-divider', index === rows.length - 1 && 'font-bold')}>
              <td translate="no" className={clsx('w-1/5', pointClassName)}>
                {formatPair(formatFullNumber, point)}
              </td>
              <td className={clsx('w-1/7', pointClassName)}>{formatLabel(point[2])}</td>
              <td>{row && (row.updated ? 'yes' : 'no')}</td>
              {renderWeightCells(row?.after, index === rows.length - 1)}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

const CROSSING_POSITION = { x: 0.5, y: 0.5 };

function CrossingSlide(): ReactNode {
  return (
    <Slide>
      <DatasetFigure
        dataset={dataset}
        box={INPUT_SPACE_BOX}
        label="The segment between the +1 points (0, 1) and (1, 0) crosses the segment between the −1 points (0, 0) and (1, 1)."
        className={SLIDE_FIGURE_CLASS_NAME}
      >
        {(viewport) => (
          <>
            <PlotBackground viewport={viewport} />
            {([1, -1] as const).map((y) => (
              <Polyline
                key={y}
                points={points.filter((point) => point[2] === y).map((p) => viewport.toPixels(convertToPosition(p)))}
                width={0.25}
                className={y === 1 ? 'stroke-positive' : 'stroke-negative'}
              />
            ))}
            <DataPoints points={points} viewport={viewport} />
            <Circle
              center={viewport.toPixels(CROSSING_POSITION)}
              r={viewport.ringRadius}
              strokeWidth="0.14em"
              className="fill-transparent stroke-foreground"
            />
          </>
        )}
      </DatasetFigure>
      <SlidePanel className="@3xl:gap-8 @3xl:pb-12">
        <SlideHeadline>No line separates XOR</SlideHeadline>
        <p className="text-lead">
          If both <b className="whitespace-nowrap text-positive">+1 points</b> are on one side of a line, so is the
          segment between them.
        </p>
        <p className="text-lead">
          The same holds for the <b className="whitespace-nowrap text-negative-text">−1 points</b> on the other side.
        </p>
        <p className="text-lead font-bold">But the segments cross, and no point is on both sides.</p>
      </SlidePanel>
    </Slide>
  );
}
