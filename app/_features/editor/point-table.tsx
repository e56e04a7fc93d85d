import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { MAX_POINTS } from '#lib/perceptron/limits.ts';
import { formatFullNumber } from '#lib/notation/notation.ts';
import { getPointAtStep } from '#lib/perceptron/problem.ts';
import { parseNumberInput } from '#lib/perceptron/number-input.ts';
import { isRejection } from '#lib/rejection.ts';
import { FEATURE_SYMBOLS } from '#lib/notation/formulas.ts';
import { selectOnFocusingClick } from '#app/_browser/select-on-click.ts';
import { Button } from '#app/_ui/button.tsx';
import { FormError, Input } from '#app/_ui/form-fields.tsx';
import { PointActions } from './point-actions.tsx';
import { getHistoryAction } from './shortcuts.ts';
import type { DatasetDraft } from './use-dataset-draft.ts';

/** A virtualized, editable list of the points, in training order. */
export function PointTable({ draft }: { draft: DatasetDraft }): ReactNode {
  const { dataset, points, selection, changePoints } = draft;
  const selectedIndex = selection?.index;
  const [error, setError] = useState<string | null>(null);
  const scrollContainerRef = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing here is memoized
  const virtualizer = useVirtualizer({
    count: points.length,
    getScrollElement: () => scrollContainerRef.current,
    estimateSize: () => 44,
    overscan: 6,
  });
  const rows = virtualizer.getVirtualItems();

  useEffect(() => {
    if (selectedIndex !== undefined) virtualizer.scrollToIndex(selectedIndex);
  }, [virtualizer, selectedIndex]);

  return (
    <div className="flex h-80 min-w-0 flex-col gap-1 md:h-[min(27rem,56dvh)]">
      <p aria-hidden className="flex gap-1 pr-[10.4em] pl-[2.6em] text-center text-muted">
        {FEATURE_SYMBOLS.map((axis, index) => (
          <span key={axis} title={dataset.axes?.[index]} className="min-w-0 flex-1 truncate">
            {axis}
          </span>
        ))}
      </p>
      <div ref={scrollContainerRef} className="min-h-0 flex-1 overflow-y-auto">
        <ol aria-label="Points" style={{ height: virtualizer.getTotalSize(), paddingTop: rows[0]?.start }}>
          {rows.map(({ index }) => (
            <li
              key={index}
              ref={virtualizer.measureElement}
              data-index={index}
              aria-posinset={index + 1}
              aria-setsize={points.length}
              className={clsx('flex items-center gap-1 rounded-lg p-0.5', index === selectedIndex && 'bg-accent-soft')}
            >
              <span className="min-w-[2.2em] text-center text-muted tabular-nums">{index + 1}</span>
              <CoordinateInput draft={draft} index={index} axis={0} onError={setError} />
              <CoordinateInput draft={draft} index={index} axis={1} onError={setError} />
              <PointActions draft={draft} index={index} pointName={`point ${index + 1}`} />
            </li>
          ))}
        </ol>
      </div>
      <FormError message={error} />
      <Button
        disabled={points.length >= MAX_POINTS}
        onClick={() => changePoints([...points, ['0', '0', points.at(-1)?.[2] ?? 1]], points.length)}
      >
        Add a point
      </Button>
    </div>
  );
}

interface CoordinateInputProps {
  draft: DatasetDraft;
  index: number;
  axis: 0 | 1;
  onError: (message: string | null) => void;
}

/**
 * Updates the draft on each keystroke. Invalid text restores the original value, and is reported to `onError` on blur.
 */
function CoordinateInput({ draft, index, axis, onError }: CoordinateInputProps): ReactNode {
  const { points } = draft;
  const point = getPointAtStep(points, index);
  const fieldName = `${FEATURE_SYMBOLS[axis]} of point ${index + 1}`;
  const [pendingEdit, setPendingEdit] = useState<{ text: string; gesture: { originalValue: string } } | null>(null);

  function setCoordinate(value: string, gesture: object): void {
    const [x1, x2, y] = point;
    if (value !== point[axis])
      draft.changePoints(points.with(index, axis === 0 ? [value, x2, y] : [x1, value, y]), index, gesture);
  }

  function handleChange(text: string): void {
    const gesture = pendingEdit?.gesture ?? { originalValue: point[axis] };
    const parsedNumber = parseNumberInput(text, fieldName);
    setPendingEdit({ text, gesture });
    setCoordinate(isRejection(parsedNumber) ? gesture.originalValue : parsedNumber, gesture);
  }

  function handleBlur(): void {
    if (!pendingEdit) return;
    const parsedNumber = parseNumberInput(pendingEdit.text, fieldName);
    onError(isRejection(parsedNumber) ? parsedNumber.message : null);
    setPendingEdit(null);
  }

  return (
    <Input
      aria-label={fieldName}
      value={pendingEdit?.text ?? formatFullNumber(point[axis])}
      maxLength={64}
      onMouseDown={selectOnFocusingClick}
      onFocus={({ target }) => {
        target.select();
        draft.selectPoint(index);
      }}
      onChange={({ target }) => handleChange(target.value)}
      onKeyDown={(event) => getHistoryAction(event) && setPendingEdit(null)}
      onBlur={handleBlur}
      className="px-[0.4em]! text-right tabular-nums"
    />
  );
}
