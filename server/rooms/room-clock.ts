import type { Clock } from '#lib/clock.ts';

/** An event from another process normally arrives sooner than this. A larger difference is treated as clock skew. */
const MAX_EVENT_LAG_MS = 5000;

/**
 * The clock that a room's due times refer to. `now` is in milliseconds since 1970, so a stored due time outlives the
 * process, but between calls to `synchronize` it advances monotonically. Nothing synchronizes it during a timed vote.
 */
export interface RoomClock extends Clock {
  /** Adopts the system's time. */
  synchronize(): void;
  /**
   * Adopts `eventTimestamp`, from another process, if it is in the future, or is more than `MAX_EVENT_LAG_MS` old and
   * `mayBeDelayed` is false.
   */
  synchronizeWithEvent(eventTimestamp: number, mayBeDelayed: boolean): void;
}

/** The clock starts no earlier than `lastEventAt`, in case the system clock has been set back since that event. */
export function createRoomClock(clock: Clock, lastEventAt: number): RoomClock {
  let offsetMs = Math.max(clock.now(), lastEventAt) - clock.monotonicNow();
  const now = (): number => Math.round(clock.monotonicNow() + offsetMs);
  return {
    ...clock,
    now,
    synchronize: () => (offsetMs = clock.now() - clock.monotonicNow()),
    synchronizeWithEvent(eventTimestamp, mayBeDelayed) {
      const lagMs = now() - eventTimestamp;
      if (lagMs < 0 || (lagMs > MAX_EVENT_LAG_MS && !mayBeDelayed)) offsetMs -= lagMs;
    },
  };
}
