import type { Principal } from '../../auth/principal.ts';
import { type Adjustment, resolveAdjustments } from '../../grading/adjustments.ts';
import { type Dataset, formatPoints, formatRule, type Setup } from '../../perceptron/setup.ts';
import type { Plan, Stop } from '../plan/plan.ts';
import type { SceneState } from '../../scenes/scene-state.ts';
import { isPending, type MarkedAnswer, type Question } from '../../questions/question.ts';
import type { Run } from '../../perceptron/run/run.ts';
import type { Settings } from '../lifecycle/settings.ts';

export interface Student {
  /** 1-based, in order of joining. */
  number: number;
  name: string;
  /** The generated name that the projector displays. */
  alias: string;
  token: string;
  /** The ID that the student entered for credit. Only hosts receive it. */
  studentId?: string;
  /** The IDs that `studentId` replaced, oldest first. */
  earlierIds?: readonly string[];
  idChangeCount?: number;
  /** Set if the student submitted or changed the ID after the reveal of a question that they had answered. */
  isIdLate?: true;
  joinedAt: number;
  simulated?: true;
}

/** The state that is retained while a student is removed, so that they can be restored. */
interface RemovedStudent {
  /** The sequence number of the `removed` event. Students who were removed together share it. */
  removalSeq: number;
  answers: readonly MarkedAnswer[];
}

export interface HostDevice {
  /** 1-based, and never reused. */
  number: number;
  authorizedVia: 'started' | 'paired' | 'recovered';
  timestamp: number;
}

/**
 * How much of a run's trajectory has been displayed to the class: the number of steps, and whether its convergence is
 * known.
 */
interface DisplayedProgress {
  stepCount: number;
  isOutcomeKnown: boolean;
}

export const NO_DISPLAYED_PROGRESS: Readonly<DisplayedProgress> = { stepCount: 0, isOutcomeKnown: false };

export interface PlanState {
  title: string;
  /** A stop's `id` is stable when stops are added, deleted or moved. */
  stops: { id: string; stop: Stop }[];
  /** The index of the current stop, or −1 before the first. */
  currentIndex: number;
  /**
   * The sequence number at which the current traversal of the plan began. A stop asks its question once per traversal.
   */
  traversalStartSeq: number;
  /** The most recently deleted stops, oldest first, each with its former index and whether it was the current stop. */
  deletedStops: { id: string; stop: Stop; index: number; wasCurrent: boolean }[];
}

/**
 * The state derived from a room's event log. `applyEvent` mutates it in place, so that the cost of a vote does not
 * depend on the class size.
 */
export interface Room {
  /** The number of events applied. */
  seq: number;
  openedAt: number;
  ended: boolean;
  /** A locked room accepts no new students. */
  locked: boolean;
  rehearsal: boolean;
  /** Whether the run has moved or the scene has changed with a student in the room, or the plan has reached a stop. */
  hasStarted: boolean;
  /** The server origin, such as a department's host name, through which the room was created. */
  origin: string | null;
  settings: Settings;
  /**
   * The IDs of applied commands, for deduplication. Excludes votes and joins, which are most of a log and are
   * deduplicated by `count` and by token.
   */
  commandIds: Set<string>;

  /** Keyed by token hash. Every token in this type is a hash. */
  hosts: Map<string, HostDevice>;
  lastHostNumber: number;
  /** The pairing code of each device that is waiting to be paired, by token. */
  pairings: Map<string, string>;
  devicesByCode: Map<string, string>;
  /** Every student who has joined, including removed ones, at index `number - 1`. */
  students: Student[];
  studentsByToken: Map<string, Student>;
  /** The number of students who have each alias, with or without a numeric suffix. */
  aliasCounts: Map<string, number>;
  removedStudents: Map<number, RemovedStudent>;
  /**
   * The sequence number of the latest event that removed or restored students, which changes the answers to past
   * questions.
   */
  lastRemovalSeq: number;
  /** The adjustments that have not been undone, oldest first. The array is replaced, never mutated. */
  adjustments: readonly Adjustment[];
  /** `adjustments` before the latest event that changed it. */
  previousAdjustments: readonly Adjustment[];

  plan: PlanState;
  sceneState: SceneState;
  /** The question format to restore on leaving a view that has a `questionFormat`. Null in any other view. */
  suspendedFormat: Settings['format'] | null;
  /** The instructor's latest custom dataset, retained while a built-in dataset is selected. */
  customDataset: Dataset | null;
  run: Run;
  runNumber: number;
  /**
   * Incremented by each host command that changes the run. Play's ticks do not increment it, so that a command sent
   * during Play is not stale.
   */
  revision: number;
  /**
   * The timestamp at which a timed vote closes, or else at which Play takes its next step. The two timers are mutually
   * exclusive.
   */
  dueAt: number | null;
  /** The current run's entry, shared with earlier runs that have the same trajectory. */
  displayedProgress: DisplayedProgress;
  /** Keyed by `getProgressKey`. */
  displayedProgressByKey: Map<string, DisplayedProgress>;
  /** Every distinct list of points that a run has used, keyed by `formatPoints`. */
  pointSets: Map<string, { id: number; points: Dataset['points'] }>;

  questions: Question[];
  /** A pending question, or a revealed one until the run next moves. */
  displayedQuestion: Question | null;
  questionsByRoundId: Map<number, Question>;
  /** How many times each student has voted on the latest question. */
  voteCounts: Map<number, number>;
}

/**
 * Like `computeTrajectoryKey`, but with the point set's ID instead of the points' text, which can be megabytes long.
 */
export function getProgressKey({ pointSets }: Pick<Room, 'pointSets'>, { dataset, options }: Setup): string {
  const pointSetId = pointSets.get(formatPoints(dataset.points))?.id ?? pointSets.size;
  return `${pointSetId} ${formatRule(options)}`;
}

export function listActiveStudents({ students, removedStudents }: Room): Student[] {
  return students.filter(({ number }) => !removedStudents.has(number));
}

/**
 * Returns the questions that count towards a browser's own score and the leaderboard: all that the instructor has not
 * dropped.
 */
export function listUndroppedQuestions({ questions, adjustments }: Room): Question[] {
  const { questionStates } = resolveAdjustments(adjustments);
  return questions.filter(({ id }) => questionStates.get(id) !== 'drop');
}

/** Returns the student with `token`, whom a command's permission has already required to exist. */
export function requireStudent({ studentsByToken }: Room, { token }: Principal): Student {
  const student = studentsByToken.get(token ?? '');
  if (!student) throw new Error("The sender's token is not in studentsByToken.");
  return student;
}

export function getStudentToken({ students }: Room, studentNumber: number): string {
  return students[studentNumber - 1]?.token ?? '';
}

export function countStudents({ students, removedStudents }: Room): number {
  return students.length - removedStudents.size;
}

export function getPendingQuestion({ displayedQuestion }: Room): Question | null {
  return isPending(displayedQuestion) ? displayedQuestion : null;
}

export function isPlaying(room: Room): boolean {
  return room.dueAt !== null && !getPendingQuestion(room);
}

export function extractPlan({ title, stops }: Pick<PlanState, 'title' | 'stops'>): Plan {
  return { title, stops: stops.map(({ stop }) => stop) };
}
