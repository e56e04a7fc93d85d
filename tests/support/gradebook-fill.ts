// Wrappers that read and fill a gradebook, and throw an Error with the message of any rejection.
import { fillGradebook } from '#lib/formats/gradebooks/gradebook-sink.ts';
import { type TargetColumnInput, resolveTargetColumn } from '#lib/formats/gradebooks/target-column.ts';
import { type Gradebook, getColumnTitle, readGradebook, selectIdColumn } from '#lib/formats/gradebooks/gradebook.ts';
import { type Rejection, isRejection } from '#lib/rejection.ts';
import { type ColumnGrade, isDelivered } from '#lib/grading/grade-sink.ts';
import { createIdMatcher } from '#lib/grading/id-matching.ts';

export function unwrapResult<Value>(result: Value | Rejection): Value {
  if (isRejection(result)) throw new Error(result.message);
  return result;
}

/** Parses `file`. If `idTitle` is given, selects the column with that title as the ID column. */
export function openGradebook(file: string | Uint8Array, idTitle?: string): Gradebook {
  const gradebook = unwrapResult(readGradebook(Buffer.from(file)));
  if (idTitle === undefined) return gradebook;
  const index = gradebook.layout.selectableIdColumns.find(
    (columnIndex) => getColumnTitle(gradebook, columnIndex) === idTitle,
  );
  return unwrapResult(selectIdColumn(gradebook, index ?? -1));
}

/** Writes `grades` to the column that `input` specifies: by default a new column, "Lecture 3", worth 2 points. */
export function fillColumn(
  source: string | Uint8Array | Gradebook,
  grades: ColumnGrade['grade'][],
  input: Partial<TargetColumnInput> = {},
) {
  const gradebook = typeof source === 'object' && 'layout' in source ? source : openGradebook(source);
  const target = resolveTargetColumn(gradebook, { index: null, title: 'Lecture 3', points: '2', ...input });
  const { text, outcomes } = fillGradebook(
    gradebook,
    unwrapResult(target),
    grades.map((grade) => ({ grade })),
  );
  return { text, outcomes, rowCount: outcomes.filter(isDelivered).length };
}

export function joinLines(...lines: string[]): string {
  return lines.map((line) => `${line}\r\n`).join('');
}

export function matchIds({ students }: Gradebook, ids: string[]): (number | null)[] {
  return ids.map(createIdMatcher(students));
}
