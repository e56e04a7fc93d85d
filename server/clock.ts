import type { Clock } from '#lib/clock.ts';

export const systemClock: Clock = {
  now: () => Date.now(),
  monotonicNow: () => performance.now(),
  scheduleTask(delayMs, task) {
    if (delayMs > 0) {
      const timer = setTimeout(task, delayMs).unref();
      return () => clearTimeout(timer);
    }
    // `setImmediate` runs after the messages that have already arrived are read, without the 1 ms minimum delay of a
    // timer.
    const immediate = setImmediate(task);
    return () => clearImmediate(immediate);
  },
};

/**
 * Runs `task` after `firstDelayMs`, and then `intervalMs` after each run completes, so that runs never overlap. `task`
 * must not throw. Returns a function that stops it.
 */
export function scheduleRecurringTask(
  clock: Clock,
  intervalMs: number,
  task: () => unknown,
  firstDelayMs = intervalMs,
): () => void {
  let isStopped = false;
  let cancelRun = clock.scheduleTask(firstDelayMs, runTask);

  function runTask(): void {
    const result = task();
    if (result instanceof Promise) void result.then(scheduleRun);
    else scheduleRun();
  }
  function scheduleRun(): void {
    if (!isStopped) cancelRun = clock.scheduleTask(intervalMs, runTask);
  }
  return () => {
    isStopped = true;
    cancelRun();
  };
}
