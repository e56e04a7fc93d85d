// A run in progress. Computing a move needs the engine, but applying one does not.
import { getEpochResult } from '../epoch-cache.ts';
import { serializeWeights, getProblem, parseWeights } from '../problem.ts';
import type { Setup, WeightsText } from '../setup.ts';
import { runSteps } from '../trace.ts';

/** The state of a run after `t` steps. */
export interface RunPosition {
  t: number;
  weights: WeightsText;
  /** The weights at `getCheckpointStep`, from which a client recomputes the recent rows. */
  checkpointWeights: WeightsText;
  mistakes: number;
  /** Mistakes in the epoch that the last step belongs to. */
  epochMistakes: number;
  /** The first cycle: epoch `to` had mistakes, and ended with the weights that epoch `from` started with. */
  cycle?: { from: number; to: number };
}

export interface Run {
  setup: Setup;
  position: RunPosition;
  /** The run before its last Step or Epoch, which Back returns to. */
  previous: Run | null;
}

export type RunMove = { type: 'advance'; to: RunPosition } | { type: 'back' } | { type: 'reset' };

/**
 * The checkpoint is one epoch and this many steps back, so that the run table stays full during an epoch's playback.
 */
const EXTRA_CHECKPOINT_STEPS = 12;

export function startRun(setup: Setup): Run {
  const weights = setup.options.start;
  return {
    setup,
    position: { t: 0, weights, checkpointWeights: weights, mistakes: 0, epochMistakes: 0 },
    previous: null,
  };
}

export function applyMove(run: Run, move: RunMove): Run {
  switch (move.type) {
    case 'advance':
      return { setup: run.setup, position: move.to, previous: run };
    case 'back':
      // The epoch limit may have changed since.
      return { ...(run.previous ?? run), setup: run.setup };
    case 'reset':
      return startRun(run.setup);
  }
}

/** Returns the position after `stepCount` more steps, or at the end of the current epoch if that comes first. */
export function advanceWithinEpoch(run: Run, stepCount: number): RunPosition {
  const pointCount = run.setup.dataset.points.length;
  const { t } = run.position;
  return advanceToStep(run, t + Math.min(stepCount, pointCount - (t % pointCount)));
}

/** Returns the position at `targetStep`, or at the end of the run if that comes first. */
export function advanceToStep(run: Run, targetStep: number): RunPosition {
  const { setup, position: startPosition } = run;
  const problem = getProblem(setup);
  const { points, decimalPlaces } = problem;
  const pointCount = points.length;
  const endStep = Math.min(targetStep, getStepLimit(setup));

  let { t, mistakes, epochMistakes, cycle } = startPosition;
  let weights = parseWeights(startPosition.weights, decimalPlaces);
  let epochsByStartWeights: Map<string, number> | undefined;
  // Intermediate weights, so that the new checkpoint need not be recomputed from the old one.
  const firstWaypoint = {
    t: getCheckpointStep(setup, t),
    weights: parseWeights(startPosition.checkpointWeights, decimalPlaces),
  };
  const waypoints = [firstWaypoint];
  while (t < endStep && !isEndOfMistakeFreeEpoch(t, pointCount, epochMistakes)) {
    const segmentEndStep = Math.min(endStep, t + pointCount - (t % pointCount));
    const segment =
      segmentEndStep - t === pointCount
        ? getEpochResult(problem, t / pointCount, weights)
        : runSteps(problem, weights, t, segmentEndStep);
    epochMistakes = (t % pointCount === 0 ? 0 : epochMistakes) + segment.updates;
    mistakes += segment.updates;
    [t, weights] = [segmentEndStep, segment.weights];
    waypoints.push({ t, weights });

    if (cycle || t % pointCount !== 0 || epochMistakes === 0) continue;
    epochsByStartWeights ??= indexEpochsByStartWeights(run);
    const weightsKey = serializeWeights(weights, decimalPlaces).join();
    const earlierEpoch = epochsByStartWeights.get(weightsKey);
    if (earlierEpoch) cycle = { from: earlierEpoch, to: t / pointCount };
    epochsByStartWeights.set(weightsKey, t / pointCount + 1);
  }

  const checkpointStep = getCheckpointStep(setup, t);
  const nearestWaypoint = waypoints.findLast((waypoint) => waypoint.t <= checkpointStep) ?? firstWaypoint;
  const checkpoint = runSteps(problem, nearestWaypoint.weights, nearestWaypoint.t, checkpointStep);
  return {
    t,
    weights: serializeWeights(weights, decimalPlaces),
    checkpointWeights: serializeWeights(checkpoint.weights, decimalPlaces),
    mistakes,
    epochMistakes,
    ...(cycle && { cycle }),
  };
}

export function getCheckpointStep(setup: Setup, t: number): number {
  return Math.max(0, t - setup.dataset.points.length - EXTRA_CHECKPOINT_STEPS);
}

export function hasConverged({ setup, position }: Run): boolean {
  return isEndOfMistakeFreeEpoch(position.t, setup.dataset.points.length, position.epochMistakes);
}

export function getStepLimit({ dataset, options }: Setup): number {
  return options.maxEpochs * dataset.points.length;
}

/** A run ends only at convergence or at the epoch limit. */
export function isRunOver(run: Run): boolean {
  return hasConverged(run) || run.position.t >= getStepLimit(run.setup);
}

function isEndOfMistakeFreeEpoch(t: number, pointCount: number, epochMistakes: number): boolean {
  return t > 0 && t % pointCount === 0 && epochMistakes === 0;
}

/** Maps the weights at each epoch start in the history of `run` to the one-based number of that epoch. */
function indexEpochsByStartWeights(run: Run): Map<string, number> {
  const pointCount = run.setup.dataset.points.length;
  const epochs = new Map<string, number>();
  for (let earlierRun: Run | null = run; earlierRun; earlierRun = earlierRun.previous) {
    const { t, weights } = earlierRun.position;
    if (t % pointCount === 0) epochs.set(weights.join(), t / pointCount + 1);
  }
  return epochs;
}
