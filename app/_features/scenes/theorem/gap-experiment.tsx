import { scaleLog } from 'd3-scale';
import { type ReactNode, useId } from 'react';
import { formatApproximateNumber, formatCount } from '#lib/notation/notation.ts';
import { buildBoundFormula, formatMeasureEquation } from '#lib/notation/proof-formulas.ts';
import { PROOF_FORMULAS } from '#lib/notation/theory-formulas.ts';
import { type GapRun, computeGapRuns } from '#lib/scenes/theorem/gap-runs.ts';
import { Slider } from '#app/_ui/form-fields.tsx';
import { Slide, SLIDE_FIGURE_CLASS_NAME } from '#app/_ui/slide.tsx';
import { FormulaView } from '#app/_features/math/formula-view.tsx';
import { Chart, CURVE_WIDTH } from '#app/_features/plot/chart.tsx';
import { DataPoints, PlotBackground } from '#app/_features/plot/coordinate-plane.tsx';
import { DatasetFigure } from '#app/_features/plot/dataset-figure.tsx';
import { LegendFigure, LineLegendEntry } from '#app/_features/plot/legend.tsx';
import { ACCENT_STROKE, Circle, DEFAULT_STROKE, Polyline } from '#app/_features/plot/shapes.tsx';
import type { SceneProps } from '../scene-props.ts';
import { BandLegendEntry, getCircleBox, MarginBand, OriginCircle } from './proof-marks.tsx';
import { TheoremPanel } from './theorem-panel.tsx';

const GAP_RUNS = computeGapRuns();
const PLOT_BOX = getCircleBox(Math.max(...GAP_RUNS.map(({ theorem }) => theorem.R)));

/** A factor that keeps the first run's marks clear of the tick labels. */
const LOG_AXIS_PADDING = 1.15;

const SERIES = [
  {
    name: 'bound',
    strokeStyle: { ...DEFAULT_STROKE, dash: [0.35, 0.2] },
    dotClassName: 'fill-foreground',
    getValue: ({ theorem }: GapRun): number => theorem.maxUpdates,
  },
  {
    name: 'actual',
    strokeStyle: ACCENT_STROKE,
    dotClassName: 'fill-accent',
    getValue: ({ updates }: GapRun): number => updates,
  },
];

/** Compares complete runs at several widths of the gap between the two classes. `gapIndex` selects the run to plot. */
export function GapExperiment({ sceneState: { gapIndex }, onChange }: SceneProps): ReactNode {
  const sliderId = useId();
  const run = GAP_RUNS[gapIndex];
  if (!run) return null;
  const { gap, dataset, theorem, updates } = run;

  return (
    <Slide>
      <DatasetFigure
        dataset={dataset}
        box={PLOT_BOX}
        label={`Two classes inside a circle, on either side of an empty band of width ${gap}.`}
        legendEntries={
          <BandLegendEntry>
            gap: {formatMeasureEquation(PROOF_FORMULAS.margin, theorem.gamma)} on each side
          </BandLegendEntry>
        }
        className={SLIDE_FIGURE_CLASS_NAME}
      >
        {(viewport) => (
          <>
            <PlotBackground viewport={viewport} />
            <OriginCircle radius={theorem.R} viewport={viewport} isEmphasized={false} />
            <MarginBand theorem={theorem} viewport={viewport} />
            <DataPoints points={dataset.points} viewport={viewport} />
          </>
        )}
      </DatasetFigure>
      <TheoremPanel context="Example data, no bias" headline="A narrower gap allows more updates">
        <div>
          <div className="flex items-center gap-3">
            <label htmlFor={sliderId} className="w-[5em] shrink-0 text-lead font-semibold tabular-nums">
              Gap {gap}
            </label>
            <Slider
              id={sliderId}
              max={GAP_RUNS.length - 1}
              value={gapIndex}
              aria-valuetext={String(gap)}
              disabled={!onChange}
              onChange={({ target }) => onChange?.({ gapIndex: target.valueAsNumber })}
            />
          </div>
          <div data-arithmetic className="text-lead font-semibold tabular-nums">
            <p>
              <FormulaView formula={buildBoundFormula(theorem)} />
            </p>
            <p className="text-accent">The run makes {formatCount(updates, 'update')}.</p>
          </div>
        </div>
        <UpdateCountChart visibleRuns={GAP_RUNS.slice(0, gapIndex + 1)} />
      </TheoremPanel>
    </Slide>
  );
}

function UpdateCountChart({ visibleRuns }: { visibleRuns: GapRun[] }): ReactNode {
  const gaps = GAP_RUNS.map(({ gap }) => gap);
  const maxExponent = Math.ceil(Math.log10(Math.max(...GAP_RUNS.map(({ theorem }) => theorem.maxUpdates))));
  return (
    <LegendFigure
      className="flex-1"
      legendEntries={SERIES.map(({ name, strokeStyle }) => (
        <LineLegendEntry key={name} strokeStyle={strokeStyle}>
          {name}
        </LineLegendEntry>
      ))}
    >
      <Chart
        label={visibleRuns
          .map(
            ({ gap, theorem, updates }) =>
              `At ${gap}: bound ${formatApproximateNumber(theorem.maxUpdates)}, ${updates} updates.`,
          )
          .join(' ')}
        x={{
          scale: scaleLog().domain([Math.max(...gaps) * LOG_AXIS_PADDING, Math.min(...gaps)]),
          ticks: gaps,
          name: 'gap (logarithmic scales)',
        }}
        y={{
          scale: scaleLog().domain([1 / LOG_AXIS_PADDING ** 4, 10 ** maxExponent]),
          name: 'updates',
          ticks: Array.from({ length: maxExponent + 1 }, (_, exponent) => 10 ** exponent),
        }}
      >
        {(toPixels) =>
          SERIES.map(({ name, strokeStyle, dotClassName, getValue }) => {
            const positions = visibleRuns.map((run) => toPixels(run.gap, getValue(run)));
            return (
              <g key={name}>
                <Polyline points={positions} {...strokeStyle} width={CURVE_WIDTH} />
                {positions.map((position, index) => (
                  <Circle
                    key={index}
                    center={position}
                    r={index === positions.length - 1 ? '0.34em' : '0.18em'}
                    className={dotClassName}
                  />
                ))}
              </g>
            );
          })
        }
      </Chart>
    </LegendFigure>
  );
}
