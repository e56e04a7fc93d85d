// The columns that the tables of training steps share.
import type { TraceRow } from '../perceptron/trace.ts';
import { FORMULAS } from './formulas.ts';
import { formatLabel, formatPair, type Notation } from './notation.ts';

export interface TableColumn {
  heading: string;
  /** `weights` are those after the step. */
  role: 'position' | 'point' | 'calculation' | 'decision' | 'weights';
  formatCell: (notation: Notation, row: TraceRow, pointCount: number) => string;
}

/** The weights before a step have no column, because they are in the row above. */
export const STEP_COLUMNS = {
  x: { heading: 'x', role: 'point', formatCell: (notation, { point }) => formatPair(notation, point) },
  y: { heading: 'y', role: 'point', formatCell: (_, { point }) => formatLabel(point[2]) },
  a: { heading: 'a', role: 'calculation', formatCell: (notation, { a }) => notation(a) },
  margin: { heading: FORMULAS.margin, role: 'calculation', formatCell: (notation, { margin }) => notation(margin) },
  updated: { heading: 'update?', role: 'decision', formatCell: (_, { updated }) => (updated ? 'yes' : 'no') },
  w: { heading: 'new w', role: 'weights', formatCell: (notation, { after }) => formatPair(notation, after) },
  b: { heading: 'new b', role: 'weights', formatCell: (notation, { after }) => notation(after[2]) },
} satisfies Record<string, TableColumn>;

/** Whether `column` must be concealed in a row that repeats the step of a pending question. */
export function isResultColumn({ role }: TableColumn): boolean {
  return role !== 'position' && role !== 'point';
}
