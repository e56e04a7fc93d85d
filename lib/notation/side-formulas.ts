// The formulas that relate an activation to a side of the line.
import type { Label } from '../perceptron/perceptron.ts';
import type { PointText } from '../perceptron/setup.ts';
import { formatLabel, formatPair, type Notation } from './notation.ts';
import { createTerm, type Formula, getLabelRole } from './terms.ts';
import { formatLabelEquation } from './value-equations.ts';

export const SIDE_FORMULAS = {
  input: 'x',
  weights: 'w',
  bias: 'b',
};

/** `x = (2, −1)`, without the point's label. */
export function formatInput(notation: Notation, point: PointText): string {
  return `${SIDE_FORMULAS.input} = ${formatPair(notation, point)}`;
}

/** `y = +1`, with the role of the class `y`. */
export function buildLabelFormula(y: Label): Formula {
  return createTerm(getLabelRole(y), formatLabelEquation(y));
}

/** Returns the class that the activation `a` predicts, or null if it is 0. */
export function getSide(a: string): Label | null {
  if (a === '0') return null;
  return a.startsWith('-') ? -1 : 1;
}

/** `a > 0`, `a < 0`, or `a = 0` if `side` is null. */
export function formatSideCondition(side: Label | null): string {
  if (side === null) return 'a = 0';
  return side === 1 ? 'a > 0' : 'a < 0';
}

/** `+1 side` */
export function formatSide(side: Label): string {
  return `${formatLabel(side)}\u00a0side`;
}
