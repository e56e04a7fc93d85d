// The columns of the run's table on screen, and their arrangement for the available width.
import { sum } from 'd3-array';
import { formatShortNumber } from '../../notation/notation.ts';
import { computeRowAtStep, type UpdateHistory } from '../../perceptron/update-history.ts';
import { STEP_COLUMNS, type TableColumn } from '../../notation/step-columns.ts';

const COLUMNS = {
  epoch: { heading: 'epoch', role: 'position', formatCell: (_, { t }, count) => String(Math.floor(t / count) + 1) },
  t: { heading: 't', role: 'position', formatCell: (_, { t }) => String(t) },
  ...STEP_COLUMNS,
} satisfies Record<string, TableColumn>;

type ColumnName = keyof typeof COLUMNS;

/** From the widest to the narrowest. Each inner array is a stack of columns, one on each line of a row. */
const ARRANGEMENTS: ColumnName[][][] = [
  [['epoch'], ['t'], ['x'], ['y'], ['a'], ['margin'], ['updated'], ['w'], ['b']],
  [['epoch'], ['t'], ['x'], ['y'], ['a'], ['updated'], ['w'], ['b']],
  [['t'], ['x'], ['y'], ['a'], ['updated'], ['w'], ['b']],
  [['t'], ['x', 'y'], ['a', 'updated'], ['w', 'b']],
  [
    ['t', 'y', 'updated'],
    ['x', 'a', 'w', 'b'],
  ],
];

export interface TableLayout {
  /** In reading order. `stackIndex` and `lineIndex` locate a column's cell within its row. */
  columns: (TableColumn & { name: ColumnName; stackIndex: number; lineIndex: number })[];
  linesPerRow: number;
  stackWidthsEm: number[];
}

const SAMPLE_COUNT = 40;

/**
 * Returns the first arrangement that fits `tableWidthEm`, or else the last. Most rows are never rendered, so the widths
 * come from up to `SAMPLE_COUNT` evenly spaced rows, including the last of the `stepCount` rows.
 */
export function computeTableLayout(updateHistory: UpdateHistory, stepCount: number, tableWidthEm: number): TableLayout {
  const pointCount = updateHistory.problem.points.length;
  const rows = Array.from({ length: Math.min(stepCount, SAMPLE_COUNT) }, (_, index) =>
    computeRowAtStep(updateHistory, stepCount - 1 - Math.floor(index * Math.max(1, stepCount / SAMPLE_COUNT))),
  );
  const measureColumn = (name: ColumnName): number => {
    const { heading, formatCell }: TableColumn = COLUMNS[name];
    const cellTexts = rows.map((row) => formatCell(formatShortNumber, row, pointCount));
    return Math.max(...[heading, ...cellTexts].map(estimateWidthEm));
  };
  const layouts = ARRANGEMENTS.map((stacks) => ({
    columns: stacks.flatMap((names, stackIndex) =>
      names.map((name, lineIndex) => ({ ...COLUMNS[name], name, stackIndex, lineIndex })),
    ),
    linesPerRow: Math.max(...stacks.map(({ length }) => length)),
    stackWidthsEm: stacks.map((names) => Math.max(...names.map(measureColumn))),
  }));
  return layouts.reduceRight((narrower, layout) => (sum(layout.stackWidthsEm) <= tableWidthEm ? layout : narrower));
}

/** Includes a cell's padding. */
function estimateWidthEm(text: string): number {
  const narrowCount = text.replace(/[^ (),.·]/g, '').length;
  const letterCount = text.replace(/[^a-z?]/g, '').length;
  return 0.65 * (text.length - narrowCount - letterCount) + 0.57 * letterCount + 0.32 * narrowCount + 0.7;
}
