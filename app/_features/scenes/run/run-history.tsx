import type { ReactNode } from 'react';
import { VerdictNote } from '#app/_features/math/verdict-note.tsx';
import { WeightsDisplay } from '#app/_features/math/weights-display.tsx';
import type { SceneProps } from '../scene-props.ts';
import { EpochChart } from './epoch-chart.tsx';
import { LatestSteps } from './latest-steps.tsx';
import { RunCounters } from './run-counters.tsx';
import { TrainingLoopIndicator } from './training-loop-indicator.tsx';

/** How the run reached its current state: the training loop, the mistakes in each epoch, and the latest steps. */
export function RunHistory({ runSnapshot, isQuestionPending }: SceneProps): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-x-8 gap-y-3 text-body @xl:grid-cols-2 @3xl:h-full @3xl:grid-cols-[minmax(0,1fr)_min(47%,34rem)] @3xl:grid-rows-[minmax(0,1fr)_auto]">
      <EpochChart runSnapshot={runSnapshot} className="h-56 @3xl:h-auto" />
      <section className="flex min-h-0 min-w-0 flex-col gap-3">
        <div>
          <WeightsDisplay runSnapshot={runSnapshot} className="text-lead font-bold tracking-tight" />
          <RunCounters runSnapshot={runSnapshot} className="flex flex-col text-muted" />
        </div>
        {runSnapshot.verdict && !isQuestionPending ? (
          <VerdictNote runSnapshot={runSnapshot} />
        ) : (
          <TrainingLoopIndicator
            runSnapshot={runSnapshot}
            isQuestionPending={isQuestionPending}
            isVertical
            className="min-h-0 grow"
          />
        )}
      </section>
      <LatestSteps runSnapshot={runSnapshot} isQuestionPending={isQuestionPending} className="col-span-full" />
    </div>
  );
}
