// The commands that adjust grades and undo adjustments.
import type { Principal } from '../../auth/principal.ts';
import {
  type Corrections,
  getAssignedId,
  type GradeChange,
  MAX_LECTURE_KEY_LENGTH,
  resolveAdjustments,
  resolveChanges,
} from '../../grading/adjustments.ts';
import { listClaimants } from '../../grading/claimants.ts';
import { isRejection, type Rejection, createRejection } from '../../rejection.ts';
import { normalizeStudentId, parseStudentId } from '../../grading/student-id.ts';
import { defineCommand } from '../core/command-definition.ts';
import { listActiveStudents, type Room } from '../core/state.ts';
import { normalizeWhitespace } from '../roster/names.ts';
import type { RequestedChange } from './change-schema.ts';

/** Bounded because every console receives the whole list when it changes. */
export const MAX_ADJUSTMENTS = 2000;

/** Null means that the requested change is already in effect. */
type ChangeDecision = GradeChange | Rejection | null;

export const ADJUSTMENT_COMMANDS = {
  adjust: defineCommand({
    schema: ({ adjustment }) => ({ adjustment }),
    permission: 'adjust-grades',
    isAllowedAfterEnd: true,
    decide(room, { adjustment }, { principal }) {
      const change = decideChange(room, adjustment, resolveAdjustments(room.adjustments));
      if (change === null || isRejection(change)) return change;
      if (room.adjustments.length < MAX_ADJUSTMENTS)
        return { type: 'adjusted', author: getAuthor(room, principal), change };
      return createRejection('too-many', `A room can have ${MAX_ADJUSTMENTS} adjustments. Undo one first.`);
    },
  }),

  'undo-adjustment': defineCommand({
    schema: ({ count }) => ({ adjustmentId: count }),
    permission: 'adjust-grades',
    isAllowedAfterEnd: true,
    decide: (room, { adjustmentId }, { principal }) =>
      room.adjustments.some(({ id }) => id === adjustmentId)
        ? { type: 'adjustment-undone', author: getAuthor(room, principal), adjustment: adjustmentId }
        : null,
  }),
};

/** Returns the number of the host device with `token`, which the command's permission has already required to exist. */
function getAuthor({ hosts }: Room, { token }: Principal): number {
  const host = hosts.get(token ?? '');
  if (!host) throw new Error("The sender's token is not in hosts.");
  return host.number;
}

function decideChange(room: Room, request: RequestedChange, corrections: Corrections): ChangeDecision {
  switch (request.type) {
    case 'set-id': {
      const { student } = request;
      const studentId = request.studentId === null ? null : parseAssignedId(request.studentId);
      if (isRejection(studentId)) return studentId;
      if (getAssignedId(corrections, student) === studentId) return null;
      return checkStudents(room, [student]) ?? { type: 'set-id', student, studentId };
    }
    case 'merge':
      return checkStudents(room, request.students) ?? decideMerge(room, request.students, corrections);
    case 'split':
      return checkStudents(room, [request.student]) ?? decideSplit(room, request.student, corrections);
    case 'excuse': {
      const studentId = parseAssignedId(request.studentId);
      if (isRejection(studentId)) return studentId;
      if (corrections.excusedIds.has(normalizeStudentId(studentId))) return null;
      const { student } = request;
      if (student === undefined) return { type: 'excuse', studentId };
      return checkStudents(room, [student]) ?? decideExcuse(room, student, studentId, corrections);
    }
    case 'drop':
    case 'restore': {
      const { type, question } = request;
      if (!room.questions.some(({ id, state }) => id === question && state === 'revealed'))
        return createRejection('no-vote', 'Only a revealed question can be dropped or restored.');
      return corrections.questionStates.get(question) === type ? null : { type, question };
    }
    case 'set-lecture': {
      const text = normalizeWhitespace(request.lectureKey ?? '');
      if (text.length > MAX_LECTURE_KEY_LENGTH)
        return createRejection('bad-name', `A lecture key can have up to ${MAX_LECTURE_KEY_LENGTH} characters.`);
      const lectureKey = text === '' ? null : text;
      return lectureKey === corrections.lectureKey ? null : { type: 'set-lecture', lectureKey };
    }
  }
}

/** Handles blank `input` itself, because the message from `parseStudentId` is addressed to a student. */
function parseAssignedId(input: string): string | Rejection {
  return input.trim() === '' ? createRejection('bad-name', 'Type the student’s ID.') : parseStudentId(input);
}

function checkStudents(room: Room, studentNumbers: readonly number[]): Rejection | null {
  for (const number of studentNumbers) {
    const student = room.students[number - 1];
    if (!student) return createRejection('no-student', `There is no student ${number} in this room.`);
    if (student.simulated) return createRejection('no-student', `Student ${number} is simulated, and has no grade.`);
    if (room.removedStudents.has(number))
      return createRejection('no-student', `Student ${number} is removed. Restore them first.`);
  }
  return null;
}

/** Logs the ID that browser `student` reverts to if its corrections are undone. */
function decideExcuse(room: Room, student: number, studentId: string, corrections: Corrections): ChangeDecision {
  if (normalizeStudentId(indexIdsByBrowser(room, corrections).get(student) ?? '') !== normalizeStudentId(studentId))
    return createRejection('no-student', `Student ${student} does not have the ID ${studentId}.`);
  const isCorrected = getAssignedId(corrections, student) !== undefined;
  const browserId = isCorrected ? room.students[student - 1]?.studentId : undefined;
  return { type: 'excuse', studentId: browserId ?? studentId, student };
}

/**
 * The merged student takes the first ID in the order of `requestedStudents`. That ID is logged, so no student client
 * can change it.
 */
function decideMerge(room: Room, requestedStudents: number[], corrections: Corrections): ChangeDecision {
  const students = [...new Set(requestedStudents)];
  if (new Set(students.map((student) => corrections.merges.get(student) ?? student)).size < 2) return null;
  const idsByBrowser = indexIdsByBrowser(room, corrections);
  const studentId = students.map((student) => idsByBrowser.get(student)).find((id) => id !== undefined) ?? null;
  return { type: 'merge', students, studentId };
}

/**
 * Browser `student` keeps its ID, unless the browsers that it is split from have that ID. For a merged browser, only
 * the other members of its merge are compared, so that no other claimant can cause it to lose the ID.
 */
function decideSplit(room: Room, student: number, corrections: Corrections): ChangeDecision {
  const correctedId = corrections.correctedIds.get(student);
  const browserId = correctedId === undefined ? (room.students[student - 1]?.studentId ?? null) : correctedId;
  const merge = corrections.merges.get(student);
  const splitWithoutId: GradeChange = { type: 'split', student, studentId: null };
  const correctionsAfterSplit = resolveChanges([...room.adjustments.map(({ change }) => change), splitWithoutId]);
  const remainingKeys = [...indexIdsByBrowser(room, correctionsAfterSplit)]
    .filter(([browserNumber]) => !merge || merge.students.has(browserNumber))
    .map(([, id]) => normalizeStudentId(id));
  if (browserId !== null && remainingKeys.includes(normalizeStudentId(browserId))) return splitWithoutId;
  return merge ? { type: 'split', student, studentId: browserId } : null;
}

/** Returns the effective ID of each browser that has one and is not removed, by browser number. */
function indexIdsByBrowser(room: Room, corrections: Corrections): Map<number, string> {
  return new Map(
    listClaimants(listActiveStudents(room), corrections).flatMap(({ browsers, studentId }) =>
      studentId === null ? [] : browsers.map(({ number }) => [number, studentId] as const),
    ),
  );
}
