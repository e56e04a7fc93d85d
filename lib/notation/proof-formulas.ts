// The lines of the convergence proof, in symbols and with values substituted.
import type { ConvergenceGuarantee } from '../perceptron/convergence-theorem.ts';
import type { Label } from '../perceptron/perceptron.ts';
import { FORMULAS } from './formulas.ts';
import { formatApproximateNumber, formatShortNumber, type Notation } from './notation.ts';
import { createFormula, createTerm, type Formula, getLabelRole } from './terms.ts';
import { PROOF_FORMULAS } from './theory-formulas.ts';

/** One step of the proof: `rule` is in symbols, and `values` are lines with a run's numbers. */
export interface ProofFormulas {
  rule: Formula;
  values: (Formula | ((notation: Notation) => Formula))[];
}

/** A relative difference below this is floating-point error. */
const ROUNDING_TOLERANCE = 1e-12;

const { boundsFromZero } = PROOF_FORMULAS;
const PREVIOUS_WEIGHTS = createTerm('previous-weights', PROOF_FORMULAS.weights);
const SEPARATOR = createTerm('reference', PROOF_FORMULAS.separator);
const MARGIN = createTerm('reference', PROOF_FORMULAS.margin);
const MIN_PROJECTION_GAIN = createTerm('reference', PROOF_FORMULAS.minProjectionGain);
const MIN_PROJECTION = createTerm('reference', boundsFromZero.minProjection);

/** Formats a floating-point `value` to four significant figures, prefixed with ≈ if that rounds it. */
export function formatMeasure(value: number): string {
  const isExact = Math.abs(Number(value.toPrecision(4)) - value) <= ROUNDING_TOLERANCE * Math.abs(value);
  return `${isExact ? '' : '≈'}${formatApproximateNumber(value)}`;
}

/** `R = 3` or `R ≈ 1.732` */
export function formatMeasureEquation(symbol: string, value: number): string {
  return `${symbol} = ${formatMeasure(value)}`.replace('= ≈', '≈ ');
}

/** The value of (R/γ)². */
export function formatMistakeBound({ bound }: ConvergenceGuarantee): string {
  return bound.isExact ? formatShortNumber(bound.text) : `≈${formatApproximateNumber(Number(bound.text))}`;
}

/** `k ≤ (R/γ)²` */
export const THEOREM_FORMULA = createFormula`${PROOF_FORMULAS.updateCount} ≤ ${FORMULAS.mistakeBound}`;

/** `(R/γ)² = (3/0.5)² = 36`. The substitution is omitted if R or γ would be rounded. */
export function buildBoundFormula(theorem: ConvergenceGuarantee): Formula {
  const [R, gamma] = [formatMeasure(theorem.R), formatMeasure(theorem.gamma)];
  const substitution = (R + gamma).includes('≈') ? '' : createFormula` = (${R}/${createTerm('reference', gamma)})²`;
  return createFormula`${FORMULAS.mistakeBound}${substitution} = ${formatMistakeBound(theorem)}`;
}

/** `|x| ≤ R`, and `R = 3`. */
export function buildRadiusFormulas({ R }: ConvergenceGuarantee): ProofFormulas {
  const { point, radius } = PROOF_FORMULAS;
  return { rule: createFormula`|${point}| ≤ ${radius}`, values: [createFormula`${radius} = ${formatMeasure(R)}`] };
}

/** `y(w*·x) ≥ γ`, and the values of w* and γ. */
export function buildMarginFormulas({ gamma, separator }: ConvergenceGuarantee): ProofFormulas {
  const components = `(${formatMeasure(separator[0])}, ${formatMeasure(separator[1])})`;
  return {
    rule: createFormula`${PROOF_FORMULAS.separatorDistance} ≥ ${MARGIN}`,
    values: [
      createFormula`${SEPARATOR} = ${createTerm('reference', components)}`,
      createFormula`${MARGIN} = ${createTerm('reference', formatMeasure(gamma))}`,
    ],
  };
}

/** `(w + ηyx)·w* ≥ w·w* + ηγ`, and the same with values, for an update on a point of class `y`. */
export function buildProjectionFormulas(
  y: Label,
  { before, after, minGain }: Record<'before' | 'after' | 'minGain', number>,
): ProofFormulas {
  const change = createTerm(getLabelRole(y), FORMULAS.weightChange);
  const [beforeTerm, afterTerm] = [
    createTerm('previous-weights', formatMeasure(before)),
    createTerm('weights', formatMeasure(after)),
  ];
  return {
    rule: createFormula`(${PREVIOUS_WEIGHTS} + ${change})·${SEPARATOR} ≥ ${PREVIOUS_WEIGHTS}·${SEPARATOR} + ${MIN_PROJECTION_GAIN}`,
    values: [
      createFormula`${PROOF_FORMULAS.projection}: ${beforeTerm} → ${afterTerm}`,
      createFormula`rise: ${createTerm(getLabelRole(y), formatMeasure(after - before))} ≥ ${MIN_PROJECTION_GAIN} = ${createTerm('reference', formatMeasure(minGain))}`,
    ],
  };
}

/** `|w + ηyx|² = |w|² + 2ηy·a + η²|x|² ≤ |w|² + η²R²`, and the same with values. Each of `terms` is exact decimal text. */
export function buildSquaredNormFormulas(
  y: Label,
  terms: Record<'before' | 'crossTerm' | 'squaredChange' | 'after' | 'gain', string>,
  maxGain: number,
): ProofFormulas {
  const role = getLabelRole(y);
  const { squaredNorm, crossTerm, squaredChange, maxSquaredNormGain } = PROOF_FORMULAS;
  return {
    rule: createFormula`|${PREVIOUS_WEIGHTS} + ${createTerm(role, FORMULAS.weightChange)}|² = ${createTerm('previous-weights', squaredNorm)} + ${crossTerm} + ${createTerm(role, squaredChange)} ≤ ${createTerm('previous-weights', squaredNorm)} + ${maxSquaredNormGain}`,
    values: [
      (notation) =>
        createFormula`${createTerm('weights', notation(terms.after))} = ${createTerm('previous-weights', notation(terms.before))} ${terms.crossTerm === '0' ? '+' : '−'} ${notation(terms.crossTerm.replace('-', ''))} + ${createTerm(role, notation(terms.squaredChange))}`,
      (notation) => createFormula`rise: ${notation(terms.gain)} ≤ ${maxSquaredNormGain} = ${formatMeasure(maxGain)}`,
    ],
  };
}

/** `kηγ ≤ w·w* ≤ |w| ≤ ηR√k`, and each of its two bounds with the values after `k` updates from zero. */
export function buildChainFormulas(
  { computeMinProjection, computeMaxNorm }: ConvergenceGuarantee,
  { k, projection, norm }: Record<'k' | 'projection' | 'norm', number>,
): ProofFormulas {
  const { projection: projectionSymbol, norm: normSymbol } = PROOF_FORMULAS;
  const { minProjection, maxNorm } = boundsFromZero;
  return {
    rule: createFormula`${MIN_PROJECTION} ≤ ${createTerm('weights', projectionSymbol)} ≤ ${createTerm('weights', normSymbol)} ≤ ${maxNorm}`,
    values: [
      createFormula`${createTerm('weights', formatMeasureEquation(projectionSymbol, projection))} ≥ ${createTerm('reference', formatMeasureEquation(minProjection, computeMinProjection(k)))}`,
      createFormula`${createTerm('weights', formatMeasureEquation(normSymbol, norm))} ≤ ${formatMeasureEquation(maxNorm, computeMaxNorm(k))}`,
    ],
  };
}

/** `kηγ ≤ ηR√k ⇒ k ≤ (R/γ)²`, and the value of the bound. */
export function buildConclusionFormulas(theorem: ConvergenceGuarantee): ProofFormulas {
  return {
    rule: createFormula`${MIN_PROJECTION} ≤ ${boundsFromZero.maxNorm} ⇒ ${THEOREM_FORMULA}`,
    values: [buildBoundFormula(theorem)],
  };
}
