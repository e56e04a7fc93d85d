// Search and grouping queries over a roster.
import type { StudentGrade } from '../../grading/room-grades.ts';
import type { RosterEntry } from '../roster/slices.ts';
import { groupBy } from '../../group-by.ts';

/** A join burst is at least `minJoinCount` joins that follow a gap of at least `minGapMs`. */
const JOIN_BURST = { minJoinCount: 10, minGapMs: 10_000 };

/**
 * Matches `query` against the name, ID and earlier IDs, ignoring case and accents, and against the number. Removed
 * students come last. With `studentsByBrowser`, corrected IDs match too, and an empty `query` returns one browser for
 * each student.
 */
export function searchRoster(
  roster: readonly RosterEntry[],
  query: string,
  studentsByBrowser?: ReadonlyMap<number, StudentGrade>,
): RosterEntry[] {
  const searchTerms = normalizeSearchText(query).match(/[^\s,]+/g) ?? [];
  const matchingEntries = roster.filter(({ number, name, studentId = '', earlierIds = [] }) => {
    const student = studentsByBrowser?.get(number);
    if (searchTerms.length === 0) return (student?.primaryBrowser?.number ?? number) === number;
    const searchableText = normalizeSearchText(
      `${name} ${studentId} ${earlierIds.join(' ')} ${student?.studentId ?? ''}`,
    );
    return searchTerms.every((searchTerm) => String(number) === searchTerm || searchableText.includes(searchTerm));
  });
  return [
    ...matchingEntries.filter(({ removalSeq }) => removalSeq === undefined),
    ...matchingEntries.filter(({ removalSeq }) => removalSeq !== undefined),
  ];
}

/** Returns each removal that has not been undone, newest first. */
export function listRemovals(roster: readonly RosterEntry[]): { first: RosterEntry; count: number }[] {
  const removedEntries = roster.filter(({ removalSeq }) => removalSeq !== undefined);
  return [...groupBy(removedEntries, ({ removalSeq = 0 }) => removalSeq)]
    .sort(([firstSeq], [secondSeq]) => secondSeq - firstSeq)
    .map(([, entries]) => ({ first: entries[0], count: entries.length }));
}

/**
 * Returns the number of the student at which a join flood may have started: the first of the latest burst, excluding
 * the initial joins, or else the last to join.
 */
export function findLatestJoinBurstStart(activeEntries: readonly RosterEntry[]): number {
  let burstEnd = activeEntries.length;
  for (let index = burstEnd - 1; index > 0; index--) {
    const [previousStudent, student] = [activeEntries[index - 1], activeEntries[index]];
    if (!previousStudent || !student || student.joinedAt - previousStudent.joinedAt < JOIN_BURST.minGapMs) continue;
    if (burstEnd - index >= JOIN_BURST.minJoinCount) return student.number;
    burstEnd = index;
  }
  return activeEntries.at(-1)?.number ?? 0;
}

function normalizeSearchText(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}
