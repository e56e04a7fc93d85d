import type { Clock } from '#lib/clock.ts';
import { systemClock } from '#server/clock.ts';

/**
 * Creates a clock that advances only on request. Timers of under 1,000 ms, such as the commit batch delay, run in real
 * time.
 */
export function createManualClock(startTime: number) {
  let monotonicTime = 0;
  let wallOffsetMs = startTime;
  const timers = new Set<{ dueAt: number; task: () => void }>();
  const clock: Clock = {
    now: () => monotonicTime + wallOffsetMs,
    monotonicNow: () => monotonicTime,
    scheduleTask(delayMs, task) {
      if (delayMs < 1000) return systemClock.scheduleTask(delayMs, task);
      const timer = { dueAt: monotonicTime + delayMs, task };
      timers.add(timer);
      return () => timers.delete(timer);
    },
  };

  /** Advances by `durationMs` as in a running process: each timer fires at its due time. */
  function advanceTime(durationMs: number) {
    const endTime = monotonicTime + durationMs;
    for (;;) {
      const [nextTimer] = [...timers].sort((left, right) => left.dueAt - right.dueAt);
      if (!nextTimer || nextTimer.dueAt > endTime) break;
      timers.delete(nextTimer);
      monotonicTime = Math.max(monotonicTime, nextTimer.dueAt);
      nextTimer.task();
    }
    monotonicTime = endTime;
  }

  return {
    clock,
    advanceTime,
    /** Advances by `durationMs` as in a suspended process: all due timers fire late, at the end. */
    simulateSuspension(durationMs: number) {
      monotonicTime += durationMs;
      advanceTime(0);
    },
    /** Shifts only the wall clock by `offsetMs`, as setting the system clock or a system sleep on Linux does. */
    shiftWallClock: (offsetMs: number) => (wallOffsetMs += offsetMs),
  };
}
