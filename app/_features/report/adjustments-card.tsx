import clsx from 'clsx';
import type { ReactNode } from 'react';
import { MAX_LECTURE_KEY_LENGTH } from '#lib/grading/adjustments.ts';
import { MAX_STUDENT_ID_LENGTH } from '#lib/grading/student-id.ts';
import { Card } from '#app/_ui/card.tsx';
import { FormError } from '#app/_ui/form-fields.tsx';
import { SingleFieldForm } from '#app/_ui/single-field-form.tsx';
import { AdjustmentList } from '../roster/adjustment-list.tsx';
import { useAdjustmentActions } from '../roster/use-adjustment-actions.ts';
import type { GradesProps } from '../roster/use-grades.ts';
import { MarkSectionsButton } from './mark-sections-button.tsx';

/** The adjustments that belong to no row of the report, and the list of all adjustments. */
export function AdjustmentsCard(props: GradesProps): ReactNode {
  const { host, slices, grades } = props;
  const { error, applyAdjustment, undoAdjustment } = useAdjustmentActions(host);
  const { adjustments } = slices.grading;

  return (
    <Card title="Adjustments" className={clsx(adjustments.length === 0 && 'print:hidden')}>
      <div className="flex flex-col gap-3 text-sm print:hidden">
        <SingleFieldForm
          label="ID to excuse, for an absent student"
          maxLength={MAX_STUDENT_ID_LENGTH}
          autoCapitalize="off"
          autoCorrect="off"
          submitLabel="Excuse"
          onSave={(studentId, form) => applyAdjustment({ type: 'excuse', studentId }, () => form.reset())}
        />
        {!slices.roomInfo.rehearsal && (
          <SingleFieldForm
            label="Lecture key"
            defaultValue={grades.lectureKey ?? ''}
            maxLength={MAX_LECTURE_KEY_LENGTH}
            submitLabel="Save key"
            onSave={(lectureKey) => applyAdjustment({ type: 'set-lecture', lectureKey })}
          >
            <MarkSectionsButton codes={[host.code]} />
            <p className="w-full text-muted">Rooms with the same key are sections of one lecture in a gradebook.</p>
          </SingleFieldForm>
        )}
        <FormError message={error} />
      </div>
      <AdjustmentList {...props} adjustments={adjustments} onUndo={undoAdjustment} />
    </Card>
  );
}
