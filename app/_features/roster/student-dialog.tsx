import { type ReactNode, useEffect, useRef } from 'react';
import type { HostCommandInput } from '#lib/client/host-commands.ts';
import { listClaimantNumbers, type StudentGrade } from '#lib/grading/room-grades.ts';
import { listStudentAdjustments } from '#lib/grading/adjustment-descriptions.ts';
import { describeAccuracy, describeScore, listGradeWarnings } from '#lib/formats/reports/grade-annotations.ts';
import { MAX_NAME_LENGTH } from '#lib/room/roster/names.ts';
import { MAX_STUDENT_ID_LENGTH } from '#lib/grading/student-id.ts';
import { Button } from '#app/_ui/button.tsx';
import { Dialog } from '#app/_ui/dialog.tsx';
import { FormError } from '#app/_ui/form-fields.tsx';
import { formatTimeOfDay } from '#app/_browser/date-time-format.ts';
import { useRequest } from '#app/_ui/use-request.ts';
import { SingleFieldForm } from '#app/_ui/single-field-form.tsx';
import type { GradesProps } from './use-grades.ts';
import { AdjustmentList } from './adjustment-list.tsx';
import { MAX_LISTED_BROWSERS, MergeSearch, StudentBrowsers } from './student-browsers.tsx';
import { useAdjustmentActions } from './use-adjustment-actions.ts';

interface StudentDialogProps extends GradesProps {
  /** The number of one of the student's browsers. */
  number: number;
  /** Switches the dialog to the browser with `browserNumber`, or closes it if that is null. */
  onSelect: (browserNumber: number | null) => void;
  onBulkRemove?: (startNumber: number) => void;
}

export function StudentDialog(props: StudentDialogProps): ReactNode {
  const { host, slices, grades, number, onSelect, onBulkRemove } = props;
  const { isPending, error, trackRequest } = useRequest();
  const closeDialog = (): void => onSelect(null);
  const dispatchCommand = (command: HostCommandInput): void => trackRequest(host.tryDispatch(command), closeDialog);

  // An adjustment can unmount the focused control. The focus then moves to the summary that the adjustment changed.
  const summaryRef = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) summaryRef.current?.focus();
  });

  const entry = slices.roster[number - 1];
  if (!entry) return null;
  const { name, studentId, earlierIds = [], joinedAt, removalSeq, simulated } = entry;
  const student = grades.studentsByBrowser.get(number);

  return (
    <Dialog title={`Student ${number}`} onClose={closeDialog}>
      <SingleFieldForm
        key={number}
        label="Name"
        dir="auto"
        defaultValue={name}
        maxLength={MAX_NAME_LENGTH}
        required
        submitLabel="Rename"
        onSave={(newName) => dispatchCommand({ type: 'rename', student: number, name: newName })}
      />
      <div ref={summaryRef} tabIndex={-1} className="rounded-lg bg-accent-soft px-3 py-2 outline-none">
        {student && grades.status === 'ready' && (
          <GradeSummary student={student} countedCount={grades.countedQuestionCount} />
        )}
        <p className="text-sm text-muted">
          Joined at {formatTimeOfDay(joinedAt)}
          {[...earlierIds, ...(studentId ? [studentId] : [])].map((submittedId, index) => (
            <span key={index}>
              {index === 0 ? ', and gave the ID ' : ', then changed it to '}
              <bdi translate="no" className="wrap-anywhere">
                {submittedId}
              </bdi>
            </span>
          ))}
        </p>
      </div>
      {student && !simulated && <GradeControls key={`grade ${number}`} {...props} student={student} />}
      <FormError message={error} />
      {isPending && (
        <p role="status" className="motion-safe:animate-delayed-fade-in text-muted">
          Waiting for the server to save it…
        </p>
      )}
      <div className="flex flex-wrap gap-2 border-t border-divider pt-4">
        {removalSeq === undefined ? (
          <>
            <p className="w-full text-sm text-muted">
              {student && student.browsers.length > 1
                ? `This removes browser no. ${number} alone, and its answers stop counting.`
                : 'A removed student’s answers stop counting.'}{' '}
              You can undo it in the roster.
            </p>
            <Button onClick={() => dispatchCommand({ type: 'remove', student: number, includeLater: false })}>
              Remove
            </Button>
            {onBulkRemove && <Button onClick={() => onBulkRemove(number)}>Remove from here on…</Button>}
          </>
        ) : (
          <Button
            variant="primary"
            onClick={() => dispatchCommand({ type: 'restore', student: number, includeRemovedTogether: false })}
          >
            Restore, with their answers
          </Button>
        )}
      </div>
    </Dialog>
  );
}

function GradeSummary({ student, countedCount }: { student: StudentGrade; countedCount: number }): ReactNode {
  const accuracy = describeAccuracy(student);
  const warnings = listGradeWarnings(student);
  return (
    <p aria-live="polite" className="font-medium tabular-nums">
      Answered: {student.answeredCount} of {countedCount} · Correct: {describeScore(student)}
      {accuracy && ` (${accuracy})`} · Credit: {student.credit}
      {warnings.length > 0 && (
        <b className="block text-sm font-semibold text-secondary">Check: {warnings.join(', ')}</b>
      )}
    </p>
  );
}

function GradeControls(props: StudentDialogProps & { student: StudentGrade }): ReactNode {
  const { host, slices, grades, number: browserNumber, student, onSelect } = props;
  const { error, applyAdjustment: onAdjust, undoAdjustment } = useAdjustmentActions(host);
  const { studentId, credit } = student;
  const adjustments = listStudentAdjustments(slices.grading.adjustments, student);
  // The ID is corrected for every claimant, because they would otherwise become separate students.
  const claimantNumbers = listClaimantNumbers(student);
  const isCorrectedAlone = claimantNumbers.length > MAX_LISTED_BROWSERS;
  const browserProps = { browserNumber, student, grades, onAdjust };

  function saveStudentId(text: string): void {
    for (const number of isCorrectedAlone ? [browserNumber] : claimantNumbers)
      onAdjust({ type: 'set-id', student: number, studentId: text.trim() || null });
  }

  return (
    <>
      <FormError message={error} />
      <SingleFieldForm
        label={isCorrectedAlone ? `Student ID of no. ${browserNumber}` : 'Student ID'}
        defaultValue={studentId ?? ''}
        maxLength={MAX_STUDENT_ID_LENGTH}
        autoCapitalize="off"
        autoCorrect="off"
        submitLabel="Save ID"
        onSave={saveStudentId}
      >
        {studentId !== null && credit !== 'excused' && (
          <Button onClick={() => onAdjust({ type: 'excuse', studentId, student: browserNumber })}>Excuse</Button>
        )}
      </SingleFieldForm>
      <StudentBrowsers {...browserProps} onSelect={onSelect} />
      <MergeSearch {...browserProps} />
      <AdjustmentList {...props} adjustments={adjustments} onUndo={undoAdjustment} />
    </>
  );
}
