// One room's grades together with the answers behind them, for a sink that records every answer.
import type { MarkedAnswer, Question } from '../questions/question.ts';
import { getFinalAnswer } from '../questions/rounds.ts';
import { findCountedAnswer } from './answer-sheets.ts';
import {
  gradeRoom,
  type GradingRecords,
  indexStudentsByBrowser,
  type RoomGrades,
  type StudentGrade,
} from './room-grades.ts';

/** The answers are listed on demand, so that a sink can write a large room in time slices. */
export interface RoomResults extends RoomGrades {
  /** Every question that was asked, including cancelled and pending ones. */
  askedQuestions: readonly Question[];
  /** For each of `questions`, whether the answer in the student's `score` is correct, or null if no answer counts. */
  listMarks: (student: StudentGrade) => (boolean | null)[];
  /** Every stored answer to `question`, from its first round to its last. */
  listAnswers: (question: Question) => Iterable<StudentAnswer>;
}

interface StudentAnswer extends Pick<MarkedAnswer, 'choice' | 'isCorrect'> {
  student: StudentGrade;
  /** 1-based. */
  roundNumber: number;
  /** Whether it is its browser's last answer and, for a counted question, the one that `listMarks` reports. */
  isFinal: boolean;
}

export function computeRoomResults(records: GradingRecords): RoomResults {
  const grades = gradeRoom(records);
  const studentsByBrowser = indexStudentsByBrowser(grades);
  return {
    ...grades,
    askedQuestions: records.questions,
    listMarks: ({ scoreBrowsers }) =>
      grades.questions.map(({ question, dropReason }) =>
        dropReason ? null : (findCountedAnswer(question, scoreBrowsers)?.isCorrect ?? null),
      ),
    *listAnswers(question) {
      const isCounted = grades.countedQuestions.includes(question);
      for (const [roundIndex, { roundId, answers }] of question.rounds.toReversed().entries()) {
        for (const [browser, { choice, isCorrect }] of answers) {
          const student = studentsByBrowser.get(browser);
          if (!student) continue;
          const isFinal =
            getFinalAnswer(question, browser)?.roundId === roundId &&
            (!isCounted || findCountedAnswer(question, student.scoreBrowsers)?.browser === browser);
          yield { student, roundNumber: roundIndex + 1, choice, isCorrect, isFinal };
        }
      }
    },
  };
}
