import clsx from 'clsx';
import type { ReactNode } from 'react';
import { fetchRecords } from '#lib/client/records.ts';
import { formatCount } from '#lib/notation/notation.ts';
import { isRejection } from '#lib/rejection.ts';
import { computeRoomResults } from '#lib/grading/room-results.ts';
import { createCsvSink, type CsvRowType } from '#lib/formats/reports/csv-sink.ts';
import { formatDateTime } from '#app/_browser/date-time-format.ts';
import { downloadTextFile } from '#app/_browser/download.ts';
import { Button } from '#app/_ui/button.tsx';
import { Card } from '#app/_ui/card.tsx';
import { FormError } from '#app/_ui/form-fields.tsx';
import { REFLOW_CLASS_NAME } from '#app/_ui/reflow.ts';
import { useRequest } from '#app/_ui/use-request.ts';
import { DiagnosisFindings } from './diagnosis-findings.tsx';
import type { GradesProps } from '../roster/use-grades.ts';
import { AdjustmentsCard } from './adjustments-card.tsx';
import { GradebookCard } from './gradebook-card.tsx';
import { QuestionCards } from './question-cards.tsx';
import { StudentTable } from './student-table.tsx';

/** The report on the lecture up to now. */
export function Report(props: GradesProps): ReactNode {
  const { host, slices, grades } = props;
  const { diagnosis, roomInfo, grading } = slices;
  const { isPending, error, trackRequest } = useRequest();

  /**
   * Fetches the records, because an export also includes answers to unrevealed questions, which the page has not
   * loaded.
   */
  async function downloadCsv(rowType: CsvRowType): Promise<unknown> {
    const records = await fetchRecords(host);
    if (isRejection(records)) return records;
    const fileName = `${host.code}${records.rehearsal ? ' simulated' : ''} by ${rowType}.csv`;
    const sink = createCsvSink(rowType, (lines) => downloadTextFile(fileName, 'text/csv;charset=utf-8', lines));
    return sink.deliverGrades(computeRoomResults(records));
  }

  if (grades.status === 'fetching') return <p className="p-4 text-muted">Fetching the answers…</p>;
  if (isRejection(grades.status)) return <FormError message={grades.status.message} />;

  const droppedCount = grades.questions.length - grades.countedQuestionCount;
  return (
    <div className={clsx('contents', REFLOW_CLASS_NAME)}>
      <div className="flex flex-wrap items-center gap-2 px-2">
        <p className="mr-auto text-muted">
          {formatDateTime(roomInfo.openedAt, 'long')} · {formatCount(grades.attendeeCount, 'student')} ·{' '}
          {formatCount(grades.countedQuestionCount, 'question')}
          {droppedCount > 0 && `, and ${droppedCount} dropped`}
          {grading.unrevealedCount > 0 && `, and ${grading.unrevealedCount} not revealed and not counted`}
        </p>
        <div className="flex flex-wrap gap-2 text-sm print:hidden">
          {(['student', 'answer'] as const).map((rowType) => (
            <Button
              key={rowType}
              disabled={isPending}
              onClick={() => trackRequest(downloadCsv(rowType))}
            >{`CSV by ${rowType}`}</Button>
          ))}
          <Button onClick={() => window.print()}>Print</Button>
        </div>
      </div>
      <FormError message={error} />
      <div className="grid grid-cols-1 items-start gap-2 md:gap-4 lg:grid-cols-2 print:block">
        <div className="flex flex-col gap-2 md:gap-4">
          <Card title="Misconceptions">
            <DiagnosisFindings diagnosis={diagnosis} />
          </Card>
          {!roomInfo.rehearsal && <GradebookCard code={host.code} lectureKey={grades.lectureKey} />}
        </div>
        <AdjustmentsCard {...props} />
      </div>
      <QuestionCards {...props} />
      <StudentTable {...props} />
    </div>
  );
}
