import type { Setup } from '../setup.ts';
import type { RunProgress } from './run-snapshot.ts';
import { type Run, startRun, advanceToStep } from './run.ts';
import { computeVerdict } from './verdict.ts';

export function computeProgress(run: Run): RunProgress {
  const { t, weights, checkpointWeights, mistakes } = run.position;
  const verdict = computeVerdict(run);
  return { t, weights, checkpointWeights, mistakes, ...(verdict && { verdict }) };
}

/** For a scene whose perceptron is independent of the room's run. */
export function computeProgressAfterSteps(setup: Setup, stepCount: number): RunProgress {
  return computeProgress({ setup, position: advanceToStep(startRun(setup), stepCount), previous: null });
}
