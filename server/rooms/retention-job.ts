import type { Clock } from '#lib/clock.ts';
import { scheduleRecurringTask } from '../clock.ts';
import type { Monitor } from '../observability/monitor.ts';
import { deleteRoom, isWipePending, listRooms, wipeDeletedRooms } from '../storage/room-catalog.ts';
import type { Database } from '../storage/database.ts';

const DAY_MS = 24 * 60 * 60_000;
const SWEEP_INTERVAL_MS = 60 * 60_000;
/** A wipe blocks all votes while it runs, so it is deferred until every room has been idle for this long. */
const MIN_IDLE_BEFORE_WIPE_MS = 15 * 60_000;

/**
 * Deletes rooms that have been unused for `retentionDays`, now and every hour, and completes any interrupted wipe.
 * `retentionDays` may be infinite. Returns a function that stops the job.
 */
export function startRetentionJob(
  retentionDays: number,
  database: Database,
  clock: Clock,
  monitor: Monitor,
): () => void {
  async function sweepRooms(): Promise<void> {
    try {
      // Listing all rooms is expensive, so skip it when there is nothing to delete or wipe.
      if (retentionDays === Infinity && !(await isWipePending(database))) return;
      const rooms = await listRooms(database);
      const cutoffTime = clock.now() - retentionDays * DAY_MS;
      for (const { id, code, lastUsed } of rooms) {
        if (lastUsed <= cutoffTime && (await deleteRoom(database, id, cutoffTime)))
          monitor.logInfo('A room expired', { room: code });
      }
      if (rooms.every(({ lastUsed }) => lastUsed < clock.now() - MIN_IDLE_BEFORE_WIPE_MS))
        await wipeDeletedRooms(database);
    } catch (error) {
      monitor.logError('Expired rooms could not be deleted and wiped, and will be retried', error);
    }
  }

  return scheduleRecurringTask(
    clock,
    SWEEP_INTERVAL_MS,
    sweepRooms,
    retentionDays === Infinity ? MIN_IDLE_BEFORE_WIPE_MS : 0,
  );
}
