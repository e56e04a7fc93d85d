import type { StudentRecord } from '../../grading/claimants.ts';
import type { SliceDefinitions } from '../core/slice-definition.ts';
import type { Room } from '../core/state.ts';
import { buildStudentRecord } from '../voting/records.ts';

export interface RosterEntry extends StudentRecord {
  /** The IDs that this browser submitted before `studentId`, oldest first. */
  earlierIds?: readonly string[];
  joinedAt: number;
  /**
   * The sequence number of the `removed` event, while the student is removed. Students who were removed
   * together share it.
   */
  removalSeq?: number;
}

export const ROSTER_SLICES = { roster: { audience: 'console', build: buildRosterSlice } } satisfies SliceDefinitions;

export function buildRosterSlice({ students, removedStudents }: Room): RosterEntry[] {
  return students.map((student) =>
    Object.assign(buildStudentRecord(student), {
      earlierIds: student.earlierIds,
      joinedAt: student.joinedAt,
      removalSeq: removedStudents.get(student.number)?.removalSeq,
    }),
  );
}
