import { parseCode } from '../../room/core/room-code.ts';
import { decodeEntries, isCount, openStoredValue, type Storage, type StoredValue } from './stored-value.ts';

/** A room that this browser has hosted or joined. */
export interface Visit {
  code: string;
  role: 'host' | 'student';
  /** When the room was opened, in milliseconds since the Unix epoch. */
  timestamp: number;
  rehearsal: boolean;
  /** The number of students when a host's page last had the room open. Absent if unknown, as in format 1. */
  studentCount?: number;
  /**
   * Set if the server last reported that this browser is not a host of the room (`revoked`), or that the room does not
   * exist (`missing`).
   */
  unavailable?: 'revoked' | 'missing';
}

/** The largest time value that `Date` supports. */
const MAX_TIMESTAMP = 8.64e15;

export function openVisits(storage: Storage): StoredValue<Visit[]> {
  return openStoredValue(storage, 'visits', {
    decode: (json) =>
      decodeEntries(
        json,
        ({ code, role, at: timestamp, rehearsal, students: studentCount, unavailable }): Visit | null => {
          if (typeof code !== 'string' || parseCode(code) !== code) return null;
          if (role !== 'host' && role !== 'student') return null;
          if (typeof timestamp !== 'number' || Math.abs(timestamp) > MAX_TIMESTAMP) return null;
          return {
            code,
            role,
            timestamp,
            rehearsal: rehearsal === true,
            ...(isCount(studentCount) && { studentCount }),
            ...((unavailable === 'revoked' || unavailable === 'missing') && { unavailable }),
          };
        },
      ),
    encode: (visits) =>
      visits.map((visit) => ({
        code: visit.code,
        role: visit.role,
        rehearsal: visit.rehearsal,
        at: visit.timestamp,
        students: visit.studentCount,
        unavailable: visit.unavailable,
      })),
  });
}
