import { scaleLinear, scaleSqrt } from 'd3-scale';
import type { ReactNode } from 'react';
import { formatApproximateNumber } from '#lib/notation/notation.ts';
import { formatMeasureEquation } from '#lib/notation/proof-formulas.ts';
import { PROOF_FORMULAS } from '#lib/notation/theory-formulas.ts';
import type { ConvergenceGuarantee } from '#lib/perceptron/convergence-theorem.ts';
import { getWeightsAfterUpdates, type UpdateHistory } from '#lib/perceptron/update-history.ts';
import type { Vector2 } from '#lib/plot/geometry.ts';
import { SLIDE_FIGURE_CLASS_NAME } from '#app/_ui/slide.tsx';
import { Chart, CURVE_WIDTH, sampleFunction } from '#app/_features/plot/chart.tsx';
import { LegendEntry, LegendFigure } from '#app/_features/plot/legend.tsx';
import { Circle, formatSvgPoints, Polyline } from '#app/_features/plot/shapes.tsx';
import { FigureLabels } from './figure-labels.tsx';

interface BoundsChartProps {
  /** Null while it is being computed. */
  updateHistory: UpdateHistory | null;
  theorem: ConvergenceGuarantee;
  /** The run is plotted up to this update. */
  updateCount: number;
}

const MAX_SAMPLE_COUNT = 40;
/** Above this bound, linear axes would compress a run's few updates into one corner, so square-root scales are used. */
const MAX_LINEAR_SCALE_BOUND = 60;

/** Plots the two bounds of the proof, with the run's |w| and w·w* between them after each update. */
export function BoundsChart({ updateHistory, theorem, updateCount }: BoundsChartProps): ReactNode {
  const { computeMinProjection, computeMaxNorm, maxUpdates, measureWeights, isZeroInitialized } = theorem;
  const xMax = Math.max(1, maxUpdates) * 1.2;
  const isLinearScale = maxUpdates <= MAX_LINEAR_SCALE_BOUND || !isZeroInitialized;
  const createScale = isLinearScale ? scaleLinear : scaleSqrt;
  const scaleNote = isLinearScale ? '' : ' (square-root scale)';
  const xScale = createScale().domain([0, xMax]);
  const yScale = createScale().domain([
    computeMinProjection(0),
    Math.max(computeMinProjection(xMax), computeMaxNorm(xMax)),
  ]);
  const logarithmicTicks = Array.from({ length: Math.floor(Math.log10(xMax)) + 1 }, (_, exponent) => [
    10 ** exponent,
    3 * 10 ** exponent,
  ]).flat();

  const boundFormulas = isZeroInitialized ? PROOF_FORMULAS.boundsFromZero : PROOF_FORMULAS.boundsFromAnyStart;
  const stride = Math.ceil((updateCount + 1) / MAX_SAMPLE_COUNT);
  const samples = updateHistory
    ? Array.from({ length: Math.floor(updateCount / stride) + 1 }, (_, index) => {
        const k = updateCount - index * stride;
        return { k, ...measureWeights(getWeightsAfterUpdates(updateHistory, k)) };
      })
    : [];

  return (
    <LegendFigure
      className={SLIDE_FIGURE_CLASS_NAME}
      legendEntries={
        <>
          <LegendEntry icon={<circle cx={8} cy={8} r={5.5} strokeWidth={1.6} className="fill-card stroke-accent" />}>
            the run’s {PROOF_FORMULAS.norm}
          </LegendEntry>
          <LegendEntry icon={<Diamond x={8} y={8} size={5} />}>the run’s {PROOF_FORMULAS.projection}</LegendEntry>
        </>
      }
    >
      <Chart
        label={`The two bounds meet at ${formatApproximateNumber(maxUpdates)} updates. The run has made ${updateCount}.`}
        x={{
          scale: xScale,
          name: `updates, ${PROOF_FORMULAS.updateCount}${scaleNote}`,
          ticks: isLinearScale ? undefined : [0, ...logarithmicTicks.filter((tick) => tick <= xMax)],
        }}
        y={{ scale: yScale, name: `${PROOF_FORMULAS.projection} and ${PROOF_FORMULAS.norm}${scaleNote}` }}
        className="flex-1"
      >
        {(toPixels, em, area) => {
          const intersection = toPixels(maxUpdates, computeMaxNorm(maxUpdates));
          const sampleBound = (bound: (k: number) => number, end: number): Vector2[] =>
            sampleFunction(bound, 0, end, toPixels, 2);
          const [upperCurve, lowerCurve] = [sampleBound(computeMaxNorm, xMax), sampleBound(computeMinProjection, xMax)];
          const region = [
            ...sampleBound(computeMaxNorm, maxUpdates),
            ...sampleBound(computeMinProjection, maxUpdates).reverse(),
          ];
          const foot = { x: intersection.x, y: area.top };
          const labelK = maxUpdates * (isLinearScale ? 0.45 : 0.3);
          return (
            <>
              <polygon points={formatSvgPoints(region)} className="fill-accent/15" />
              <Polyline points={[intersection, foot]} width={0.08} dash={[0.25]} className="stroke-foreground" />
              <Polyline points={upperCurve} width={CURVE_WIDTH} className="stroke-foreground" />
              <Polyline points={lowerCurve} width={CURVE_WIDTH} className="stroke-secondary" />
              <Circle center={intersection} r="0.32em" className="fill-foreground" />
              {samples.map(({ k, norm }) => (
                <Circle
                  key={k}
                  center={toPixels(k, norm)}
                  r="0.27em"
                  strokeWidth="0.08em"
                  className="fill-card stroke-accent"
                />
              ))}
              {samples.map(({ k, projection }) => (
                <Diamond key={k} {...toPixels(k, projection)} size={em / 5} />
              ))}
              <FigureLabels
                bounds={{ area, em }}
                paths={[upperCurve, lowerCurve, [intersection, foot]]}
                labels={[
                  {
                    text: formatMeasureEquation(PROOF_FORMULAS.updateCount, maxUpdates),
                    anchor: { x: foot.x, y: foot.y - em },
                    direction: { x: -1, y: 0 },
                  },
                  {
                    text: boundFormulas.maxNorm,
                    anchor: toPixels(labelK, computeMaxNorm(labelK)),
                    direction: { x: -1, y: -1 },
                  },
                  {
                    text: boundFormulas.minProjection,
                    anchor: toPixels(labelK, computeMinProjection(labelK)),
                    direction: { x: 1, y: 1 },
                    role: 'reference',
                  },
                ]}
              />
            </>
          );
        }}
      </Chart>
    </LegendFigure>
  );
}

function Diamond({ x, y, size }: { x: number; y: number; size: number }): ReactNode {
  return <path d={`M${x - size} ${y}l${size} ${-size}l${size} ${size}l${-size} ${size}z`} className="fill-accent" />;
}
