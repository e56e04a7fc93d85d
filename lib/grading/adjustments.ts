// The instructor's adjustments to a room's grades, and their combined effect.
import { normalizeStudentId } from './student-id.ts';

interface Excuse {
  type: 'excuse';
  /** If `student` is set, this ID applies only while the instructor has assigned no ID to that browser. */
  studentId: string;
  /**
   * The browser whose ID corrections the excuse follows. An ID that the browser itself submits does not move the
   * excuse.
   */
  student?: number;
}

/** `student` is the number of one browser in the room, and `question` is a question ID. */
export type GradeChange =
  /** Replaces the ID of a browser, and of the browsers that are merged with it. */
  | { type: 'set-id'; student: number; studentId: string | null }
  /** Merges the browsers into one student. If `studentId` is null, the first ID that one of them submits applies. */
  | { type: 'merge'; students: number[]; studentId: string | null }
  /** Removes a browser from its merge, and sets the ID of that browser alone. */
  | { type: 'split'; student: number; studentId: string | null }
  | Excuse
  | { type: 'drop' | 'restore'; question: number }
  /** Rooms with the same `lectureKey` are sections of one lecture. */
  | { type: 'set-lecture'; lectureKey: string | null };

export interface Adjustment {
  /** The sequence number of the event that created the adjustment. */
  id: number;
  /** The number of the host device that created the adjustment. */
  author: number;
  timestamp: number;
  change: GradeChange;
}

export interface Merge {
  students: Set<number>;
  studentId: string | null;
}

export interface Corrections {
  /** Keyed by browser number. Null means that the instructor removed the ID. */
  correctedIds: Map<number, string | null>;
  /** Keyed by browser number. The browsers of one merge share one object. */
  merges: Map<number, Merge>;
  /** The ID to which each excuse applies. Null while the instructor has removed its browser's ID. */
  idsByExcuse: Map<Excuse, string | null>;
  /** The excused IDs, keyed by `normalizeStudentId`. */
  excusedIds: Map<string, string>;
  /** Keyed by question ID. An entry overrides the default, which depends on the number of answers. */
  questionStates: Map<number, 'drop' | 'restore'>;
  lectureKey: string | null;
}

export const MAX_LECTURE_KEY_LENGTH = 60;
export const MAX_BROWSERS_PER_MERGE = 100;

const correctionsCache = new WeakMap<readonly Adjustment[], Corrections>();

/**
 * Applies `adjustments` in order. The result is cached by array identity, so neither the array nor the result may be
 * mutated.
 */
export function resolveAdjustments(adjustments: readonly Adjustment[]): Corrections {
  const corrections = correctionsCache.get(adjustments) ?? resolveChanges(adjustments.map(({ change }) => change));
  correctionsCache.set(adjustments, corrections);
  return corrections;
}

export function resolveChanges(changes: readonly GradeChange[]): Corrections {
  const corrections: Corrections = {
    correctedIds: new Map(),
    merges: new Map(),
    idsByExcuse: new Map(),
    excusedIds: new Map(),
    questionStates: new Map(),
    lectureKey: null,
  };
  const excuses: Excuse[] = [];
  for (const change of changes) {
    if (change.type === 'excuse') excuses.push(change);
    // A browser that loses its ID in a split belongs to another person, so the excuse stays with the ID.
    if (change.type === 'split' && change.studentId === null)
      for (const excuse of excuses) if (excuse.student === change.student) resolveExcuse(corrections, excuse);
    applyChange(corrections, change);
  }

  for (const excuse of excuses) {
    const studentId = resolveExcuse(corrections, excuse);
    if (studentId !== null) corrections.excusedIds.set(normalizeStudentId(studentId), studentId);
  }
  return corrections;
}

/** Records the ID to which `excuse` now applies, unless one is recorded. Later corrections do not change it. */
function resolveExcuse(corrections: Corrections, excuse: Excuse): string | null {
  const { idsByExcuse } = corrections;
  if (!idsByExcuse.has(excuse)) {
    const assignedId = excuse.student === undefined ? undefined : getAssignedId(corrections, excuse.student);
    idsByExcuse.set(excuse, assignedId === undefined ? excuse.studentId : assignedId);
  }
  return idsByExcuse.get(excuse) ?? null;
}

function applyChange(corrections: Corrections, change: GradeChange): void {
  const { correctedIds, merges } = corrections;
  switch (change.type) {
    case 'set-id': {
      const merge = merges.get(change.student);
      if (merge) merge.studentId = change.studentId;
      for (const student of merge?.students ?? [change.student]) correctedIds.set(student, change.studentId);
      break;
    }
    case 'merge': {
      const merge: Merge = { students: new Set(change.students), studentId: change.studentId };
      for (const existingMerge of new Set(change.students.map((student) => merges.get(student))))
        for (const student of existingMerge?.students ?? []) merge.students.add(student);
      for (const student of merge.students) merges.set(student, merge);
      break;
    }
    case 'split': {
      const remainingStudents = merges.get(change.student)?.students;
      merges.delete(change.student);
      remainingStudents?.delete(change.student);
      if (remainingStudents?.size === 1) for (const student of remainingStudents) merges.delete(student);
      correctedIds.set(change.student, change.studentId);
      break;
    }
    case 'excuse':
      // It depends on later changes, so `resolveChanges` applies it.
      break;
    case 'drop':
    case 'restore':
      corrections.questionStates.set(change.question, change.type);
      break;
    case 'set-lecture':
      corrections.lectureKey = change.lectureKey;
      break;
  }
}

/** The ID that the instructor set for browser `student`: null if they removed it, and undefined if they set none. */
export function getAssignedId({ correctedIds, merges }: Corrections, student: number): string | null | undefined {
  return merges.get(student)?.studentId ?? correctedIds.get(student);
}

/** Returns a value that is equal for all spellings of one lecture key. */
export function normalizeLectureKey(lectureKey: string): string {
  return lectureKey.normalize('NFKC').toLowerCase();
}
