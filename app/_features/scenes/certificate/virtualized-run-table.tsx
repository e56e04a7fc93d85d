import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { memo, type ReactNode, useDeferredValue, useEffect, useMemo, useRef } from 'react';
import type { UpdateHistory } from '#lib/perceptron/update-history.ts';
import { formatGroupedInteger } from '#lib/notation/notation.ts';
import type { PendingStep } from '#lib/questions/answer-leak.ts';
import { createStepList } from '#lib/scenes/certificate/certificate.ts';
import { computeTableLayout, type TableLayout } from '#lib/scenes/certificate/table-layout.ts';
import { useCanvasSize } from '#app/_browser/use-canvas-size.ts';
import { HeaderCells, StartCells, StepCells } from './table-cells.tsx';

interface VirtualizedRunTableProps {
  updateHistory: UpdateHistory;
  /** The step count of the run. */
  t: number;
  showsOnlyUpdates: boolean;
  selectedStep: number | null;
  /** How many steps are highlighted, up to `selectedStep` or else the last step. */
  highlightedCount: number;
  pendingStep: PendingStep | null;
  onSelect: ((t: number) => void) | undefined;
}

/** Browsers cap an element's height, at about 17 million pixels in Firefox. */
const MAX_TABLE_HEIGHT_PX = 16_000_000;
const MAX_ROW_COUNT = 200_000;
const SCROLLBAR_WIDTH_EM = 0.8;
const MIN_LINE_HEIGHT_EM = 1.3;
/** A row is a touch target. */
const MIN_ROW_HEIGHT_PX = 24;

/** Renders only the visible rows, and computes each row when it scrolls into view. */
export function VirtualizedRunTable(latestProps: VirtualizedRunTableProps): ReactNode {
  const [ref, canvas] = useCanvasSize();
  // The rows are rendered in a deferred pass, after the rest of the scene. `pendingStep` is not deferred, because it
  // hides an answer.
  const isMeasured = useDeferredValue(canvas !== null);
  const deferredProps = useDeferredValue(latestProps);
  const { updateHistory, t } = deferredProps;
  const layout = useMemo(
    () =>
      isMeasured && canvas ? computeTableLayout(updateHistory, t, canvas.width / canvas.em - SCROLLBAR_WIDTH_EM) : null,
    [isMeasured, canvas, updateHistory, t],
  );
  // A whole number of rows fills the height, so that the header does not cut one in half.
  const rowCount =
    canvas &&
    layout &&
    Math.floor(canvas.height / Math.max(MIN_ROW_HEIGHT_PX, MIN_LINE_HEIGHT_EM * layout.linesPerRow * canvas.em));
  const rowHeight = rowCount && Math.floor(canvas.height / rowCount);

  return (
    <div ref={ref} className="h-[min(21rem,55dvh)] min-h-0 text-figure @3xl:h-auto @3xl:flex-1 @3xl:text-body">
      {!!rowCount && !!rowHeight && (
        <VirtualizedRows
          {...deferredProps}
          pendingStep={latestProps.pendingStep}
          layout={layout}
          rowHeight={rowHeight}
          height={rowCount * rowHeight}
        />
      )}
    </div>
  );
}

const VirtualizedRows = memo(function VirtualizedRows({
  updateHistory,
  t,
  showsOnlyUpdates,
  selectedStep,
  highlightedCount,
  pendingStep,
  onSelect,
  layout: { columns, linesPerRow, stackWidthsEm },
  rowHeight,
  height,
}: VirtualizedRunTableProps & { layout: TableLayout; rowHeight: number; height: number }): ReactNode {
  const scrollContainerRef = useRef<HTMLDivElement>(null);
  const { points, setup } = updateHistory.problem;
  const rowStyle = {
    height: rowHeight,
    gridTemplateColumns: stackWidthsEm.map((width) => `minmax(0, ${width}fr)`).join(' '),
    gridTemplateRows: `repeat(${linesPerRow}, minmax(0, 1fr))`,
  };
  const steps = createStepList(updateHistory, t, showsOnlyUpdates);
  const maxRowCount = Math.min(MAX_ROW_COUNT, Math.floor(MAX_TABLE_HEIGHT_PX / rowHeight));
  // Row 0 holds the starting weights, and row n the step at index n − 1 of `steps`.
  const firstRowIndex = steps.length > maxRowCount ? steps.length + 1 - maxRowCount : 0;
  const focusedStep = selectedStep ?? t - 1;
  const focusedRowIndex = steps.countStepsBefore(focusedStep + 1);
  // eslint-disable-next-line react-hooks/incompatible-library -- a warning for React's compiler, which is not in use
  const virtualizer = useVirtualizer({
    count: steps.length + 1 - firstRowIndex,
    getScrollElement: () => scrollContainerRef.current,
    estimateSize: () => rowHeight,
    // The sticky header occupies the height of one row.
    paddingStart: rowHeight,
    scrollPaddingStart: rowHeight,
    overscan: 3,
    useFlushSync: false,
  });

  useEffect(() => virtualizer.measure(), [virtualizer, rowHeight]);
  const totalHeight = virtualizer.getTotalSize();
  useEffect(
    () => virtualizer.scrollToIndex(Math.max(0, focusedRowIndex - firstRowIndex)),
    [virtualizer, focusedRowIndex, firstRowIndex, totalHeight, height],
  );

  return (
    <div
      ref={scrollContainerRef}
      style={{ height }}
      className="max-h-full overflow-y-auto overscroll-contain rounded-xl bg-card ring ring-divider [scrollbar-width:thin]"
    >
      <div
        role="table"
        aria-label="Run table"
        aria-rowcount={steps.length + 2}
        className="relative"
        style={{ height: totalHeight }}
      >
        <div
          role="row"
          aria-rowindex={1}
          style={rowStyle}
          className="sticky top-0 z-[1] grid border-b-2 border-foreground bg-card font-semibold"
        >
          <HeaderCells columns={columns} />
        </div>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const rowIndex = firstRowIndex + index;
          const step = rowIndex === 0 ? null : steps.getStep(rowIndex - 1);
          const isHighlighted = step !== null && step <= focusedStep && step > focusedStep - highlightedCount;
          const isEpochStart = step !== null && !showsOnlyUpdates && step % points.length === 0;
          return (
            <div
              key={rowIndex}
              role="row"
              aria-rowindex={rowIndex + 2}
              style={{ ...rowStyle, top: start }}
              className={clsx(
                'absolute inset-x-0 grid',
                // A border would move the row's button onto the next row's.
                (isEpochStart || linesPerRow > 1) && 'inset-shadow-[0_1px]',
                isEpochStart ? 'inset-shadow-subtle' : 'inset-shadow-divider',
                isHighlighted ? 'bg-accent-soft' : 'hover:bg-page',
                step !== null && step === selectedStep && 'outline-2 -outline-offset-2 outline-accent',
              )}
            >
              {step === null ? (
                <StartCells columns={columns} weights={setup.options.start} />
              ) : (
                <StepCells
                  columns={columns}
                  updateHistory={updateHistory}
                  t={step}
                  pendingStep={pendingStep}
                  onSelect={onSelect}
                />
              )}
            </div>
          );
        })}
      </div>
      {t === 0 && !pendingStep && <p className="p-6 text-center text-muted">Each step adds a row.</p>}
      {firstRowIndex > 0 && (
        <p className="p-2 text-center text-muted">
          These are the last {formatGroupedInteger(maxRowCount)} rows. An export has them all.
        </p>
      )}
    </div>
  );
});
