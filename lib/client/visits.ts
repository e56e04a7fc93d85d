// The list of rooms that this browser has hosted or joined.
import type { Storage } from '../formats/browser-storage/stored-value.ts';
import { openVisits, type Visit } from '../formats/browser-storage/visits.ts';

/** The maximum number of stored visits to rehearsals and to rooms joined as a student. */
const MAX_EVICTABLE_VISITS = 30;

/** Newest first. */
export function listVisits(storage: Storage): Visit[] {
  return openVisits(storage).read();
}

/**
 * Lists the hosted rooms that can have grades. A `missing` room is included, because the server may have been started
 * on the wrong data.
 */
export function listHostedLectures(storage: Storage): Visit[] {
  return listVisits(storage).filter((visit) => isPermanent(visit) && visit.unavailable !== 'revoked');
}

export function hasJoinedRoom(storage: Storage, code: string): boolean {
  return listVisits(storage).some((visit) => visit.role === 'student' && visit.code === code);
}

/** Adds `visit`, or replaces the entry with its role and code. */
export function recordVisit(storage: Storage, visit: Visit): void {
  const otherVisits = listVisits(storage).filter(({ role, code }) => role !== visit.role || code !== visit.code);
  // `visit` is first in this list, so the limit never evicts it.
  let evictableCount = 0;
  const retainedVisits = [visit, ...otherVisits].filter(
    (candidate) => isPermanent(candidate) || ++evictableCount <= MAX_EVICTABLE_VISITS,
  );
  openVisits(storage).write(retainedVisits.sort((left, right) => right.timestamp - left.timestamp));
}

export function markVisitUnavailable(storage: Storage, code: string, unavailable: Visit['unavailable']): void {
  const visit = listVisits(storage).find((candidate) => candidate.role === 'host' && candidate.code === code);
  if (visit) recordVisit(storage, { ...visit, unavailable });
}

/** Even a room whose `studentCount` is 0 may have grades: students can join while this browser is closed. */
function isPermanent({ role, rehearsal }: Visit): boolean {
  return role === 'host' && !rehearsal;
}
