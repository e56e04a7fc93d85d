// The symbols and symbolic formulas of the update rule. step-formulas.ts substitutes values in them.

export const FEATURE_SYMBOLS = ['x₁', 'x₂'] as const;
export const WEIGHT_SYMBOLS = ['w₁', 'w₂', 'b'] as const;

export const FORMULAS = {
  activation: 'a = w·x + b',
  expandedActivation: 'a = w₁x₁ + w₂x₂ + b',
  margin: 'y·a',
  correctCondition: 'y·a > 0',
  updateCondition: 'y·a ≤ 0',
  weightChange: 'ηyx',
  weightUpdate: 'w ← w + ηyx',
  biasUpdate: 'b ← b + ηy',
  zeroWeights: 'w = (0, 0)',
  augmentedPoint: '(x₁, x₂, 1)',
  augmentedWeights: '(w, b)',
  mistakeBound: '(R/γ)²',
};
