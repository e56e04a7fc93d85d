// Virtual time and seeded randomness. The simulation reads no other clock or random source, so it is deterministic for
// a given seed.
import { setImmediate as flushMicrotasks } from 'node:timers/promises';
import type { Clock } from '#lib/clock.ts';
import { createRandomBelow } from '#lib/perceptron/random.ts';

export function createScheduler(seed: number) {
  const randomBelow = createRandomBelow(seed);
  let currentTime = 1_800_000_000_000;
  /** Sorted by descending `dueAt`. Tasks with the same due time run in the order in which they were scheduled. */
  const timers: { dueAt: number; task: (() => void) | null }[] = [];

  const clock: Clock = {
    now: () => currentTime,
    monotonicNow: () => currentTime,
    scheduleTask(delayMs, task) {
      const timer: (typeof timers)[number] = { dueAt: currentTime + delayMs, task };
      timers.splice(timers.findLastIndex(({ dueAt }) => dueAt > timer.dueAt) + 1, 0, timer);
      return () => (timer.task = null);
    },
  };

  return {
    clock,
    randomBelow,
    sampleChance: (probabilityPercent: number) => randomBelow(1000) < 10 * probabilityPercent,
    pickRandom: <Item>(items: readonly Item[]) => items[randomBelow(items.length)]!,

    /**
     * Returns a clock whose timers fire only while `isAlive` returns true, and whose wall time is shifted by
     * `offsetMs`.
     */
    createScopedClock: (isAlive: () => boolean, offsetMs = 0): Clock => ({
      now: () => currentTime + offsetMs,
      monotonicNow: () => currentTime,
      scheduleTask: (ms, task) => clock.scheduleTask(ms, () => isAlive() && task()),
    }),

    async advanceTime(durationMs: number) {
      const endTime = currentTime + durationMs;
      await flushMicrotasks();
      while (timers.length > 0 && timers.at(-1)!.dueAt <= endTime) {
        const { dueAt, task } = timers.pop()!;
        if (!task) continue;
        currentTime = dueAt;
        task();
        await flushMicrotasks();
      }
      currentTime = endTime;
    },
  };
}
export type Scheduler = ReturnType<typeof createScheduler>;
