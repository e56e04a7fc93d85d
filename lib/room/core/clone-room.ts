import type { Question } from '../../questions/question.ts';
import type { Room } from './state.ts';

/**
 * Returns a copy that `applyEvent` can mutate without affecting `room`. Values that `applyEvent` replaces and never
 * mutates are shared.
 */
export function cloneRoom(room: Room): Room {
  const { displayedQuestion, displayedProgress, displayedProgressByKey } = room;
  const students = room.students.map((student) => ({ ...student }));
  const questions = room.questions.map(cloneQuestion);
  return {
    ...room,
    // Cloned together, so that `displayedProgress` remains an entry of the map.
    ...structuredClone({ displayedProgress, displayedProgressByKey }),
    commandIds: new Set(room.commandIds),
    hosts: new Map(room.hosts),
    pairings: new Map(room.pairings),
    devicesByCode: new Map(room.devicesByCode),
    students,
    studentsByToken: new Map(students.map((student) => [student.token, student])),
    aliasCounts: new Map(room.aliasCounts),
    pointSets: new Map(room.pointSets),
    removedStudents: new Map(room.removedStudents),
    questions,
    displayedQuestion: questions.find(({ id }) => id === displayedQuestion?.id) ?? null,
    questionsByRoundId: new Map(
      questions.flatMap((question) => question.rounds.map(({ roundId }) => [roundId, question])),
    ),
    voteCounts: new Map(room.voteCounts),
  };
}

function cloneQuestion(question: Question): Question {
  const rounds = question.rounds.map(({ roundId, answers }) => ({ roundId, answers: new Map(answers) }));
  // `map` preserves the length, so the array is still non-empty.
  return { ...question, rounds: rounds as Question['rounds'] };
}
