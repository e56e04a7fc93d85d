// Separate from formulas.ts, so that the student page downloads these only with the scenes that display them.

/** The symbols of the convergence proof. w* is the unit separator with the maximum margin, and k counts updates. */
export const PROOF_FORMULAS = {
  radius: 'R',
  margin: 'γ',
  updateCount: 'k',
  updateCountRoot: '√k',
  weights: 'w',
  point: 'x',
  signedPoint: 'yx',
  separator: 'w*',
  expandedWeights: '(w₁, w₂, b)',
  separatorDistance: 'y(w*·x)',
  projection: 'w·w*',
  norm: '|w|',
  squaredNorm: '|w|²',
  minProjectionGain: 'ηγ',
  crossTerm: '2ηy·a',
  squaredChange: 'η²|x|²',
  maxSquaredNormGain: 'η²R²',
  projectionBound: 'w·w* ≥ kηγ',
  squaredNormBound: '|w|² ≤ kη²R²',
  inequality: 'kηγ ≤ w·w* ≤ |w| ≤ ηR√k',
  boundsFromZero: { minProjection: 'kηγ', maxNorm: 'ηR√k' },
  boundsFromAnyStart: { minProjection: 'w₀·w* + kηγ', maxNorm: '√(|w₀|² + kη²R²)' },
};

export const LOSS_FORMULAS = {
  perceptron: 'max(0, −y·a)',
  logistic: 'ln(1 + exp(−y·a))',
  hinge: 'max(0, 1 − y·a)',
};

export function formatL2Penalty(lambda: number): string {
  return `${lambda / 2}·|w|²`;
}
