// Formats numbers, points, weights and lines for display.
import { countDecimalPlaces, formatDecimal, scaleToUnits } from '../perceptron/decimal.ts';
import type { Label, TieRule } from '../perceptron/perceptron.ts';
import type { TrainingOptions, PointText, WeightsText } from '../perceptron/setup.ts';
import { FEATURE_SYMBOLS, FORMULAS } from './formulas.ts';
import { createTerm, type Formula, getLabelRole, type TermRole } from './terms.ts';

/** Formats one number, given as decimal text in canonical form. */
export type Notation = (decimalText: string) => string;

export const formatFullNumber: Notation = (decimalText) => decimalText.replace('-', '−');

const MAX_UNROUNDED_DIGITS = 7;
const SIGNIFICANT_DIGITS = 4;
const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

/**
 * Like `formatFullNumber`, but rounds a long number and prefixes it with ≈. Rounding preserves the sign and never gives
 * 0.
 */
export const formatShortNumber: Notation = (decimalText) => {
  if (decimalText.replace(/\D/g, '').length <= MAX_UNROUNDED_DIGITS) return formatFullNumber(decimalText);

  const decimalPlaces = countDecimalPlaces(decimalText);
  const units = scaleToUnits(decimalText.replace('-', ''), decimalPlaces);
  const droppedDigitCount = Math.max(0, units.toString().length - SIGNIFICANT_DIGITS);
  const roundingUnit = 10n ** BigInt(droppedDigitCount);
  const roundedUnits = ((units + roundingUnit / 2n) / roundingUnit) * roundingUnit;

  const exponent = roundedUnits.toString().length - 1 - decimalPlaces;
  const magnitudeText =
    exponent >= -3 && exponent < MAX_UNROUNDED_DIGITS
      ? formatDecimal(roundedUnits, decimalPlaces)
      : `${formatDecimal(roundedUnits, decimalPlaces + exponent)}×10${formatSuperscript(exponent)}`;
  return `${roundedUnits === units ? '' : '≈'}${decimalText.startsWith('-') ? '−' : ''}${magnitudeText}`;
};

function formatSuperscript(exponent: number): string {
  return String(exponent).replace(/./g, (digit) => SUPERSCRIPTS[Number(digit)] ?? '⁻');
}

/** Formats `value`, a floating-point approximation of an irrational number, to four significant figures. */
export function formatApproximateNumber(value: number): string {
  const roundedValue = Number(value.toPrecision(4));
  const [mantissa = '', exponent] =
    Math.abs(roundedValue) >= 1e7 || Math.abs(roundedValue) < 1e-3
      ? roundedValue.toExponential().split('e')
      : [String(roundedValue)];
  return formatFullNumber(mantissa) + (Number(exponent) ? `×10${formatSuperscript(Number(exponent))}` : '');
}

/** `95% (19 of 20)`. Shows 100% only if `correctCount` equals `pointCount`. */
export function formatAccuracy(correctCount: number, pointCount: number): string {
  return `${Math.min(correctCount < pointCount ? 99 : 100, Math.round((100 * correctCount) / pointCount))}% (${correctCount}\u00a0of\u00a0${pointCount})`;
}

export function formatLabel(y: Label): string {
  return y === 1 ? '+1' : '−1';
}

/** Formats the first two components of a point or of weights: `(2, −1)`. */
export function formatPair(notation: Notation, [first, second]: PointText | WeightsText): string {
  return `(${notation(first)}, ${notation(second)})`;
}

/** `x = (0, 1), y = −1`, with the role of the point's class. */
export function buildPointFormula(notation: Notation, point: PointText): Formula {
  return createTerm(getLabelRole(point[2]), formatPoint(notation, point));
}

export function formatPoint(notation: Notation, point: PointText): string {
  return `x = ${formatPair(notation, point)}, y = ${formatLabel(point[2])}`;
}

/** `w = (2, −1)` */
export function formatWeightVector(notation: Notation, weights: WeightsText): string {
  return `w = ${formatPair(notation, weights)}`;
}

/** `w = (2, −1), b = 0` */
export function buildWeightsFormula(notation: Notation, weights: WeightsText, role: TermRole = 'weights'): Formula {
  return createTerm(role, formatWeights(notation, weights));
}

export function formatWeights(notation: Notation, weights: WeightsText): string {
  return `${formatWeightVector(notation, weights)}, b = ${notation(weights[2])}`;
}

/** `a = 2`, or `a ≈ 1.414` if `valueText` is rounded. */
function formatEquation(symbol: string, valueText: string): string {
  return `${symbol} = ${valueText}`.replace('= ≈', '≈ ');
}

/** `a = 2`, or `a = ?` if the activation `a` is not known yet. */
export function formatActivation(notation: Notation, a: string | undefined): string {
  return formatEquation('a', a === undefined ? '?' : notation(a));
}

/** `w₁ = 1` */
export function formatWeight(notation: Notation, symbol: string, weight: string): string {
  return formatEquation(symbol, notation(weight));
}

/** `η = 0.5` */
export function formatLearningRate(notation: Notation, { eta }: TrainingOptions): string {
  return `η = ${notation(eta)}`;
}

/** `2·x₁ − 1·x₂ + 1 = 0`, without the terms whose weight is 0. */
export function formatLineEquation(notation: Notation, weights: WeightsText): string {
  const terms = weights.flatMap((weight, index) =>
    weight === '0' ? [] : [notation(weight), FEATURE_SYMBOLS[index]].filter(Boolean).join('·'),
  );
  return `${terms.join(' + ').replaceAll('+ −', '− ')} = 0`;
}

/** `x₂ = 0.5·x₁ − 1`, or with ≈ unless `isExact`. If `isSolvedForX1`, the two variables are exchanged. */
export function formatSlopeIntercept(
  slope: number,
  intercept: number,
  { isExact, isSolvedForX1 }: { isExact: boolean; isSolvedForX1: boolean },
): string {
  const dependentVariable = FEATURE_SYMBOLS[isSolvedForX1 ? 0 : 1];
  const independentVariable = FEATURE_SYMBOLS[isSolvedForX1 ? 1 : 0];
  const coefficient = Math.abs(slope) === 1 ? '' : `${Math.abs(slope)}·`;
  const slopeTerm = slope !== 0 && `${slope < 0 ? '−' : ''}${coefficient}${independentVariable}`;
  const interceptTerm = (intercept !== 0 || slope === 0) && formatFullNumber(String(intercept));
  const sum = [slopeTerm, interceptTerm].filter(Boolean).join(' + ').replace('+ −', '− ');
  return `${dependentVariable} ${isExact ? '=' : '≈'} ${sum}`;
}

/** How each tie rule treats an activation of 0. */
export const TIE_RULE_DESCRIPTIONS: Record<TieRule, string> = {
  update: 'counts as a mistake',
  positive: 'predicts +1',
  negative: 'predicts −1',
};

/** `a = w·x + b` */
export function formatActivationRule({ bias }: Pick<TrainingOptions, 'bias'>): string {
  return bias ? FORMULAS.activation : 'a = w·x';
}

/** `w ← w + ηyx`, and with a bias `b ← b + ηy`. */
export function listUpdateRules({ bias }: Pick<TrainingOptions, 'bias'>): string[] {
  return bias ? [FORMULAS.weightUpdate, FORMULAS.biasUpdate] : [FORMULAS.weightUpdate];
}

export function describeUpdateCondition({ tie }: TrainingOptions): string {
  if (tie === 'update') return `Update when ${FORMULAS.updateCondition}.`;
  return `Update on a mistake; a = 0 ${TIE_RULE_DESCRIPTIONS[tie]}.`;
}

/** Describes the activation and the update condition in one line. */
export function describeUpdateRule(options: TrainingOptions): string {
  return `${formatActivationRule(options)}. ${describeUpdateCondition(options)}`;
}

/** Names the type of decision boundary that can be learned with or without `bias`. */
export function describeLineType({ bias }: Pick<TrainingOptions, 'bias'>): string {
  return bias ? 'line' : 'line through the origin';
}

export function formatCount(count: number, noun: string, formatNumber: (count: number) => string = String): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** `100,000`. Avoids `toLocaleString`, whose first call blocks a slow phone for about 80 ms. */
export function formatGroupedInteger(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}
