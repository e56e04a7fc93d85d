import { type TableFormat, writeRunTable } from '#lib/formats/run-table.ts';
import { formatGroupedInteger } from '#lib/notation/notation.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import { type RunSummary, summarizeRun } from '#lib/notation/run-summary.ts';
import { type TraceRow, traceSteps, type TrainingResult, trainIncrementally } from '#lib/perceptron/trace.ts';
import { readSetup } from './setup-input.ts';
import type { SetupFlags } from './setup-flags.ts';
import { printOutput, createProgressReporter } from './terminal.ts';

export interface TraceFlags extends SetupFlags {
  format: TableFormat;
  summary?: true;
}

export async function printTrace(file: string | undefined, flags: TraceFlags): Promise<void> {
  const setup = await readSetup(file, flags);

  const problem = getProblem(setup);
  const pointCount = problem.points.length;
  const reportProgress = createProgressReporter();
  const checkpoints = trainIncrementally(problem);
  let latestCheckpoint: TrainingResult = {
    converged: false,
    epochs: 0,
    updates: 0,
    weights: problem.initialWeights,
  };
  const formatProgress = (): string =>
    `Epoch ${formatGroupedInteger(latestCheckpoint.epochs)} of at most ${formatGroupedInteger(flags.maxEpochs)}, ${formatGroupedInteger(latestCheckpoint.updates)} updates`;

  function* generateRows(): Generator<TraceRow> {
    for (const checkpoint of checkpoints) {
      yield* traceSteps(
        problem,
        latestCheckpoint.weights,
        latestCheckpoint.epochs * pointCount,
        checkpoint.epochs * pointCount,
      );
      latestCheckpoint = checkpoint;
      // When standard output is a terminal, the rows themselves show progress.
      if (!process.stdout.isTTY) reportProgress(formatProgress);
    }
    reportProgress(null);
  }

  function finishTraining(): RunSummary {
    for (latestCheckpoint of checkpoints) reportProgress(formatProgress);
    reportProgress(null);
    return summarizeRun(problem, latestCheckpoint);
  }

  await printOutput(
    writeRunTable(flags.format, {
      setup,
      getSummary: finishTraining,
      rows: flags.summary ? undefined : generateRows(),
    }),
  );
}
