import clsx from 'clsx';
import { type ReactNode, useMemo, useEffect, useState } from 'react';
import { FORMULAS } from '#lib/notation/formulas.ts';
import { computeExampleRuns, type ExampleRun } from '#lib/scenes/endings/example-runs.ts';
import { ENDINGS_DEMO } from '#lib/scenes/endings/definition.ts';
import type { RunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { computeTick } from '#lib/perceptron/run/play-speed.ts';
import { LINE_TRANSITION_MS } from '#lib/perceptron/run/playback.ts';
import { Button } from '#app/_ui/button.tsx';
import { SlideHeadline } from '#app/_ui/slide.tsx';
import { FormulaText } from '#app/_features/math/formula-text.tsx';
import { useRunSnapshot } from '#app/_features/room/use-run-snapshot.ts';
import { ClassLegendEntries, Legend, LineLegendEntry } from '#app/_features/plot/legend.tsx';
import { DEFAULT_STROKE, PREVIOUS_LINE_STROKE } from '#app/_features/plot/shapes.tsx';
import { LinePlot } from '#app/_features/plot/line-plot.tsx';
import type { SceneProps } from '../scene-props.ts';
import { OutcomesTable } from './outcomes-table.tsx';

const MAX_LISTED_EPOCHS = 6;

export function EndingsScene({ sceneState: { endingsEpoch, showsEndingsTable }, onChange }: SceneProps): ReactNode {
  const exampleRuns = useMemo(() => computeExampleRuns(endingsEpoch), [endingsEpoch]);
  return (
    <div className="flex flex-col gap-2 text-body @3xl:h-full">
      <div className="flex flex-wrap items-center gap-x-6 gap-y-1">
        <SlideHeadline>One rule on three datasets</SlideHeadline>
        <p className="grow text-muted tabular-nums @lg:text-right">
          {endingsEpoch === 0 ? 'Each step is one epoch' : `Epoch ${endingsEpoch} of ${ENDINGS_DEMO.lastPosition}`}
        </p>
        {onChange && (
          <Button
            data-slide-control
            className="text-base print:hidden"
            onClick={() => onChange({ showsEndingsTable: !showsEndingsTable })}
          >
            {showsEndingsTable ? 'Show the plots' : 'Show a table'}
          </Button>
        )}
      </div>
      {showsEndingsTable ? (
        <OutcomesTable runSnapshots={exampleRuns.map(({ runSnapshot }) => runSnapshot)} />
      ) : (
        <>
          <OutcomesLegend />
          <div className="grid min-h-0 flex-1 gap-x-6 gap-y-4 @lg:grid-cols-3 @3xl:grid-rows-1">
            {exampleRuns.map((exampleRun, index) => (
              <ExampleRunColumn key={index} {...exampleRun} />
            ))}
          </div>
        </>
      )}
    </div>
  );
}

function OutcomesLegend(): ReactNode {
  return (
    <Legend>
      <ClassLegendEntries />
      <LineLegendEntry strokeStyle={DEFAULT_STROKE}>line</LineLegendEntry>
      <LineLegendEntry strokeStyle={PREVIOUS_LINE_STROKE}>previous lines</LineLegendEntry>
    </Legend>
  );
}

function ExampleRunColumn(exampleRun: ExampleRun): ReactNode {
  const { runSnapshot, epochMistakeCounts } = exampleRun;
  const { name } = runSnapshot.setup.dataset;
  const { status, reason } = describeOutcome(runSnapshot);
  const listedCounts = epochMistakeCounts.slice(-MAX_LISTED_EPOCHS);
  return (
    <figure
      aria-label={name}
      className="grid min-h-0 min-w-0 grid-cols-2 content-start gap-x-3 gap-y-1 @lg:grid-cols-1 @3xl:grid-rows-[auto_minmax(0,1fr)_auto]"
    >
      <h3 className="col-span-full text-lead font-semibold">{name}</h3>
      <ExampleRunPlot {...exampleRun} />
      <figcaption>
        <p className={clsx('text-lead font-bold', runSnapshot.verdict?.type === 'converged' && 'text-accent')}>
          {status}
        </p>
        <p>
          <FormulaText text={reason} />
        </p>
        {/* Before the first epoch it only reserves its height, so that the plot does not resize. */}
        <div className={clsx('mt-2', listedCounts.length === 0 && 'invisible')}>
          <p className="text-muted">Mistakes per epoch</p>
          <p className="min-h-lh text-lead font-semibold tabular-nums">
            {listedCounts.length < epochMistakeCounts.length && '…, '}
            {listedCounts.join(', ')}
          </p>
        </div>
      </figcaption>
    </figure>
  );
}

function describeOutcome({ t, verdict, epoch }: RunSnapshot): { status: string; reason: string } {
  if (verdict?.type === 'converged') return { status: 'Converged', reason: `Epoch ${epoch} had no mistakes.` };
  if (verdict?.type === 'cycles') return { status: 'Never converges', reason: 'The weights repeat.' };
  if (verdict?.type === 'inseparable') return { status: 'Never converges', reason: 'No separating line exists.' };
  if (t === 0) return { status: 'No line yet', reason: `It starts at ${FORMULAS.zeroWeights}.` };
  return { status: 'Not converged yet', reason: 'The line is still moving.' };
}

/** An epoch's playback plus the line's final animation must fit in one Play tick at one step per second. */
const PLAYBACK_MS = computeTick(1).intervalMs - LINE_TRANSITION_MS;

/**
 * Animates an epoch's updates in order. If epochs arrive less than `PLAYBACK_MS` apart, it displays only the end of
 * each.
 */
function ExampleRunPlot({ run, runSnapshot }: ExampleRun): ReactNode {
  const { setup } = runSnapshot;
  const { dataset } = setup;
  const playbackSnapshot = useRunSnapshot({ setup, run }, PLAYBACK_MS);
  const [debouncedStep, setDebouncedStep] = useState(run.t);
  useEffect(() => {
    const timer = setTimeout(setDebouncedStep, PLAYBACK_MS, run.t);
    return () => clearTimeout(timer);
  }, [run.t]);

  return (
    <LinePlot
      runSnapshot={run.t === debouncedStep + dataset.points.length ? playbackSnapshot : runSnapshot}
      hidesNote={run.t === 0}
      padding={dataset.points.length === 4 ? 0.5 : 0}
      className="h-36 @3xl:h-auto"
    />
  );
}
