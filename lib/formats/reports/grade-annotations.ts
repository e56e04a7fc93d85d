// The annotations on a student's grade in the report, the roster and the export.
import type { StudentGrade } from '../../grading/room-grades.ts';

const MAX_LISTED_BROWSERS = 5;

/**
 * Returns the numbers of the student's non-primary browsers, up to `MAX_LISTED_BROWSERS`, and the count of those
 * omitted.
 */
export function listOtherBrowsers({ browsers, primaryBrowser }: StudentGrade): {
  numbers: number[];
  omittedCount: number;
} {
  const otherBrowsers = browsers.filter((browser) => browser !== primaryBrowser);
  return {
    numbers: otherBrowsers.slice(0, MAX_LISTED_BROWSERS).map(({ number }) => number),
    omittedCount: Math.max(0, otherBrowsers.length - MAX_LISTED_BROWSERS),
  };
}

/** Returns the anomalies that the instructor should review. */
export function listGradeWarnings({ hasOverlap, hasLateId }: StudentGrade): string[] {
  return [...(hasOverlap ? ['answers overlap'] : []), ...(hasLateId ? ['ID given after a reveal'] : [])];
}

/** A student who answered only unscored questions has no score, but was not absent. */
export function describeScore({ score, answeredCount }: StudentGrade): string {
  if (score.answeredCount > 0) return `${score.correctCount} of ${score.answeredCount}`;
  return answeredCount > 0 ? 'present' : 'absent';
}

/** Returns null unless `accuracy`, which "Correct, out of those answered" uses, exceeds that of `score`. */
export function describeAccuracy({ accuracy, isAccuracyHigher }: StudentGrade): string | null {
  return isAccuracyHigher ? `best share ${accuracy.correctCount} of ${accuracy.answeredCount}` : null;
}
