/** An injectable time source, so that tests can control time. */
export interface Clock {
  /** Milliseconds since the Unix epoch, for timestamps. It jumps when the system clock is set. */
  now(): number;
  /** Milliseconds since an arbitrary origin, for durations. It never jumps, but may stop while the device sleeps. */
  monotonicNow(): number;
  /** Runs `task` after `delayMs` of monotonic time. Returns a function that cancels it. */
  scheduleTask(delayMs: number, task: () => void): () => void;
}
