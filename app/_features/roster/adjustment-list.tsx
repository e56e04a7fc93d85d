import { type ReactNode, useId, useRef } from 'react';
import type { Adjustment } from '#lib/grading/adjustments.ts';
import { describeGradeChange } from '#lib/grading/adjustment-descriptions.ts';
import { formatDateTime } from '#app/_browser/date-time-format.ts';
import { Button } from '#app/_ui/button.tsx';
import { ListRow } from '#app/_ui/list-row.tsx';
import type { GradesProps } from './use-grades.ts';

interface AdjustmentListProps extends GradesProps {
  /** Oldest first. */
  adjustments: readonly Adjustment[];
  onUndo: (adjustmentId: number) => void;
}

export function AdjustmentList({ adjustments, grades, deviceNumber, onUndo }: AdjustmentListProps): ReactNode {
  const idPrefix = useId();
  const containerRef = useRef<HTMLDivElement>(null);

  function undoAdjustment(adjustmentId: number): void {
    // The clicked button is about to be unmounted, which would reset the focus to the top of the page.
    containerRef.current?.focus({ preventScroll: true });
    onUndo(adjustmentId);
  }

  return (
    <div
      ref={containerRef}
      tabIndex={-1}
      className="max-h-72 overflow-y-auto outline-none empty:-mt-3 print:max-h-none"
    >
      {adjustments.length > 0 && (
        <ul aria-label="Adjustments">
          {adjustments.toReversed().map(({ id, author, timestamp, change }) => (
            <ListRow
              key={id}
              title={
                <b id={`${idPrefix}${id}`} className="font-medium">
                  {describeGradeChange(change, grades.questions)}
                </b>
              }
              detail={`${formatDateTime(timestamp)}, on ${author === deviceNumber ? 'this device' : `device ${author}`}`}
            >
              <Button aria-describedby={`${idPrefix}${id}`} className="print:hidden" onClick={() => undoAdjustment(id)}>
                Undo
              </Button>
            </ListRow>
          ))}
        </ul>
      )}
    </div>
  );
}
