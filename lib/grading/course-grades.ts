// Grades over several rooms. `gradeRoom` is its first step, and is all that a single room's report needs.
import { groupBy } from '../group-by.ts';
import { normalizeStudentId } from './student-id.ts';
import { normalizeLectureKey } from './adjustments.ts';
import { addFractions, getLargerFraction, type Fraction, createFraction, multiplyFractions } from './fraction.ts';
import { gradeRoom, type GradingRecords, type IdResolver, type RoomGrades, type StudentGrade } from './room-grades.ts';

interface GradingBasisRule {
  /**
   * A section's weight. Its lecture has the maximum weight of its sections for every student, whichever section they
   * attended.
   */
  getWeight: (room: RoomGrades) => number;
  /** The fraction of the lecture's weight that `student` earned in a section whose weight is positive. */
  computeRatio: (student: StudentGrade, room: RoomGrades) => Fraction;
}

/**
 * No weight depends on a student's answers, and a missed lecture earns 0. Otherwise a browser could lower a student's
 * total by submitting incorrect answers under their ID, such as in a lecture that they missed.
 */
const GRADING_BASIS_RULES = {
  participation: {
    getWeight: ({ countedQuestionCount }) => Math.min(1, countedQuestionCount),
    computeRatio: ({ credit }) => createFraction(Number(credit === 'yes')),
  },
  // Uses a student's `accuracy`, so an unanswered question is not counted as incorrect.
  score: {
    getWeight: ({ scoredQuestionCount }) => Math.min(1, scoredQuestionCount),
    computeRatio: ({ accuracy }) => createFraction(accuracy.correctCount, Math.max(1, accuracy.answeredCount)),
  },
  total: {
    getWeight: ({ scoredQuestionCount }) => scoredQuestionCount,
    computeRatio: ({ score }, { scoredQuestionCount }) => createFraction(score.correctCount, scoredQuestionCount),
  },
} satisfies Record<string, GradingBasisRule>;

export type GradingBasis = keyof typeof GRADING_BASIS_RULES;

interface Section<Records> {
  records: Records;
  grades: RoomGrades;
}

interface Lecture<Records> {
  /** Null for a room that has no lecture key, which is a lecture by itself. */
  key: string | null;
  sections: Section<Records>[];
}

export interface StudentTotal {
  /** The student's result in each room that they joined or are excused from. */
  results: StudentGrade[];
  hasAttended: boolean;
  /** Whether they are excused from every lecture. */
  isExcused: boolean;
  /**
   * From 0 to 1. Null if no lecture counts for this student on that basis, or, for `score`, if they have no scored
   * answer.
   */
  ratios: Record<GradingBasis, Fraction | null>;
}

export interface CourseGrades<Records> {
  /** Excludes rehearsals, and lectures that have no counted question. */
  lectures: Lecture<Records>[];
  /** Keyed by resolved ID. Students without an ID appear only in their sections. */
  students: Map<string, StudentTotal>;
}

/** One student's result in one section. */
interface Attendance {
  student: StudentGrade;
  room: RoomGrades;
  lecture: Lecture<unknown>;
}

/** Computes every grade of `rooms`. `resolveId` must map each ID independently of the other IDs. */
export function computeGrades<Records extends GradingRecords>(
  rooms: readonly Records[],
  resolveId: IdResolver = normalizeStudentId,
): CourseGrades<Records> {
  const sections = rooms
    .filter(({ rehearsal }) => !rehearsal)
    .map((records) => ({ records, grades: gradeRoom(records, resolveId) }));
  const sectionGroups = groupBy(sections, ({ grades }) =>
    grades.lectureKey === null ? grades : normalizeLectureKey(grades.lectureKey),
  );
  const lectures = [...sectionGroups.values()]
    .filter((group) => group.some(({ grades }) => grades.countedQuestionCount > 0))
    .map((group) => ({ key: group[0].grades.lectureKey, sections: group }));

  const attendances = lectures.flatMap((lecture) =>
    lecture.sections.flatMap(({ grades: room }) => room.students.map((student) => ({ student, room, lecture }))),
  );
  const students = new Map<string, StudentTotal>();
  for (const [key, studentAttendances] of groupBy(attendances, ({ student }) => student.key))
    if (key !== null) students.set(key, computeStudentTotal(lectures, studentAttendances));
  return { lectures, students };
}

/**
 * Returns the sections whose weight on `basis` is 0 although their lecture's is positive, so that their students would
 * get 0.
 */
export function listUnweightedSections<Records>({ lectures }: CourseGrades<Records>, basis: GradingBasis): Records[] {
  const { getWeight } = GRADING_BASIS_RULES[basis];
  return lectures
    .filter(({ sections }) => sections.some(({ grades }) => getWeight(grades) > 0))
    .flatMap(({ sections }) => sections.filter(({ grades }) => getWeight(grades) === 0))
    .map(({ records }) => records);
}

function computeStudentTotal(lectures: readonly Lecture<unknown>[], attendances: Attendance[]): StudentTotal {
  const attendancesByLecture = groupBy(attendances, ({ lecture }) => lecture);
  const requiredLectures = lectures
    .map((lecture) => ({ ...lecture, attendedSections: attendancesByLecture.get(lecture) ?? [] }))
    .filter(({ attendedSections }) => attendedSections.every(({ student }) => student.credit !== 'excused'));

  function computeOverallRatio({ getWeight, computeRatio }: GradingBasisRule): Fraction | null {
    let earnedWeight = createFraction(0);
    let totalWeight = 0;
    for (const { sections, attendedSections } of requiredLectures) {
      const weight = Math.max(...sections.map(({ grades }) => getWeight(grades)));
      const bestRatio = attendedSections
        .filter(({ room }) => getWeight(room) > 0)
        .map(({ student, room }) => computeRatio(student, room))
        .reduce(getLargerFraction, createFraction(0));
      earnedWeight = addFractions(earnedWeight, multiplyFractions(bestRatio, createFraction(weight)));
      totalWeight += weight;
    }
    return totalWeight === 0 ? null : multiplyFractions(earnedWeight, createFraction(1, totalWeight));
  }

  const hasScoredAnswer = requiredLectures.some(({ attendedSections }) =>
    attendedSections.some(({ student }) => student.score.answeredCount > 0),
  );
  return {
    results: attendances.map(({ student }) => student),
    hasAttended: attendances.some(({ student }) => student.primaryBrowser !== null),
    isExcused: requiredLectures.length === 0,
    ratios: {
      participation: computeOverallRatio(GRADING_BASIS_RULES.participation),
      score: hasScoredAnswer ? computeOverallRatio(GRADING_BASIS_RULES.score) : null,
      total: computeOverallRatio(GRADING_BASIS_RULES.total),
    },
  };
}
