// The cells of the run's table: its header, the starting weights, and one step.
import clsx from 'clsx';
import { memo, type ReactNode } from 'react';
import { formatPair } from '#lib/notation/notation.ts';
import type { WeightsText } from '#lib/perceptron/setup.ts';
import type { TraceRow } from '#lib/perceptron/trace.ts';
import { computeRowAtStep, type UpdateHistory } from '#lib/perceptron/update-history.ts';
import { leaksAnswer, type PendingStep } from '#lib/questions/answer-leak.ts';
import type { TableLayout } from '#lib/scenes/certificate/table-layout.ts';
import { isResultColumn, type TableColumn } from '#lib/notation/step-columns.ts';
import { ExactText } from '#app/_features/math/exact-text.tsx';
import { getClassTextColor } from '#app/_features/plot/shapes.tsx';

type Columns = TableLayout['columns'];

interface CellProps {
  column: Columns[number];
  role?: 'cell' | 'columnheader';
  className?: string | false;
  children: ReactNode;
}

function Cell({ column: { stackIndex, lineIndex }, role = 'cell', className, children }: CellProps): ReactNode {
  return (
    <div
      role={role}
      style={{ gridColumn: stackIndex + 1, gridRow: lineIndex + 1 }}
      className={clsx('flex items-center justify-end pr-[0.5em] whitespace-nowrap', className)}
    >
      {children}
    </div>
  );
}

export function HeaderCells({ columns }: { columns: Columns }): ReactNode {
  return columns.map((column) => (
    <Cell key={column.name} column={column} role="columnheader">
      {column.heading}
    </Cell>
  ));
}

export function StartCells({ columns, weights }: { columns: Columns; weights: WeightsText }): ReactNode {
  return columns.map((column) => (
    <Cell key={column.name} column={column} className={column.role === 'weights' ? 'text-accent' : 'text-muted'}>
      {column.name === 'updated' && 'start'}
      {column.name === 'w' && <ExactText formatText={(notation) => formatPair(notation, weights)} />}
      {column.name === 'b' && <ExactText formatText={(notation) => notation(weights[2])} />}
    </Cell>
  ));
}

interface StepCellsProps {
  columns: Columns;
  updateHistory: UpdateHistory;
  t: number;
  pendingStep: PendingStep | null;
  onSelect: ((t: number) => void) | undefined;
}

/** If the row would leak the answer to `pendingStep`, only its position and its point are displayed. */
export const StepCells = memo(function StepCells({
  columns,
  updateHistory,
  t,
  pendingStep,
  onSelect,
}: StepCellsProps): ReactNode {
  const row = computeRowAtStep(updateHistory, t);
  const pointCount = updateHistory.problem.points.length;
  return columns.map((column) => {
    const isConcealed = isResultColumn(column) && leaksAnswer(row, pendingStep);
    return (
      <Cell key={column.name} column={column} className={!isConcealed && getCellClassName(column, row)}>
        {column.name === 't' && onSelect ? (
          <button
            type="button"
            aria-label={`Row ${t}`}
            onClick={() => onSelect(t)}
            className="min-h-[24px] min-w-[24px] shrink-0 cursor-pointer text-right tabular-nums outline-none after:absolute after:inset-0 after:-outline-offset-2 focus-visible:after:outline-2"
          >
            {t}
          </button>
        ) : (
          <ExactText formatText={(notation) => (isConcealed ? '?' : column.formatCell(notation, row, pointCount))} />
        )}
      </Cell>
    );
  });
});

function getCellClassName({ role }: TableColumn, { point, updated }: TraceRow): string {
  const classNames = {
    position: 'text-muted',
    point: getClassTextColor(point[2]),
    calculation: '',
    decision: updated ? 'font-bold' : 'text-muted',
    weights: updated ? 'font-bold text-accent' : 'text-muted',
  };
  return classNames[role];
}
