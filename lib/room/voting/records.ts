// A room's questions and answers, for its report. They are paginated, so that a large room does not block other rooms.
import type { StudentRecord } from '../../grading/claimants.ts';
import type { GradingRecords } from '../../grading/room-grades.ts';
import type { Dataset, Setup } from '../../perceptron/setup.ts';
import type { Choice } from '../../questions/question-type.ts';
import type { Question, Round } from '../../questions/question.ts';
import { listActiveStudents, type Room, type Student } from '../core/state.ts';

type PackedRound = [roundId: number, answers: [student: number, choice: Choice, isCorrect: 0 | 1][]];
/**
 * If `samePointsAs` is set, the dataset's points are omitted: they equal those of the earlier question at that index.
 */
type PackedQuestion = Omit<Question, 'rounds'> & { rounds: PackedRound[]; samePointsAs?: number };

export interface Records extends GradingRecords {
  openedAt: number;
}

/** Only the last page has `metadata`, so that its `students` include everyone who answered. */
export interface RecordsPage {
  questions: PackedQuestion[];
  metadata?: Omit<Records, 'questions'>;
}

/** A page ends once it has this many items. Each answer and each point is one item. */
const MAX_PAGE_ITEMS = 8000;
/** A question's other fields take about as many bytes as this many answers. */
const QUESTION_OVERHEAD_ITEMS = 40;

export function buildRecordsPage(room: Room, startIndex: number, omitStudents = false): RecordsPage {
  const questions: PackedQuestion[] = [];
  /** Keyed by identity: a room has one array for each distinct list of points. */
  const firstIndexByPoints = new Map<Dataset['points'], number>();
  let pageSize = 0;
  for (const [index, question] of room.questions.entries()) {
    const { points } = question.setup.dataset;
    const samePointsAs = firstIndexByPoints.get(points);
    if (samePointsAs === undefined) firstIndexByPoints.set(points, index);
    if (index < startIndex) continue;
    if (pageSize >= MAX_PAGE_ITEMS) return { questions };

    const setup = samePointsAs === undefined ? question.setup : replacePoints(question.setup, []);
    questions.push({ ...question, setup, samePointsAs, rounds: question.rounds.map(packRound) });
    pageSize += question.rounds.reduce(
      (sum, { answers }) => sum + answers.size,
      setup.dataset.points.length + QUESTION_OVERHEAD_ITEMS,
    );
  }

  return { questions, metadata: buildRecordsMetadata(room, omitStudents) };
}

export function buildRecords(room: Room): Records {
  return { ...buildRecordsMetadata(room, false), questions: room.questions };
}

function buildRecordsMetadata(room: Room, omitStudents: boolean): Omit<Records, 'questions'> {
  const { openedAt, rehearsal, settings } = room;
  return {
    openedAt,
    rehearsal,
    threshold: settings.threshold,
    students: omitStudents ? [] : listActiveStudents(room).map(buildStudentRecord),
    adjustments: room.adjustments,
  };
}

export function buildStudentRecord({ number, name, studentId, isIdLate, simulated }: Student): StudentRecord {
  return { number, name, studentId, isIdLate, simulated };
}

function replacePoints(setup: Setup, points: Dataset['points']): Setup {
  return { ...setup, dataset: { ...setup.dataset, points } };
}

function packRound({ roundId, answers }: Round): PackedRound {
  return [roundId, Array.from(answers, ([student, { choice, isCorrect }]) => [student, choice, isCorrect ? 1 : 0])];
}

/** `previousQuestions` must contain all of the room's questions before this one. */
export function unpackQuestion(
  { samePointsAs, ...question }: PackedQuestion,
  previousQuestions: readonly Question[],
): Question {
  const sourceQuestion = samePointsAs === undefined ? question : (previousQuestions[samePointsAs] ?? question);
  const setup = replacePoints(question.setup, sourceQuestion.setup.dataset.points);
  const rounds = question.rounds.map(([roundId, answers]): Round => ({
    roundId,
    answers: new Map(
      answers.map(([student, choice, isCorrect]) => [
        student,
        { choice, roundId, count: 0, isCorrect: isCorrect === 1 },
      ]),
    ),
  }));
  // A question starts with one round and never loses any, so the array is non-empty.
  return { ...question, setup, rounds: rounds as Question['rounds'] };
}
