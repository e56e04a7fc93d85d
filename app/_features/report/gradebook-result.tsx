import type { ReactNode } from 'react';
import { type DeliveryOutcome, isDelivered } from '#lib/grading/grade-sink.ts';
import type { TargetColumn } from '#lib/formats/gradebooks/layout.ts';
import type { Gradebook, GradebookStudent } from '#lib/formats/gradebooks/gradebook.ts';
import { formatCount } from '#lib/notation/notation.ts';
import type { ColumnReport } from '#lib/grading/column-grades.ts';

export interface FillResult {
  gradebook: Gradebook;
  target: TargetColumn;
  report: ColumnReport<GradebookStudent>;
  /** One for each of `gradebook.students`. */
  outcomes: DeliveryOutcome[];
}

/** A longer list starts collapsed. */
const MAX_EXPANDED_COUNT = 20;

/** Summarizes the filled file, explains how to import it, and lists the students whom the instructor should check. */
export function GradebookResult({ gradebook, target, report, outcomes }: FillResult): ReactNode {
  const { lectures } = report;
  const deliveredCount = outcomes.filter(isDelivered).length;
  const roomCount = lectures.flatMap(({ codes }) => codes).length;

  const describeOutcomes = (
    status: DeliveryOutcome['status'],
    describeChange: (oldValue: string, newValue: string) => string,
  ): string[][] =>
    gradebook.students.flatMap((student, index) => {
      const outcome = outcomes[index];
      return outcome?.status === status && 'oldValue' in outcome
        ? [[...describeStudent(student), describeChange(outcome.oldValue, outcome.newValue)]]
        : [];
    });
  const itemsByTitle = {
    'In a room, but not in the gradebook': report.unmatchedAttendees.map(({ name, studentId, code, number }) => [
      name,
      studentId ?? 'no ID',
      number === null ? code : `${code} no. ${number}`,
    ]),
    'Rows that share an ID, which matches none of them': report.ambiguous.map(describeStudent),
    'Unchanged until you confirm an ID given after a reveal: press the name, then Save ID': describeOutcomes(
      'withheld',
      (oldValue, newValue) => `${oldValue || 'No grade'} would become ${newValue}`,
    ),
    'Replaces a different grade': describeOutcomes(
      'replaced',
      (oldValue, newValue) => `${oldValue} becomes ${newValue}`,
    ),
    'Excused or not assigned in the gradebook: unchanged': describeOutcomes('exempt', (oldValue) => oldValue),
    'Present, but with nothing to grade: unchanged': report.ungraded.map(describeStudent),
    'Excused from a lecture': report.excused.map(describeStudent),
    'Claimed by more than one browser in a room: counted as one': report.duplicateClaims.map(describeStudent),
    'Two browsers answered the same question under one ID': report.overlapping.map(describeStudent),
    'Gave two kinds of ID in one room: merge them, so that its report shows one row too':
      report.mixedIds.map(describeStudent),
    'ID given after a reveal': report.lateIds.map(describeStudent),
    'In the gradebook, but in no room: unchanged': report.absent.map(describeStudent),
  };

  return (
    <>
      {deliveredCount > 0 ? (
        <>
          <p className="font-semibold">Filled {formatCount(deliveredCount, 'grade')}.</p>
          <p>
            Out of {formatCount(target.points, 'point')}, from {formatCount(lectures.length, 'lecture')}
            {roomCount > lectures.length && ` in ${roomCount} rooms`}.{' '}
            {lectures.length > 1 && 'A missed lecture counts as 0, unless it is excused. '}
            {gradebook.layout.importer.describeImport?.(target)}
          </p>
        </>
      ) : (
        <p className="font-semibold">
          No student in the file gets a grade, so nothing was downloaded. Check the ID column and the rooms.
        </p>
      )}
      {Object.entries(itemsByTitle).map(([title, items]) => (
        <StudentList key={title} title={title} items={items} />
      ))}
    </>
  );
}

function describeStudent({ name, ids, line }: GradebookStudent): string[] {
  return [name, ids[0] ?? 'no ID', `line ${line}`];
}

function StudentList({ title, items }: { title: string; items: string[][] }): ReactNode {
  if (items.length === 0) return null;
  return (
    <details open={items.length <= MAX_EXPANDED_COUNT}>
      <summary className="cursor-pointer py-1 font-medium">
        {title} ({items.length})
      </summary>
      <ul aria-label={title} className="pl-4 text-muted">
        {items.map((fields, itemIndex) => (
          <li key={itemIndex} className="wrap-anywhere">
            {fields
              .filter((field) => field !== '')
              .map((field, fieldIndex) => (
                <span key={fieldIndex}>
                  {fieldIndex > 0 && ' · '}
                  <bdi>{field}</bdi>
                </span>
              ))}
          </li>
        ))}
      </ul>
    </details>
  );
}
