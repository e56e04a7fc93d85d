// The interface through which computed grades leave the application.

/**
 * Delivers grades to one destination, and computes none. `Grades` is `RoomResults` for a destination that records one
 * room in detail, or `ColumnGrades` for one that stores a number for each student.
 */
export interface GradeSink<Grades extends { students: readonly unknown[] }> {
  /** Resolves to one outcome for each of `grades.students`, in order. Rejects only if nothing could be delivered. */
  deliverGrades: (grades: Grades) => Promise<DeliveryOutcome[]>;
}

/** `oldValue` and `newValue` are formatted as the destination stores them. */
export type DeliveryOutcome =
  | { status: 'delivered' }
  /** The student has no grade that the destination can store. */
  | { status: 'omitted' }
  /** Delivered, over a different grade. */
  | { status: 'replaced'; oldValue: string; newValue: string }
  /** Not delivered, because the destination marks the student as exempt, or because of `shouldWithholdGrade`. */
  | { status: 'exempt' | 'withheld'; oldValue: string; newValue: string }
  | { status: 'failed'; message: string };

/** The output of a sink that produces a file, such as a download or standard output. */
export type FileWriter = (lines: Iterable<string>) => Promise<void>;

export interface ColumnGrades {
  /** One for each student of the destination's roster, in order. */
  students: readonly ColumnGrade[];
}

export interface ColumnGrade {
  /** In points. Null for a student who is in no room, or for whom no lecture counts. */
  grade: number | 'excused' | null;
  /** Whether `grade` comes only from late IDs that the instructor has not confirmed. */
  isUnconfirmed?: boolean;
}

/**
 * Anyone can submit a late ID, so an unconfirmed `grade` is withheld if it is 0 or could lower `existingGrade`. That is
 * null if the destination has no grade, and NaN if its grade is not a number, such as a letter.
 */
export function shouldWithholdGrade(
  { grade, isUnconfirmed = false }: ColumnGrade,
  existingGrade: number | null,
): boolean {
  return isUnconfirmed && (grade === 0 || !(Number(grade) >= (existingGrade ?? 0)));
}

export function isDelivered({ status }: DeliveryOutcome): boolean {
  return status === 'delivered' || status === 'replaced';
}
