// The events that change a room's students.
import { normalizeStudentId } from '../../grading/student-id.ts';
import { listRevealedQuestions } from '../../questions/question.ts';
import { getFinalAnswer } from '../../questions/rounds.ts';
import type { EventDefinitions, EventDefinition } from '../core/event-definition.ts';
import { type Room, type Student, getStudentToken } from '../core/state.ts';
import { chooseAlias, reserveAlias } from './names.ts';

/** `token` is the hash of the student's token. */
export type RosterEvent =
  /** `alias` is missing only in format 1. */
  | { type: 'joined'; token: string; name: string; alias?: string; studentId?: string }
  | { type: 'identified'; token: string; studentId: string }
  | { type: 'renamed'; student: number; name: string }
  | { type: 'removed' | 'restored'; students: number[] }
  | { type: 'locked'; locked: boolean };

export const ROSTER_EVENTS: EventDefinitions<RosterEvent> = {
  joined: {
    changedSlices: ['tally', 'roster'],
    isBroadcastDelayed: true,
    privateUpdate: { sliceNames: ['studentInfo'], listTokens: (_room, { token }) => [token] },
    isDeduplicatedByState: true,
    apply: (room, { name, token, studentId, alias }, joinedAt) =>
      addStudent(room, { name, token, studentId, joinedAt }, alias),
  },
  identified: {
    changedSlices: ['roster'],
    privateUpdate: { sliceNames: ['studentInfo'], listTokens: (_room, { token }) => [token] },
    apply(room, { token, studentId }) {
      const student = room.studentsByToken.get(token);
      if (!student) return;
      const previousId = student.studentId;
      if (previousId === undefined || normalizeStudentId(previousId) !== normalizeStudentId(studentId)) {
        if (listRevealedQuestions(room.questions).some((question) => getFinalAnswer(question, student.number)))
          student.isIdLate = true;
        if (previousId !== undefined) student.earlierIds = [...(student.earlierIds ?? []), previousId];
      }
      student.studentId = studentId;
      student.idChangeCount = (student.idChangeCount ?? 0) + 1;
    },
  },
  renamed: {
    changedSlices: ['roster'],
    privateUpdate: {
      sliceNames: ['studentInfo', 'answer'],
      listTokens: (room, { student }) => [getStudentToken(room, student)],
    },
    apply(room, payload) {
      const student = room.students[payload.student - 1];
      if (student) student.name = payload.name;
    },
  },
  removed: defineRemovalEvent(removeStudent),
  restored: defineRemovalEvent(restoreStudent),
  locked: {
    changedSlices: ['roomInfo'],
    apply(room, { locked }) {
      room.locked = locked;
    },
  },
};

function defineRemovalEvent(updateStudent: typeof removeStudent): EventDefinition<{ students: number[] }> {
  const sliceNames = [
    'outcome',
    'tally',
    'answerDistribution',
    'leaderboard',
    'roster',
    'grading',
    'diagnosis',
  ] as const;
  return {
    changedSlices: ({ displayedQuestion }) =>
      displayedQuestion?.state === 'revealed' ? [...sliceNames, 'question'] : sliceNames,
    privateUpdate: {
      sliceNames: ['studentInfo', 'answer'],
      listTokens: (room, { students }) => students.map((student) => getStudentToken(room, student)),
    },
    apply(room, { students }) {
      for (const student of students) updateStudent(room, student);
      room.lastRemovalSeq = room.seq;
    },
  };
}

export function addStudent(
  room: Room,
  studentFields: Omit<Student, 'number' | 'alias'>,
  alias = chooseAlias(room, studentFields.name),
): void {
  const student = { ...studentFields, alias, number: room.students.length + 1 };
  reserveAlias(room, alias);
  room.students.push(student);
  room.studentsByToken.set(student.token, student);
}

/**
 * Moves the student's answers out of the rounds, so that counting and marking code does not have to handle removals.
 */
function removeStudent(room: Room, studentNumber: number): void {
  const answers = room.questions.flatMap(({ rounds }) =>
    rounds.flatMap((round) => {
      const answer = round.answers.get(studentNumber);
      round.answers.delete(studentNumber);
      return answer ?? [];
    }),
  );
  room.removedStudents.set(studentNumber, { removalSeq: room.seq, answers });
}

function restoreStudent(room: Room, studentNumber: number): void {
  for (const answer of room.removedStudents.get(studentNumber)?.answers ?? []) {
    const rounds = room.questionsByRoundId.get(answer.roundId)?.rounds;
    rounds?.find(({ roundId }) => roundId === answer.roundId)?.answers.set(studentNumber, answer);
  }
  room.removedStudents.delete(studentNumber);
}
