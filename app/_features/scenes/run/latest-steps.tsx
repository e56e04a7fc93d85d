import clsx from 'clsx';
import type { ReactNode } from 'react';
import { FORMULAS } from '#lib/notation/formulas.ts';
import { hasLongNumbers } from '#lib/notation/long-numbers.ts';
import { createTerm, getLabelRole, type TermRole } from '#lib/notation/terms.ts';
import type { RunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import type { TraceRow } from '#lib/perceptron/trace.ts';
import { leaksAnswer } from '#lib/questions/answer-leak.ts';
import { isResultColumn, STEP_COLUMNS, type TableColumn } from '#lib/notation/step-columns.ts';
import { FormulaView } from '#app/_features/math/formula-view.tsx';

const OPTIONAL_COLUMN_CLASS_NAME = '@max-lg:hidden';

/** The widths are fixed, so that the layout does not shift as rows are added. */
const COLUMNS: (TableColumn & { widthPercent: number; className?: string })[] = [
  { heading: 't', role: 'position', formatCell: (_, { t }) => String(t), widthPercent: 8 },
  {
    heading: 'i',
    role: 'position',
    formatCell: (_, { i }) => String(i + 1),
    widthPercent: 6,
    className: OPTIONAL_COLUMN_CLASS_NAME,
  },
  { ...STEP_COLUMNS.x, widthPercent: 17 },
  { ...STEP_COLUMNS.y, widthPercent: 8 },
  { ...STEP_COLUMNS.a, widthPercent: 10 },
  { ...STEP_COLUMNS.margin, widthPercent: 10, className: OPTIONAL_COLUMN_CLASS_NAME },
  { ...STEP_COLUMNS.updated, widthPercent: 10 },
  { ...STEP_COLUMNS.w, widthPercent: 20 },
  { ...STEP_COLUMNS.b, widthPercent: 11 },
];

const MAX_ROW_COUNT = 4;
const CELL_CLASS_NAME = 'h-[1.55em] px-[0.2em] py-0 text-right whitespace-nowrap @lg:px-[0.4em]';

interface LatestStepsProps {
  runSnapshot: RunSnapshot;
  isQuestionPending: boolean;
  className: string;
}

/** The last `MAX_ROW_COUNT` rows of the run table, newest at the bottom. */
export function LatestSteps({ runSnapshot, isQuestionPending, className }: LatestStepsProps): ReactNode {
  const pointCount = runSnapshot.setup.dataset.points.length;
  const rows = runSnapshot.rows.slice(-MAX_ROW_COUNT);
  // If one row leaks the answer, so do the weights of its neighbours, so all the rows are hidden together.
  const isHidden = isQuestionPending && rows.some((row) => leaksAnswer(row, runSnapshot));
  // y·a differs from a only in its sign, so it is the column to omit when space is short.
  const columns = COLUMNS.filter(({ heading }) => heading !== FORMULAS.margin || !hasLongNumbers(runSnapshot.setup));
  return (
    // eslint-disable-next-line jsx-a11y-x/no-noninteractive-tabindex -- A keyboard must be able to scroll the table.
    <div role="group" aria-label="Latest steps" tabIndex={0} className={clsx('min-h-[8em] overflow-x-auto', className)}>
      <table aria-label="Run table" className="w-full leading-none @max-lg:text-figure">
        <thead>
          <tr className="border-b border-subtle text-muted">
            {columns.map(({ heading, widthPercent, className: columnClassName }) => (
              <th
                key={heading}
                scope="col"
                style={{ width: `${widthPercent}%` }}
                className={clsx(CELL_CLASS_NAME, columnClassName, 'font-medium')}
              >
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.t} className={clsx('last:bg-accent-soft', row.updated && !isHidden && 'font-bold')}>
              {columns.map((column) => (
                <td key={column.heading} className={clsx(CELL_CLASS_NAME, column.className)}>
                  {isHidden && isResultColumn(column) ? (
                    '?'
                  ) : (
                    <FormulaView
                      formula={(notation) =>
                        createTerm(getCellRole(column, row), column.formatCell(notation, row, pointCount))
                      }
                    />
                  )}
                </td>
              ))}
            </tr>
          ))}
          {rows.length === 0 && (
            <tr>
              <td colSpan={columns.length} className="h-[6.2em] text-center text-muted">
                Each point that the perceptron visits adds a row here.
              </td>
            </tr>
          )}
        </tbody>
      </table>
    </div>
  );
}

function getCellRole({ role }: TableColumn, { point, updated }: TraceRow): TermRole | undefined {
  if (role === 'point') return getLabelRole(point[2]);
  return role === 'weights' && updated ? 'weights' : undefined;
}
