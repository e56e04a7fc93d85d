import { expect, test } from 'vitest';
import type { TargetName, RunMetrics } from '#bench/peers/targets.ts';
import { runRounds } from '#bench/peers/rounds.ts';

/** `joinTimes` has each target's `joinMs` by round. `null` is a run that fails. */
function runWithJoinTimes(joinTimes: Partial<Record<TargetName, (number | null)[]>>) {
  const runTarget = async (targetName: TargetName) => {
    const joinMs = joinTimes[targetName]!.shift();
    if (joinMs === null) throw new Error(`${targetName} crashed.`);
    return { joinMs } as RunMetrics;
  };
  return runRounds(Object.keys(joinTimes) as TargetName[], runTarget, () => undefined);
}

test('fails the benchmark and names each peer that finishes no run', async () => {
  await expect(
    runWithJoinTimes({
      floor: [1, 2, 3],
      'colyseus-default': [null, null, null],
      'colyseus-tuned': [null, null, null],
      'perceptron-live': [1, 2, 3],
    }),
  ).rejects.toThrow('colyseus-default, colyseus-tuned finished 0 of 3 runs');
});

test('reports the median of the runs that each target finishes', async () => {
  const medians = await runWithJoinTimes({
    'colyseus-default': [null, 40, null],
    'perceptron-live': [9, 1, 5],
  });
  expect(Object.fromEntries(medians)).toEqual({
    'colyseus-default': { joinMs: 40 },
    'perceptron-live': { joinMs: 5 },
  });
});

test('fails the benchmark if one run of the product fails', async () => {
  await expect(runWithJoinTimes({ 'perceptron-live': [1, null, 3] })).rejects.toThrow('crashed');
});
