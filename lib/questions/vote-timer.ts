/** The vote durations that an instructor can choose. By default there is no timer. */
export const TIMER_CHOICES_SECONDS = [15, 30, 60, 120] as const;

/** A vote closes this long after its countdown ends, to allow for the network latency of last-second votes. */
export const LATE_ALLOWANCE_MS = 750;

/** After a server restart, students get at least this long to reconnect and vote. */
export const RESTART_GRACE_MS = 15_000;

export function computeClosingTime(now: number, durationSeconds: number | null): number | null {
  return durationSeconds === null ? null : now + 1000 * durationSeconds + LATE_ALLOWANCE_MS;
}
