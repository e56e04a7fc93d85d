// The arithmetic of one training step, with its values substituted.
import type { TrainingOptions } from '../perceptron/setup.ts';
import type { TraceRow } from '../perceptron/trace.ts';
import { formatPair, type Notation, TIE_RULE_DESCRIPTIONS } from './notation.ts';
import { createFormula, createTerm, type Formula, getLabelRole } from './terms.ts';

export type StepFormulaBuilder = (notation: Notation, row: TraceRow, options: TrainingOptions) => Formula;

/** `a = 1·0 + 0·1 + 1 = 1`. If `updated`, the weights in it are no longer the current ones. */
export function buildActivationFormula(
  notation: Notation,
  { point, before, a, updated }: Pick<TraceRow, 'point' | 'before' | 'a' | 'updated'>,
  { bias }: Pick<TrainingOptions, 'bias'>,
): Formula {
  const formatFactor = (decimalText: string): string =>
    decimalText.startsWith('-') ? `(${notation(decimalText)})` : notation(decimalText);
  const buildWeight = (index: 0 | 1 | 2): Formula =>
    createTerm(updated ? 'previous-weights' : 'weights', formatFactor(before[index]));
  const buildProduct = (index: 0 | 1): Formula =>
    createFormula`${buildWeight(index)}·${createTerm(getLabelRole(point[2]), formatFactor(point[index]))}`;
  const biasTerm = bias ? createFormula` + ${buildWeight(2)}` : '';
  return createFormula`a = ${buildProduct(0)} + ${buildProduct(1)}${biasTerm} = ${notation(a)}`;
}

/** `y·a = −1 ≤ 0` */
export const buildConditionFormula: StepFormulaBuilder = (notation, { point, margin }, { tie }) => {
  let comparison = tie === 'update' ? ' ≤ 0' : ' < 0';
  if (margin !== '0' && !margin.startsWith('-')) comparison = ' > 0';
  else if (margin === '0' && tie !== 'update') comparison = '';
  return createFormula`${createTerm(getLabelRole(point[2]), 'y')}·a = ${notation(margin)}${comparison}`;
};

/** Says how the tie rule decides a step whose activation is 0. At w = (0, 0) there is no line to be on. Returns null for any other step. */
export function describeTie(
  { a, before: [w1, w2] }: Pick<TraceRow, 'a' | 'before'>,
  { tie }: TrainingOptions,
): string | null {
  if (a !== '0') return null;
  return `${w1 === '0' && w2 === '0' ? 'a = 0' : 'On the line:'} ${TIE_RULE_DESCRIPTIONS[tie]}`;
}

/** `w ← (1, 0) − (0, 1) = (1, −1)` */
export const buildWeightUpdateFormula: StepFormulaBuilder = (notation, row, { eta }) => {
  const change = `${eta === '1' ? '' : `${notation(eta)}·`}${formatPair(notation, row.point)}`;
  return buildUpdateFormula('w', row, [formatPair(notation, row.before), change, formatPair(notation, row.after)]);
};

/** `b ← 1 − 1 = 0` */
export const buildBiasUpdateFormula: StepFormulaBuilder = (notation, row, { eta }) =>
  buildUpdateFormula('b', row, [notation(row.before[2]), notation(eta), notation(row.after[2])]);

function buildUpdateFormula(
  symbol: string,
  { point: [, , y] }: TraceRow,
  [before, change, after]: [string, string, string],
): Formula {
  const changeTerm = createTerm(getLabelRole(y), `${y === 1 ? '+' : '−'} ${change}`);
  return createFormula`${createTerm('weights', symbol)} ← ${createTerm('previous-weights', before)} ${changeTerm} = ${createTerm('weights', after)}`;
}
