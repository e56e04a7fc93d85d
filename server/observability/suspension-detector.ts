// Detects that the process has not run for a while: SIGSTOP, a paused virtual machine, or a laptop's sleep.
import type { Clock } from '#lib/clock.ts';

export const HEARTBEAT_INTERVAL_MS = 1000;
/** After a shorter gap no client has timed out, so the votes sent meanwhile are still in the sockets' buffers. */
const MAX_GAP_MS = 2500;

/**
 * Returns a function that checks for a new suspension, and returns the number so far. Call it every
 * `HEARTBEAT_INTERVAL_MS`, and before any work that a suspension affects: a due timer may run before the heartbeat.
 */
export function createSuspensionDetector(clock: Clock, onSuspension: () => void): () => number {
  let suspensionCount = 0;
  let [lastWallTime, lastMonotonicTime] = [clock.now(), clock.monotonicNow()];

  return () => {
    const [wallTime, monotonicTime] = [clock.now(), clock.monotonicNow()];
    // On some systems only the wall clock advances during sleep. A clock that is set forward therefore counts too.
    const gapMs = Math.max(wallTime - lastWallTime, monotonicTime - lastMonotonicTime);
    [lastWallTime, lastMonotonicTime] = [wallTime, monotonicTime];
    if (gapMs > MAX_GAP_MS) {
      suspensionCount++;
      onSuspension();
    }
    return suspensionCount;
  };
}
