import { expect, test } from 'vitest';
import { ENDINGS_DEMO } from '#lib/scenes/endings/definition.ts';
import { computeExampleRuns } from '#lib/scenes/endings/example-runs.ts';
import { computeRecentRows } from '#lib/perceptron/run/run-snapshot.ts';
import { computePlayback } from '#lib/perceptron/run/playback.ts';

const EPOCH_COUNTS = Array.from({ length: ENDINGS_DEMO.lastPosition }, (_, index) => index + 1);

test('XOR has four mistakes in every epoch, and ends each epoch with zero weights', () => {
  for (const epochCount of EPOCH_COUNTS) {
    expect(computeExampleRuns(epochCount)[2]?.runSnapshot).toMatchObject({
      epoch: epochCount,
      epochMistakes: 4,
      mistakes: 4 * epochCount,
      weights: ['0', '0', '0'],
    });
  }
});

test('the playback of an epoch fits within durationMs', () => {
  for (const {
    runSnapshot: { setup },
    run,
  } of EPOCH_COUNTS.flatMap(computeExampleRuns)) {
    const { frames, frameMs } = computePlayback(
      run.t - setup.dataset.points.length,
      computeRecentRows(setup, run),
      600,
    );
    expect(Math.round(frames.length * frameMs)).toBeLessThanOrEqual(600);
  }
});

test('epochMistakeCounts has an entry for each completed epoch, and sums to the total', () => {
  for (const { runSnapshot, epochMistakeCounts } of EPOCH_COUNTS.flatMap(computeExampleRuns)) {
    expect(epochMistakeCounts).toHaveLength(runSnapshot.epoch);
    expect(epochMistakeCounts.at(-1)).toBe(runSnapshot.epochMistakes);
    expect(epochMistakeCounts.reduce((sum, count) => sum + count)).toBe(runSnapshot.mistakes);
  }
});
