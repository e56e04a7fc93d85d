// The grades of one room.
import { type Question, listRevealedQuestions } from '../questions/question.ts';
import { getFinalAnswers } from '../questions/rounds.ts';
import { groupBy } from '../group-by.ts';
import { normalizeStudentId } from './student-id.ts';
import { type Adjustment, resolveAdjustments } from './adjustments.ts';
import { createAnswerSheetReader } from './answer-sheets.ts';
import { computeStudentMetrics, type StudentMetrics } from './student-metrics.ts';
import { type Claimant, listClaimants, type StudentRecord } from './claimants.ts';

/** The inputs to a room's grades. */
export interface GradingRecords {
  rehearsal: boolean;
  /** The percentage of the counted questions that a student must answer to earn credit. */
  threshold: number;
  /** In order of joining, excluding removed students. */
  students: readonly StudentRecord[];
  questions: readonly Question[];
  /** Oldest first, excluding undone adjustments. */
  adjustments: readonly Adjustment[];
}

/** Maps a student ID to a key that is equal for all IDs of one student. */
export type IdResolver = (studentId: string) => string;

export interface GradedQuestion {
  question: Question;
  /** 1-based, among the revealed questions. Dropping a question does not change any number. */
  number: number;
  answerCount: number;
  /** Null for a question that counts. */
  dropReason: 'instructor' | 'few-answers' | null;
}

export interface StudentGrade extends StudentMetrics {
  /** The resolved ID. Null for a student without an ID. */
  key: string | null;
  studentId: string | null;
  /** The browser whose number and name represent the student. Null for an excused ID that no browser submitted. */
  primaryBrowser: StudentRecord | null;
  claimants: Claimant[];
  /** The browsers of all claimants. */
  browsers: StudentRecord[];
  credit: 'yes' | 'no' | 'excused';
  hasLateId: boolean;
}

export interface RoomGrades {
  /** Every revealed question. */
  questions: GradedQuestion[];
  countedQuestions: Question[];
  countedQuestionCount: number;
  /** The number of counted questions that are scored. */
  scoredQuestionCount: number;
  lectureKey: string | null;
  /** In order of joining, followed by the excused IDs that no browser submitted. */
  students: StudentGrade[];
}

/** By default, a question is dropped if the highest `answerCount` is over this many times its own. */
const FEW_ANSWERS_RATIO = 10;

export function gradeRoom(records: GradingRecords, resolveId: IdResolver = normalizeStudentId): RoomGrades {
  const questions = gradeQuestions(records);
  const countedQuestions = questions.filter(({ dropReason }) => !dropReason).map(({ question }) => question);
  const countedQuestionCount = countedQuestions.length;
  const readAnswerSheet = createAnswerSheetReader(countedQuestions);
  const corrections = resolveAdjustments(records.adjustments);
  const excusedIds = new Map([...corrections.excusedIds.values()].map((id) => [resolveId(id), id]));

  // A claimant without an ID is keyed by the number of its first browser.
  const claimantsByKey: Map<string | number, Claimant[]> = groupBy(
    listClaimants(records.students, corrections),
    ({ studentId, browsers }) => (studentId === null ? browsers[0].number : resolveId(studentId)),
  );
  for (const key of excusedIds.keys()) if (!claimantsByKey.has(key)) claimantsByKey.set(key, []);

  const students = Array.from(claimantsByKey, ([groupKey, claimants]): StudentGrade => {
    const key = typeof groupKey === 'string' ? groupKey : null;
    const excusedId = key === null ? undefined : excusedIds.get(key);
    const sheets = claimants.map(({ browsers }) => readAnswerSheet(browsers.map(({ number }) => number)));
    const metrics = computeStudentMetrics(sheets, countedQuestionCount);
    const hasCredit =
      countedQuestionCount > 0 && 100 * metrics.answeredCount >= records.threshold * countedQuestionCount;
    const primaryClaimant = claimants.find(({ isIdLate }) => !isIdLate) ?? claimants[0];
    return {
      key,
      studentId: primaryClaimant?.studentId ?? excusedId ?? null,
      primaryBrowser: primaryClaimant?.browsers[0] ?? null,
      claimants,
      browsers: claimants.flatMap(({ browsers }) => browsers),
      credit: excusedId === undefined ? (hasCredit ? 'yes' : 'no') : 'excused',
      hasLateId: claimants.some(({ isIdLate }) => isIdLate),
      ...metrics,
    };
  });

  return {
    questions,
    countedQuestions,
    countedQuestionCount,
    scoredQuestionCount: countedQuestions.filter(({ scored }) => scored).length,
    lectureKey: corrections.lectureKey,
    students,
  };
}

export function gradeQuestions(records: GradingRecords): GradedQuestion[] {
  const { questionStates } = resolveAdjustments(records.adjustments);
  const revealedQuestions = listRevealedQuestions(records.questions).map((question, index) => ({
    question,
    number: index + 1,
    answerCount: getFinalAnswers(question).size,
  }));
  const maxAnswerCount = revealedQuestions.reduce((max, { answerCount }) => Math.max(max, answerCount), 1);

  return revealedQuestions.map((entry) => {
    const state = questionStates.get(entry.question.id);
    if (state) return { ...entry, dropReason: state === 'drop' ? 'instructor' : null };
    const hasFewAnswers = FEW_ANSWERS_RATIO * entry.answerCount < maxAnswerCount;
    return { ...entry, dropReason: hasFewAnswers ? 'few-answers' : null };
  });
}

/** Maps each browser number to its student. */
export function indexStudentsByBrowser({ students }: RoomGrades): Map<number, StudentGrade> {
  const studentsByBrowser = new Map<number, StudentGrade>();
  for (const student of students) for (const { number } of student.browsers) studentsByBrowser.set(number, student);
  return studentsByBrowser;
}

export interface StudentCounts {
  /** Those who joined, after merging. */
  attendeeCount: number;
  creditCount: number;
  excusedCount: number;
  /** Excludes simulated students. */
  missingIdCount: number;
  /** Those whose ID has several claimants. */
  sharedIdCount: number;
}

export function countStudents({ students }: RoomGrades): StudentCounts {
  const countMatches = (predicate: (student: StudentGrade) => boolean): number => students.filter(predicate).length;
  return {
    attendeeCount: countMatches(({ primaryBrowser }) => primaryBrowser !== null),
    creditCount: countMatches(({ credit }) => credit === 'yes'),
    excusedCount: countMatches(({ credit }) => credit === 'excused'),
    missingIdCount: countMatches(({ key, primaryBrowser }) => key === null && !primaryBrowser?.simulated),
    sharedIdCount: countMatches(({ claimants }) => claimants.length > 1),
  };
}

/** Returns the number of one browser for each claimant. An adjustment to it applies to those merged with it. */
export function listClaimantNumbers({ claimants }: StudentGrade): number[] {
  return claimants.map(({ browsers }) => browsers[0].number);
}
