// The slices that are sent only to the tabs of one device.
import type { Answer } from '../../questions/question.ts';
import { getFinalAnswer } from '../../questions/rounds.ts';
import { type Score, computeScore } from '../../questions/score.ts';
import { hasAssignedId } from '../adjustments/student-effects.ts';
import { listUndroppedQuestions, type Room } from './state.ts';

/** `isCorrect` is the stored mark, and is present only once the question has been revealed. */
export type SavedAnswer = Answer & { question: number; roundId: number; isCorrect?: boolean };

export interface PrivateSlices {
  /** Null until the student has joined. `score` covers every question up to `lastScoredQuestionId`. */
  studentInfo: {
    number: number;
    name: string;
    alias: string;
    hasId: boolean;
    isRemoved?: true;
    score: Score;
    lastScoredQuestionId: number;
  } | null;
  answer: SavedAnswer | null;
  /** The console's host device number. */
  device: number | undefined;
  /** Sent instead of the console slices to a device that is not yet a host. */
  pairing: { code: string | null };
}

export type PrivateSliceName = keyof PrivateSlices;

export function buildStudentInfoSlice(room: Room, token: string): PrivateSlices['studentInfo'] {
  const student = room.studentsByToken.get(token);
  if (!student) return null;
  const { name, alias, number, studentId } = student;
  const lastScoredQuestionId = room.questions.findLast(({ state }) => state === 'revealed')?.id ?? 0;
  return {
    number,
    name,
    alias,
    hasId: studentId !== undefined || hasAssignedId(room.adjustments, number),
    ...(room.removedStudents.has(number) && { isRemoved: true }),
    score: computeScore(listUndroppedQuestions(room), number),
    lastScoredQuestionId,
  };
}

/**
 * Returns the student's final answer to the question of round `roundId`. Without `roundId`, uses the displayed
 * question, or else the latest.
 */
export function buildAnswerSlice(room: Room, token: string, roundId?: number): SavedAnswer | null {
  const student = room.studentsByToken.get(token);
  const question =
    roundId === undefined ? (room.displayedQuestion ?? room.questions.at(-1)) : room.questionsByRoundId.get(roundId);
  const answer = student && question && getFinalAnswer(question, student.number);
  if (!answer) return null;
  const { choice, count } = answer;
  const savedAnswer = { choice, count, roundId: answer.roundId, question: question.id };
  return question.state === 'revealed' ? { ...savedAnswer, isCorrect: answer.isCorrect } : savedAnswer;
}

const PRIVATE_SLICE_BUILDERS: { [Name in PrivateSliceName]: (room: Room, token: string) => PrivateSlices[Name] } = {
  studentInfo: buildStudentInfoSlice,
  answer: buildAnswerSlice,
  device: ({ hosts }, token) => hosts.get(token)?.number,
  pairing: ({ pairings }, token) => ({ code: pairings.get(token) ?? null }),
};

export function buildPrivateSlices(room: Room, token: string, sliceNames: PrivateSliceName[]): Partial<PrivateSlices> {
  return Object.fromEntries(sliceNames.map((name) => [name, PRIVATE_SLICE_BUILDERS[name](room, token)]));
}
