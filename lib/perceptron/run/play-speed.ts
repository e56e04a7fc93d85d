/** The speeds of Play, in steps per second. */
export const SPEEDS = [0.5, 1, 2, 5, 20, 50] as const;
export type Speed = (typeof SPEEDS)[number];

/** Higher speeds take several steps per tick, so that Play does not saturate the classroom's Wi-Fi. */
const MIN_TICK_INTERVAL_MS = 200;

export function computeTick(speed: Speed): { intervalMs: number; stepCount: number } {
  const intervalMs = Math.max(MIN_TICK_INTERVAL_MS, 1000 / speed);
  return { intervalMs, stepCount: (speed * intervalMs) / 1000 };
}
