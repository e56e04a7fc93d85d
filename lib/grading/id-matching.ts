// Matches the IDs that students entered against the rows of a destination's roster.
import { normalizeStudentId, MAX_STUDENT_ID_LENGTH } from './student-id.ts';

export interface EnrolledStudent {
  /** The IDs by which this student can be matched. */
  ids: readonly string[];
}

/** The matcher returns the index in `students` of the one student who has `id`, or null if none or several have it. */
export function createIdMatcher(students: readonly EnrolledStudent[]): (id: string) => number | null {
  const rowsByKey = indexRowsByIdKey(students);
  return (id) => {
    const [rowIndex = null, otherRowIndex] = rowsByKey.get(normalizeStudentId(id)) ?? [];
    return otherRowIndex === undefined ? rowIndex : null;
  };
}

/** Returns the students who share an ID with another row. Such an ID matches no row. */
export function findAmbiguousStudents<Student extends EnrolledStudent>(students: readonly Student[]): Student[] {
  const sharedRows = [...indexRowsByIdKey(students).values()].filter((rows) => rows.size > 1);
  const ambiguousRows = new Set(sharedRows.flatMap((rows) => [...rows]));
  return students.filter((_, rowIndex) => ambiguousRows.has(rowIndex));
}

function indexRowsByIdKey(students: readonly EnrolledStudent[]): Map<string, Set<number>> {
  const rowsByKey = new Map<string, Set<number>>();
  students.forEach(({ ids }, rowIndex) => {
    // A student cannot enter a longer ID, even allowing for padding, and `normalizeStudentId` can be slow on one.
    for (const key of ids.filter((id) => id.length <= 4 * MAX_STUDENT_ID_LENGTH).map(normalizeStudentId)) {
      if (key !== '') rowsByKey.set(key, (rowsByKey.get(key) ?? new Set<number>()).add(rowIndex));
    }
  });
  return rowsByKey;
}
