// The training of a network on XOR, drawn in the coordinates of the inputs or of the hidden units.
import clsx from 'clsx';
import { type ReactNode, useMemo } from 'react';
import { scaleLinear } from 'd3-scale';
import { HIDDEN_UNIT_SYMBOLS } from '#lib/notation/diagram-symbols.ts';
import { FEATURE_SYMBOLS } from '#lib/notation/formulas.ts';
import { formatFullNumber, formatLabel, formatPair } from '#lib/notation/notation.ts';
import {
  computeHiddenActivations,
  getTrainingStatus,
  type Network,
  type NetworkSnapshot,
  type TrainingStatus,
} from '#lib/perceptron/network.ts';
import { PASSES_PER_POSITION, TOTAL_PASSES, trainXorNetwork, XOR_SETUP } from '#lib/scenes/xor/xor-training.ts';
import { STEP_COLUMNS } from '#lib/notation/step-columns.ts';
import { interpolateNumbers, useEasedValue } from '#app/_browser/use-eased-value.ts';
import { Chart, CURVE_WIDTH } from '#app/_features/plot/chart.tsx';
import { ACCENT_STROKE, Circle, getClassTextColor, Polyline } from '#app/_features/plot/shapes.tsx';
import { Slide, SlideHeadline, SlidePanel } from '#app/_ui/slide.tsx';
import { GlossaryTerm } from '../glossary/glossary-term.tsx';
import { NetworkDiagram } from '../glossary/network-diagram.tsx';
import { DecisionRegionsPlot, HiddenSpacePlot } from './network-plots.tsx';

const STATUS_TEXT: Record<TrainingStatus, string> = {
  learning: 'Still learning.',
  solved: 'Solved.',
  stalled: 'It has stalled.',
};

const PANEL_FIGURE_CLASS_NAME = 'h-40 @3xl:h-auto @3xl:flex-1';

interface NetworkSlideProps {
  seed: number;
  step: number;
  showsHiddenSpace: boolean;
}

export function NetworkSlide({ seed, step, showsHiddenSpace }: NetworkSlideProps): ReactNode {
  const fullHistory = useMemo(() => trainXorNetwork(seed), [seed]);
  const passCount = Math.round(useEasedValue(step * PASSES_PER_POSITION, interpolateNumbers));
  const history = fullHistory.slice(0, passCount + 1);
  const currentSnapshot = history.at(-1);
  if (!currentSnapshot) return null;

  const { network, correctCount } = currentSnapshot;
  if (showsHiddenSpace)
    return (
      <Slide>
        <HiddenSpacePlot network={network} />
        <SlidePanel className="@3xl:pb-12">
          <SlideHeadline>
            {correctCount === 4
              ? 'In the new coordinates, one line is enough'
              : 'Hidden units give the points new coordinates'}
          </SlideHeadline>
          <p>The output unit sees only {HIDDEN_UNIT_SYMBOLS.join(' and ')}.</p>
          <CoordinatesTable network={network} />
          <TrainingSummary history={history} currentSnapshot={currentSnapshot} />
        </SlidePanel>
      </Slide>
    );
  return (
    <Slide>
      <DecisionRegionsPlot network={network} />
      <SlidePanel className="@3xl:pb-12">
        <SlideHeadline>
          {correctCount === 4 ? 'Two hidden units draw two lines' : 'A network with two hidden units'}
        </SlideHeadline>
        <p>
          Each <GlossaryTerm id="network">hidden unit</GlossaryTerm> is a neuron with its own line. A third neuron
          combines them.
        </p>
        {passCount === 0 ? <NetworkDiagram className={PANEL_FIGURE_CLASS_NAME} /> : <LossChart history={history} />}
        <TrainingSummary history={history} currentSnapshot={currentSnapshot} />
      </SlidePanel>
    </Slide>
  );
}

/** A positive `loss` is never displayed as 0. */
function formatLoss(loss: number): string {
  return loss < 0.001 ? 'below 0.001' : loss.toFixed(3);
}

function TrainingSummary({
  history,
  currentSnapshot: { correctCount, loss },
}: {
  history: NetworkSnapshot[];
  currentSnapshot: NetworkSnapshot;
}): ReactNode {
  const passCount = history.length - 1;
  const status = getTrainingStatus(history);
  // Training can recover from a stall, so the advice is displayed only after the last pass.
  const advice = status !== 'solved' && passCount === TOTAL_PASSES ? ' Try a new start.' : '';
  return (
    <div className="tabular-nums">
      <p role="status" className={clsx('text-lead font-bold', status === 'solved' && 'text-accent')}>
        {passCount === 0 ? 'A random start.' : STATUS_TEXT[status] + advice}
      </p>
      <p>
        {correctCount} of 4 correct. Loss {formatLoss(loss)}.
      </p>
      <p className="text-muted">
        {passCount} passes of <GlossaryTerm id="backpropagation">backpropagation</GlossaryTerm>.
      </p>
    </div>
  );
}

function CoordinatesTable({ network }: { network: Network }): ReactNode {
  return (
    <table aria-label="New coordinates" className="w-full flex-1 table-fixed text-center text-lead tabular-nums">
      <thead>
        <tr translate="no" className="border-b-2 border-foreground *:pb-1 *:font-semibold">
          <th className="w-1/5">{STEP_COLUMNS.y.heading}</th>
          <th>({FEATURE_SYMBOLS.join(', ')})</th>
          <th className="w-1/2 text-secondary">({HIDDEN_UNIT_SYMBOLS.join(', ')})</th>
        </tr>
      </thead>
      <tbody translate="no">
        {XOR_SETUP.dataset.points.map((point, index) => {
          const coordinateTexts = computeHiddenActivations(network, [Number(point[0]), Number(point[1])]).map((value) =>
            formatFullNumber((Math.round(10 * value) / 10).toFixed(1)),
          );
          return (
            <tr key={index} className={clsx('border-t border-divider', getClassTextColor(point[2]))}>
              <td>{formatLabel(point[2])}</td>
              <td>{formatPair(formatFullNumber, point)}</td>
              <td>({coordinateTexts.join(', ')})</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function LossChart({ history }: { history: NetworkSnapshot[] }): ReactNode {
  const initialLoss = history[0]?.loss ?? 1;
  const currentLoss = history.at(-1)?.loss ?? initialLoss;
  return (
    <Chart
      label={`The loss has gone from ${formatLoss(initialLoss)} to ${formatLoss(currentLoss)}.`}
      x={{ scale: scaleLinear().domain([0, TOTAL_PASSES]), name: 'passes' }}
      y={{ scale: scaleLinear().domain([0, Math.max(1, initialLoss)]), name: 'loss' }}
      className={PANEL_FIGURE_CLASS_NAME}
    >
      {(toPixels) => (
        <>
          <Polyline
            points={history.map(({ loss }, pass) => toPixels(pass, loss))}
            {...ACCENT_STROKE}
            width={CURVE_WIDTH}
          />
          <Circle center={toPixels(history.length - 1, currentLoss)} r="0.25em" className="fill-accent" />
        </>
      )}
    </Chart>
  );
}
