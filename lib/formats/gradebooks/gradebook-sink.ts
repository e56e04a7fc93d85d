// The sink that writes the file that an LMS imports. An importer treats every cell as the current value, and an empty
// cell as "no grade", so the file has only the identity columns, the target column, and the students who get a value.
import {
  type ColumnGrade,
  type ColumnGrades,
  type DeliveryOutcome,
  type FileWriter,
  type GradeSink,
  isDelivered,
  shouldWithholdGrade,
} from '../../grading/grade-sink.ts';
import { BYTE_ORDER_MARK, formatCsvLine } from '../text/csv-writer.ts';
import { getCell, NO_GRADE_PATTERN, type OutputColumn, type TargetColumn } from './layout.ts';
import { formatPoints } from './numbers.ts';
import type { Gradebook } from './gradebook.ts';

const EXCUSED_PATTERN = /^(ex|excused|exempt(ed)?)$/i;

/** `writeFile` is not called if no student gets a value. */
export function createGradebookSink(
  gradebook: Gradebook,
  target: TargetColumn,
  writeFile: FileWriter,
): GradeSink<ColumnGrades> {
  return {
    async deliverGrades({ students }) {
      const { text, outcomes } = fillGradebook(gradebook, target, students);
      if (outcomes.some(isDelivered)) await writeFile([text]);
      return outcomes;
    },
  };
}

/** `grades[i]` and `outcomes[i]` belong to `gradebook.students[i]`. */
export function fillGradebook(
  { table, layout, idColumns }: Gradebook,
  target: TargetColumn,
  grades: readonly ColumnGrade[],
): { text: string; outcomes: DeliveryOutcome[] } {
  if (grades.length !== layout.studentRows.length) {
    throw new RangeError(`grades.length must be ${layout.studentRows.length}, but is ${grades.length}.`);
  }
  const { importer } = layout;
  const decimalMark = importer.decimalMark ?? table.decimalMark;
  const leadingColumns = importer.getLeadingColumns(idColumns);
  const trailingColumns = importer.trailingColumns ?? [];
  const formatRow = (value: string, getValue: (column: OutputColumn, index: number) => string): string =>
    formatCsvLine([...leadingColumns.map(getValue), value, ...trailingColumns.map(getValue)], importer);

  const newTitle = target.index === null ? importer.formatNewTitle?.(target.title, target.points) : undefined;
  const lines = [formatRow(newTitle ?? target.title, ({ title }) => title)];
  const { pointsRowLabel } = importer;
  if (pointsRowLabel !== undefined) {
    const points = formatPoints(target.points, decimalMark);
    lines.push(formatRow(points, (_, index) => (index === 0 ? pointsRowLabel : '')));
  }

  const outcomes = grades.map((columnGrade, index): DeliveryOutcome => {
    const { grade } = columnGrade;
    const row = layout.studentRows[index];
    if (!row || grade === null) return { status: 'omitted' };
    const newValue = grade === 'excused' ? importer.excusedValue : formatPoints(grade, decimalMark);
    if (newValue === undefined) return { status: 'omitted' };

    const oldValue = target.index === null ? '' : getCell(row, target.index);
    const oldGrade = NO_GRADE_PATTERN.test(oldValue) ? null : parseGradeCell(oldValue);
    if (EXCUSED_PATTERN.test(oldValue) || layout.protectedCell?.test(oldValue))
      return { status: 'exempt', oldValue, newValue };
    if (shouldWithholdGrade(columnGrade, oldGrade)) return { status: 'withheld', oldValue, newValue };
    lines.push(formatRow(newValue, ({ source }) => (typeof source === 'string' ? source : getCell(row, source))));
    return oldGrade === null || oldGrade === parseGradeCell(newValue)
      ? { status: 'delivered' }
      : { status: 'replaced', oldValue, newValue };
  });

  const text = lines.join('');
  const needsByteOrderMark = /\P{ASCII}/u.test(text) && !importer.rejectsByteOrderMark;
  return { text: needsByteOrderMark ? BYTE_ORDER_MARK + text : text, outcomes };
}

function parseGradeCell(value: string): number {
  return Number(value.replace(',', '.'));
}
