// Groups the browsers that belong to one student.
import { type Corrections, getAssignedId, type Merge } from './adjustments.ts';

/** One browser in a room. */
export interface StudentRecord {
  number: number;
  name: string;
  /** The ID that was entered in this browser, before any correction. */
  studentId?: string;
  /** Set if the ID was submitted or changed after the reveal of a question that this browser had answered. */
  isIdLate?: true;
  simulated?: true;
}

/** One browser, or several that the instructor merged, with the ID that applies after corrections. */
export interface Claimant {
  browsers: [StudentRecord, ...StudentRecord[]];
  studentId: string | null;
  /** Whether the ID was submitted late, and the instructor has not confirmed it. */
  isIdLate: boolean;
}

/** Returns the claimants in the order of their first browsers in `students`. */
export function listClaimants(students: readonly StudentRecord[], corrections: Corrections): Claimant[] {
  const claimants = new Map<Merge | number, Claimant>();
  for (const browser of students) {
    const key = corrections.merges.get(browser.number) ?? browser.number;
    const assignedId = getAssignedId(corrections, browser.number);
    const studentId = assignedId === undefined ? (browser.studentId ?? null) : assignedId;
    const isIdLate = assignedId === undefined && browser.isIdLate === true;

    const claimant = claimants.get(key);
    claimant?.browsers.push(browser);
    if (!claimant) claimants.set(key, { browsers: [browser], studentId, isIdLate });
    else if (claimant.studentId === null) Object.assign(claimant, { studentId, isIdLate });
  }
  return [...claimants.values()];
}
