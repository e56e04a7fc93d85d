// The commands with which students join and identify themselves, and with which hosts manage them.
import { parseStudentId } from '../../grading/student-id.ts';
import { createRejection, isRejection } from '../../rejection.ts';
import { defineCommand } from '../core/command-definition.ts';
import { MAX_ID_CHANGES, MAX_ROSTER_SIZE, MAX_STUDENTS } from '../core/limits.ts';
import { buildStudentInfoSlice } from '../core/private-slices.ts';
import { countStudents, listActiveStudents, requireStudent } from '../core/state.ts';
import { chooseAlias, isGeneratedAlias, parseName } from './names.ts';
import { hasAssignedId } from '../adjustments/student-effects.ts';

const ROOM_FULL_REJECTION = createRejection('room-full', `This room is full: it holds ${MAX_STUDENTS} students.`);
const NO_STUDENT_REJECTION = createRejection('no-student', 'There is no such student in this room.');

export const ROSTER_COMMANDS = {
  join: defineCommand({
    schema: ({ shortText }) => ({ name: shortText, studentId: shortText.optional() }),
    permission: 'join-room',
    // The retry of a join that succeeded is always acknowledged.
    isAllowedAfterEnd: ({ studentsByToken }, _command, { principal }) => studentsByToken.has(principal.token ?? ''),
    decide(room, command, { principal: { token } }) {
      if (token === null || room.studentsByToken.has(token)) return null;
      if (room.locked) return createRejection('room-locked', 'This room is locked. Ask the instructor to unlock it.');
      if (countStudents(room) >= MAX_STUDENTS || room.students.length >= MAX_ROSTER_SIZE) return ROOM_FULL_REJECTION;

      const name = parseName(command.name);
      if (isRejection(name)) return name;
      const studentId =
        room.settings.isForCredit && command.studentId?.trim() ? parseStudentId(command.studentId) : undefined;
      if (isRejection(studentId)) return studentId;
      const alias = chooseAlias(room, name);
      return { type: 'joined', token, name: isGeneratedAlias(name) ? alias : name, alias, studentId };
    },
    buildReply: (room, _command, token) => ({ studentInfo: buildStudentInfoSlice(room, token) }),
  }),

  identify: defineCommand({
    schema: ({ shortText }) => ({ studentId: shortText }),
    permission: 'set-own-id',
    // A student who forgot to enter an ID can still receive credit.
    isAllowedAfterEnd: true,
    decide(room, command, { principal }) {
      const student = requireStudent(room, principal);
      if (!room.settings.isForCredit) return createRejection('bad-name', 'This room does not ask for a student ID.');

      const studentId = parseStudentId(command.studentId);
      if (isRejection(studentId)) return studentId;
      if (studentId === student.studentId) return null;
      if (hasAssignedId(room.adjustments, student.number)) {
        return createRejection('bad-name', 'The instructor has set your ID for this room. Ask them to change it.');
      }
      if ((student.idChangeCount ?? 0) >= MAX_ID_CHANGES) {
        return createRejection('too-many', `An ID can be changed ${MAX_ID_CHANGES} times. Tell the instructor yours.`);
      }
      return { type: 'identified', token: student.token, studentId };
    },
    buildReply: (room, _command, token) => ({ studentInfo: buildStudentInfoSlice(room, token) }),
  }),

  lock: defineCommand({
    schema: ({ z }) => ({ locked: z.boolean() }),
    permission: 'run-room',
    isAllowedWhenLogFull: true,
    decide: (room, { locked }) => (locked === room.locked ? null : { type: 'locked', locked }),
  }),

  rename: defineCommand({
    schema: ({ count, shortText }) => ({ student: count, name: shortText }),
    permission: 'run-room',
    isAllowedAfterEnd: true,
    decide(room, command) {
      const student = room.students[command.student - 1];
      if (!student) return NO_STUDENT_REJECTION;
      const name = parseName(command.name);
      if (isRejection(name)) return name;
      return name === student.name ? null : { type: 'renamed', student: student.number, name };
    },
  }),

  /** `includeLater` also removes everyone who joined after `student`. */
  remove: defineCommand({
    schema: ({ z, count }) => ({ student: count, includeLater: z.boolean() }),
    permission: 'run-room',
    isAllowedAfterEnd: true,
    decide(room, { student, includeLater }) {
      if (!room.students[student - 1]) return NO_STUDENT_REJECTION;
      const students = listActiveStudents(room)
        .map(({ number }) => number)
        .filter((number) => (includeLater ? number >= student : number === student));
      return students.length === 0 ? null : { type: 'removed', students };
    },
  }),

  /** `includeRemovedTogether` also restores everyone who was removed by the same event as `student`. */
  restore: defineCommand({
    schema: ({ z, count }) => ({ student: count, includeRemovedTogether: z.boolean() }),
    permission: 'run-room',
    isAllowedAfterEnd: true,
    decide(room, { student, includeRemovedTogether }) {
      if (!room.students[student - 1]) return NO_STUDENT_REJECTION;
      const removalSeq = room.removedStudents.get(student)?.removalSeq;
      if (removalSeq === undefined) return null;
      const removedTogether = [...room.removedStudents].filter(([, removal]) => removal.removalSeq === removalSeq);
      const students = includeRemovedTogether ? removedTogether.map(([number]) => number) : [student];
      return countStudents(room) + students.length > MAX_STUDENTS
        ? ROOM_FULL_REJECTION
        : { type: 'restored', students };
    },
  }),
};
