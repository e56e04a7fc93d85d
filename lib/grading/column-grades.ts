// Maps the grades of one or more rooms to one column of points, with a row for each student of a roster.
import { createRejection, type Rejection } from '../rejection.ts';
import type { ColumnGrades } from './grade-sink.ts';
import { type EnrolledStudent, findAmbiguousStudents, createIdMatcher } from './id-matching.ts';
import { resolveAdjustments } from './adjustments.ts';
import { scaleToPoints } from './fraction.ts';
import { type GradingBasis, computeGrades, listUnweightedSections, type StudentTotal } from './course-grades.ts';
import { listClaimants } from './claimants.ts';
import { gradeQuestions, type GradingRecords, type StudentGrade } from './room-grades.ts';
import { normalizeStudentId } from './student-id.ts';

export interface RoomRecordsWithCode extends GradingRecords {
  code: string;
}

/** `number` is null for an excused ID that no browser submitted. */
interface Attendee {
  code: string;
  number: number | null;
  name: string;
  studentId?: string;
}

/** A column's grades, with the students whom the instructor should review. */
export interface ColumnReport<Student> extends ColumnGrades {
  /** Each lecture's key, and the codes of its sections. */
  lectures: { key: string | null; codes: string[] }[];
  /** Those who share an ID with another student of the roster, so that it matches neither. */
  ambiguous: Student[];
  /** In a room, but not in the roster: they have no ID, or one that matches no row. */
  unmatchedAttendees: Attendee[];
  /** In the roster, but in none of the rooms, and not excused from all of them. */
  absent: Student[];
  /** In a room and not excused from all of them, but without a grade, because no answer of theirs was scored. */
  ungraded: Student[];
  /** Excused from at least one lecture. */
  excused: Student[];
  /** Claimed in one room by several browsers that the instructor has not merged. */
  duplicateClaims: Student[];
  /** Those of `duplicateClaims` for whom two such browsers answered the same question. */
  overlapping: Student[];
  /**
   * Those of `duplicateClaims` who submitted two types of ID, such as a number and a login. The room's report cannot
   * detect that these are one student.
   */
  mixedIds: Student[];
  /** Claimed by a browser that submitted the ID after the reveal of a question that it had answered. */
  lateIds: Student[];
}

/**
 * Returns why a room contributes no grades, as the end of a sentence that starts "Room ABC234", or null if it does
 * contribute.
 */
export function findUngradableReason(records: GradingRecords): string | null {
  if (records.rehearsal) return 'is a rehearsal, which is not graded. Deselect it.';
  const questions = gradeQuestions(records);
  if (questions.length === 0) return 'has no revealed question to grade. Deselect it.';
  if (questions.some(({ dropReason }) => !dropReason)) return null;
  return 'has only dropped questions. Deselect it, or restore one in its report.';
}

/** Rejects a section that has no weight on `basis` although its lecture has, because its students would get 0. */
export function computeColumnGrades<Student extends EnrolledStudent>(
  roster: readonly Student[],
  rooms: readonly RoomRecordsWithCode[],
  basis: GradingBasis,
  points: number,
): ColumnReport<Student> | Rejection {
  const matchId = createIdMatcher(roster);
  // A number and a login can match the same row. The prefix keeps an unmatched ID distinct from every row index.
  const resolveId = (id: string): string => String(matchId(id) ?? `id ${normalizeStudentId(id)}`);
  const courseGrades = computeGrades(rooms, resolveId);
  const [unweightedRoom] = listUnweightedSections(courseGrades, basis);
  if (unweightedRoom) {
    return createRejection(
      'bad-options',
      `Room ${unweightedRoom.code} has no scored question, but another section has, so its students would get 0. Grade by participation, or leave that lecture out.`,
    );
  }

  const { lectures, students } = courseGrades;
  const hasLateId = rooms.some((room) => room.students.some(({ isIdLate }) => isIdLate));
  const confirmedTotals = hasLateId ? computeGrades(rooms.map(omitLateClaimants), resolveId).students : students;
  const computePoints = (total: StudentTotal | undefined): number | null => {
    const ratio = total?.hasAttended && total.ratios[basis];
    return ratio ? scaleToPoints(ratio, points) : null;
  };
  const totals = roster.map((_, rowIndex) => students.get(String(rowIndex)));
  const filterStudentsByTotal = (predicate: (total: StudentTotal | undefined) => unknown): Student[] =>
    roster.filter((_, rowIndex) => predicate(totals[rowIndex]));
  const filterStudentsByResult = (predicate: (result: StudentGrade) => boolean): Student[] =>
    filterStudentsByTotal((total) => total?.results.some(predicate));

  return {
    students: totals.map((total, rowIndex) => {
      const grade = computePoints(total);
      return {
        grade: total?.isExcused ? 'excused' : grade,
        isUnconfirmed: grade !== null && computePoints(confirmedTotals.get(String(rowIndex))) === null,
      };
    }),
    lectures: lectures.map(({ key, sections }) => ({
      key,
      codes: sections.map(({ records }) => records.code),
    })),
    ambiguous: findAmbiguousStudents(roster),
    unmatchedAttendees: lectures
      .flatMap(({ sections }) => sections)
      .flatMap(({ records, grades }) =>
        grades.students
          .filter(({ studentId }) => studentId === null || matchId(studentId) === null)
          .map(({ primaryBrowser, studentId }) => ({
            code: records.code,
            number: primaryBrowser?.number ?? null,
            name: primaryBrowser?.name ?? 'Excused',
            studentId: studentId ?? undefined,
          })),
      ),
    absent: filterStudentsByTotal((total) => !total?.hasAttended && !total?.isExcused),
    ungraded: filterStudentsByTotal((total) => total?.hasAttended && !total.isExcused && !total.ratios[basis]),
    excused: filterStudentsByResult(({ credit }) => credit === 'excused'),
    duplicateClaims: filterStudentsByResult(({ claimants }) => claimants.length > 1),
    overlapping: filterStudentsByResult(({ hasOverlap }) => hasOverlap),
    mixedIds: filterStudentsByResult(
      ({ claimants }) => new Set(claimants.map(({ studentId }) => normalizeStudentId(studentId ?? ''))).size > 1,
    ),
    lateIds: filterStudentsByResult(({ hasLateId }) => hasLateId),
  };
}

function omitLateClaimants(records: GradingRecords): GradingRecords {
  const claimants = listClaimants(records.students, resolveAdjustments(records.adjustments));
  return { ...records, students: claimants.flatMap(({ isIdLate, browsers }) => (isIdLate ? [] : browsers)) };
}
