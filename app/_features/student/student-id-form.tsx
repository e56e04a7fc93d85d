import { type ReactNode, useState } from 'react';
import type { StudentClient } from '#lib/client/student-client.ts';
import { MAX_STUDENT_ID_LENGTH } from '#lib/grading/student-id.ts';
import { Button } from '#app/_ui/button.tsx';
import { Form, FormError, TextField, getFormText } from '#app/_ui/form-fields.tsx';

export function StudentIdField({ defaultValue }: { defaultValue?: string | null }): ReactNode {
  return (
    <TextField
      label="Student ID"
      name="studentId"
      defaultValue={defaultValue ?? ''}
      maxLength={MAX_STUDENT_ID_LENGTH}
      autoCapitalize="off"
      autoCorrect="off"
      className="text-xl font-medium"
    />
  );
}

/** Submits a student ID after joining, or corrects the saved one. */
export function StudentIdForm({ student, onSaved }: { student: StudentClient; onSaved?: () => void }): ReactNode {
  const [status, setStatus] = useState<'Sending…' | 'ID saved' | 'Not saved yet' | null>(null);
  const [error, setError] = useState<string | null>(null);
  const savedId = student.getStoredStudentId();
  const hint =
    savedId === null && student.store.getState().slices?.studentInfo?.hasId
      ? 'Your ID is saved. Type one here only to replace it.'
      : 'This lecture counts for credit. Only the instructor sees your ID.';

  function handleSubmit(form: HTMLFormElement): void {
    setStatus('Sending…');
    const submittedId = getFormText(form, 'studentId');
    void student.submitStudentId(submittedId).then((rejection) => {
      // The field may have been edited while the request was in flight.
      const isSaved = !rejection && getFormText(form, 'studentId') === submittedId;
      setError(rejection?.message ?? null);
      setStatus(isSaved ? 'ID saved' : 'Not saved yet');
      if (isSaved) onSaved?.();
    });
  }

  return (
    <Form onSubmit={handleSubmit} onInput={() => setStatus('Not saved yet')} className="flex flex-col gap-1 text-left">
      <div className="flex items-end gap-2">
        <StudentIdField defaultValue={savedId} />
        <Button type="submit" variant="primary" className="text-xl">
          Save
        </Button>
      </div>
      <FormError message={error} />
      <p role="status" className="text-sm text-muted">
        {status ?? hint}
      </p>
    </Form>
  );
}
