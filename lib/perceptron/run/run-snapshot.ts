// The displayed state of a run. Each client recomputes it from `RunProgress`, with the same engine as the server.
import { getPointAtStep, getProblem, parseWeights } from '../problem.ts';
import type { PointText, Setup, WeightsText } from '../setup.ts';
import { type TraceRow, traceSteps } from '../trace.ts';
import { getStepLimit, type RunPosition, getCheckpointStep } from './run.ts';
import type { Verdict } from './verdict.ts';

/** The part of a run that is sent to every client. */
export interface RunProgress extends Pick<RunPosition, 't' | 'weights' | 'checkpointWeights' | 'mistakes'> {
  verdict?: Verdict;
}

export interface RunSnapshot {
  setup: Setup;
  t: number;
  weights: WeightsText;
  /** The most recent steps, oldest first. None is later than `t`. */
  rows: TraceRow[];
  /** The one-based epoch of the last step, and the number of points visited in it. */
  epoch: number;
  visitedCount: number;
  epochMistakes: number;
  mistakes: number;
  /** Null once the run is over. */
  nextPoint: PointText | null;
  verdict: Verdict | null;
}

const recentRowsCache = new WeakMap<Setup, TraceRow[]>();

/** Tracing an epoch of thousands of points is slow, so the rows of the previous call for `setup` are reused. */
export function computeRecentRows(setup: Setup, { t, checkpointWeights }: RunProgress): TraceRow[] {
  const problem = getProblem(setup);
  const startStep = getCheckpointStep(setup, t);
  const cachedRows = recentRowsCache.get(setup)?.filter((row) => row.t >= startStep && row.t < t) ?? [];
  const reusableRows = cachedRows[0]?.t === startStep ? cachedRows : [];
  const weights = parseWeights(reusableRows.at(-1)?.after ?? checkpointWeights, problem.decimalPlaces);
  const rows = reusableRows.concat([...traceSteps(problem, weights, startStep + reusableRows.length, t)]);
  recentRowsCache.set(setup, rows);
  return rows;
}

/** Returns the run's state at step `t`: the current step, or an earlier one in the same epoch during playback. */
export function computeRunSnapshot(
  setup: Setup,
  progress: RunProgress,
  recentRows: TraceRow[],
  t: number,
): RunSnapshot {
  const { points } = setup.dataset;
  const rows = recentRows.filter((row) => row.t < t);
  const laterRows = recentRows.slice(rows.length);
  const epoch = Math.max(1, Math.ceil(t / points.length));
  const epochStartStep = (epoch - 1) * points.length;
  const verdict = progress.verdict ?? null;
  const isVerdictFromEarlierEpoch = verdict?.type === 'cycles' && verdict.to < epoch;
  const isFinished = laterRows.length === 0 && isProgressFinal(setup, progress);

  return {
    setup,
    t,
    weights: laterRows[0]?.before ?? progress.weights,
    rows,
    epoch,
    visitedCount: t - epochStartStep,
    epochMistakes: rows.filter((row) => row.updated && row.t >= epochStartStep).length,
    mistakes: progress.mistakes - laterRows.filter((row) => row.updated).length,
    nextPoint: isFinished ? null : getPointAtStep(points, t),
    verdict: laterRows.length === 0 || isVerdictFromEarlierEpoch ? verdict : null,
  };
}

export function isProgressFinal(setup: Setup, { t, verdict }: RunProgress): boolean {
  return verdict?.type === 'converged' || t >= getStepLimit(setup);
}
