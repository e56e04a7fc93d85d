import { useEffect, useMemo, useState } from 'react';
import type { ClassSlices } from '#lib/room/core/slices.ts';
import { computeRecentRows, type RunSnapshot, computeRunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { type Playback, computePlayback } from '#lib/perceptron/run/playback.ts';
import { shouldAnimate } from '#app/_browser/motion.ts';

type PlaybackState = Playback & Pick<ClassSlices, 'setup' | 'run'>;

/**
 * Returns the run snapshot to render. It tracks `run`, but animates the updates of an Epoch command in order. A newer
 * `run` or a question interrupts the animation. `playbackMs` overrides its duration.
 */
export function useRunSnapshot(
  { setup, run, question }: Pick<ClassSlices, 'setup' | 'run'> & Partial<Pick<ClassSlices, 'question'>>,
  playbackMs?: number,
): RunSnapshot {
  const rows = useMemo(() => computeRecentRows(setup, run), [setup, run]);
  const [playback, setPlayback] = useState<PlaybackState>({ setup, run, frames: [], frameMs: 0 });
  const [frameIndex, setFrameIndex] = useState(0);

  if (playback.run !== run) {
    const shouldPlayFrames = playback.setup === setup && shouldAnimate();
    setPlayback({
      setup,
      run,
      ...computePlayback(shouldPlayFrames ? playback.run.t : run.t, rows, playbackMs),
    });
    setFrameIndex(0);
  }

  useEffect(() => {
    const timers = playback.frames.map((_, index) =>
      setTimeout(setFrameIndex, (index + 1) * playback.frameMs, index + 1),
    );
    return () => timers.forEach(clearTimeout);
  }, [playback]);

  const t = (playback.run === run && !question ? playback.frames[frameIndex] : undefined) ?? run.t;
  return useMemo(() => computeRunSnapshot(setup, run, rows, t), [setup, run, rows, t]);
}
