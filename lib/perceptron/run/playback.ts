import type { TraceRow } from '../trace.ts';

/** The duration of the line's animation to its new position. */
export const LINE_TRANSITION_MS = 400;
const MAX_FRAME_MS = 650;
/** Leaves time for the last line transition to end within two seconds. */
const EPOCH_PLAYBACK_MS = 1500;
/** Shorter frames would not be perceptible. */
const MIN_FRAME_MS = 30;
/** With more rows than this, a phone needs longer frames to animate the line smoothly. */
const LARGE_ROW_COUNT = 500;
const LARGE_EPOCH_MIN_FRAME_MS = 250;

export interface Playback {
  /** The steps to display in order, before the run's current step. */
  frames: number[];
  frameMs: number;
}

/**
 * Computes the animation from `displayedStep` to the last of `recentRows`: update by update, within one epoch, in at
 * most `durationMs`.
 */
export function computePlayback(
  displayedStep: number,
  recentRows: TraceRow[],
  durationMs = EPOCH_PLAYBACK_MS,
): Playback {
  const lastRow = recentRows.at(-1);
  if (!lastRow || displayedStep < lastRow.t - lastRow.i) return { frames: [], frameMs: 0 };

  const updateSteps = recentRows
    .filter((row) => row.updated && row.t >= displayedStep && row.t < lastRow.t)
    .map(({ t }) => t + 1);
  const minFrameMs = recentRows.length > LARGE_ROW_COUNT ? LARGE_EPOCH_MIN_FRAME_MS : MIN_FRAME_MS;
  const stride = Math.ceil((updateSteps.length * minFrameMs) / durationMs);
  const frames = updateSteps.filter((_, index) => index % stride === 0);
  return { frames, frameMs: Math.min(MAX_FRAME_MS, durationMs / frames.length) };
}
