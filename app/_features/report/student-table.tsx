import clsx from 'clsx';
import { memo, type ReactNode, useState } from 'react';
import type { StudentGrade } from '#lib/grading/room-grades.ts';
import { formatGroupedInteger } from '#lib/notation/notation.ts';
import {
  describeAccuracy,
  describeScore,
  listGradeWarnings,
  listOtherBrowsers,
} from '#lib/formats/reports/grade-annotations.ts';
import { usePrinting } from '#app/_browser/use-printing.ts';
import { Button } from '#app/_ui/button.tsx';
import { Card } from '#app/_ui/card.tsx';
import { Checkbox } from '#app/_ui/form-fields.tsx';
import { CreditSettings, ThresholdSelect } from '../host/room-settings.tsx';
import { NameButton } from '../roster/name-button.tsx';
import { StudentDialog } from '../roster/student-dialog.tsx';
import type { GradesProps, LiveGrades } from '../roster/use-grades.ts';

const INITIAL_ROW_COUNT = 200;
/**
 * On a phone a row takes three lines: the name, the ID, and the last three cells. Below 16 rem, as with enlarged text,
 * every cell takes a line and shows its `data-label`.
 */
const ROW_CLASSES = clsx(
  '@3xs:@max-xl:grid grid-cols-[2.5rem_1fr_1fr_1fr] *:nth-last-3:col-start-2 [&>:nth-child(n+2):nth-last-child(n+4)]:col-[2/-1]',
  '@max-3xs:flex flex-col *:before:text-muted @max-3xs:py-1 @max-3xs:*:data-label:before:content-[attr(data-label)_"_"]',
);

export function StudentTable(props: GradesProps): ReactNode {
  const { slices, grades } = props;
  const { isForCredit, threshold } = slices.settings;
  const [selectedNumber, setSelectedNumber] = useState<number | null>(null);

  return (
    <Card title="Students" className="print:block print:border-0 print:p-0">
      <div className="flex flex-wrap items-center gap-2 print:hidden">
        <div className="min-w-0 flex-1 basis-72">
          <CreditSettings {...props} />
        </div>
        {!isForCredit && <ThresholdSelect {...props} />}
      </div>
      <GradeTable grades={grades} threshold={threshold} onSelect={setSelectedNumber} />
      {selectedNumber !== null && <StudentDialog {...props} number={selectedNumber} onSelect={setSelectedNumber} />}
    </Card>
  );
}

interface GradeTableProps {
  grades: LiveGrades;
  threshold: number;
  onSelect: (browserNumber: number) => void;
}

const GradeTable = memo(function GradeTable({ grades, threshold, onSelect }: GradeTableProps): ReactNode {
  const { students, countedQuestionCount, creditCount, excusedCount } = grades;
  const [isExpanded, setExpanded] = useState(false);
  const [isFlaggedOnly, setFlaggedOnly] = useState(false);
  const isPrinting = usePrinting();

  const flaggedStudents = students.filter((student) => listGradeWarnings(student).length > 0);
  const filteredStudents = isFlaggedOnly && flaggedStudents.length > 0 ? flaggedStudents : students;
  const visibleStudents = isExpanded || isPrinting ? filteredStudents : filteredStudents.slice(0, INITIAL_ROW_COUNT);
  const hasIds = students.some(({ studentId }) => studentId !== null);

  return (
    <>
      <p className="text-muted">
        {creditCount} of {students.length - excusedCount} answered at least {threshold}% of the questions
        {excusedCount > 0 && `, and ${excusedCount} ${excusedCount === 1 ? 'is' : 'are'} excused`}. A missed question is
        not counted as wrong.
      </p>
      <p className="text-sm text-muted print:hidden">
        Press a student’s name to correct their ID, or to merge, split or excuse them.
      </p>
      {flaggedStudents.length > 0 && (
        <div className="text-sm text-secondary print:hidden">
          <Checkbox
            label={`Show only flagged students (${formatGroupedInteger(flaggedStudents.length)})`}
            checked={isFlaggedOnly}
            onCheckedChange={setFlaggedOnly}
          />
        </div>
      )}
      <div className="@container print:[container-type:normal]">
        <table
          aria-label="Students"
          className="w-full text-left text-sm tabular-nums [&_td]:py-0.5 sm:[&_td]:py-1 [&_td]:pr-2 [&_td]:align-baseline [&_th]:pr-2"
        >
          <thead className="text-muted @max-3xs:sr-only">
            <tr className={ROW_CLASSES}>
              {['No.', 'Name', ...(hasIds ? ['Student ID'] : []), 'Answered', 'Correct', 'Credit'].map((heading) => (
                <th key={heading} scope="col" className="font-medium">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {visibleStudents.map((student) => (
              <GradeRow
                key={student.primaryBrowser?.number ?? `id ${student.studentId ?? ''}`}
                student={student}
                countedCount={countedQuestionCount}
                hasIds={hasIds}
                isPrinting={isPrinting}
                onSelect={onSelect}
              />
            ))}
          </tbody>
        </table>
      </div>
      {visibleStudents.length < filteredStudents.length && (
        <Button onClick={() => setExpanded(true)}>Show all {formatGroupedInteger(filteredStudents.length)}</Button>
      )}
    </>
  );
});

interface GradeRowProps extends Pick<GradeTableProps, 'onSelect'> {
  student: StudentGrade;
  countedCount: number;
  hasIds: boolean;
  isPrinting: boolean;
}

function GradeRow({ student, countedCount, hasIds, isPrinting, onSelect }: GradeRowProps): ReactNode {
  const { primaryBrowser, studentId, claimants, answeredCount, credit } = student;
  const { numbers, omittedCount } = listOtherBrowsers(student);
  const warnings = listGradeWarnings(student);
  const name = primaryBrowser ? <bdi>{primaryBrowser.name}</bdi> : <span className="text-muted">Did not join</span>;
  const accuracy = describeAccuracy(student);
  return (
    <tr className={clsx('break-inside-avoid border-t border-divider', ROW_CLASSES)}>
      <td data-label="No." className="text-muted">
        {primaryBrowser?.number}
      </td>
      <td className="wrap-anywhere">
        {primaryBrowser && !isPrinting ? (
          <NameButton aria-haspopup="dialog" onClick={() => onSelect(primaryBrowser.number)}>
            {name}
          </NameButton>
        ) : (
          name
        )}
        {numbers.length > 0 && (
          <span className="block text-muted">
            {claimants.length > 1 ? 'same ID as' : 'merged with'} no. {numbers.join(', ')}
            {omittedCount > 0 && ` and ${omittedCount} more`}
          </span>
        )}
      </td>
      {hasIds && (
        <td data-label="ID:" className="wrap-anywhere">
          <bdi translate="no">{studentId}</bdi>
          {warnings.length > 0 && <b className="block font-semibold text-secondary">{warnings.join(', ')}</b>}
        </td>
      )}
      <td data-label="Answered:" className="whitespace-nowrap @max-3xs:whitespace-normal">
        {answeredCount} of {countedCount}
      </td>
      <td data-label="Correct:">
        <span className="whitespace-nowrap">{describeScore(student)}</span>
        {accuracy && <span className="block text-muted">{accuracy}</span>}
      </td>
      <td data-label="Credit:">{credit}</td>
    </tr>
  );
}
