// Three example runs. They use the default options, so that their outcomes do not depend on the room's.
import { getBuiltInDataset } from '../../perceptron/datasets.ts';
import { DEFAULT_OPTIONS } from '../../perceptron/setup.ts';
import {
  computeRecentRows,
  type RunSnapshot,
  computeRunSnapshot,
  type RunProgress,
} from '../../perceptron/run/run-snapshot.ts';
import { computeProgressAfterSteps } from '../../perceptron/run/progress.ts';
import { getProblem } from '../../perceptron/problem.ts';
import { countEpochMistakes, extendUpdateHistory, getUpdateHistory } from '../../perceptron/update-history.ts';
import { ENDINGS_DEMO } from './definition.ts';

export interface ExampleRun {
  run: RunProgress;
  /** Always at the end of an epoch, or at the start of the run. */
  runSnapshot: RunSnapshot;
  /** The number of mistakes in each completed epoch. */
  epochMistakeCounts: number[];
}

const EXAMPLE_SETUPS = (['Separable', 'Non-separable', 'XOR'] as const).map((name) => ({
  dataset: getBuiltInDataset(name),
  options: { ...DEFAULT_OPTIONS, maxEpochs: ENDINGS_DEMO.lastPosition },
}));

/** Returns the three runs after `epochCount` epochs. One that converges earlier stops there. */
export function computeExampleRuns(epochCount: number): ExampleRun[] {
  return EXAMPLE_SETUPS.map((setup) => {
    const run = computeProgressAfterSteps(setup, epochCount * setup.dataset.points.length);
    const updateHistory = getUpdateHistory(getProblem(setup));
    Array.from(extendUpdateHistory(updateHistory, run.t));
    return {
      run,
      runSnapshot: computeRunSnapshot(setup, run, computeRecentRows(setup, run), run.t),
      epochMistakeCounts: Array.from({ length: run.t / setup.dataset.points.length }, (_, index) =>
        countEpochMistakes(updateHistory, index + 1, run.t),
      ),
    };
  });
}
