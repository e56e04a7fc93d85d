// The symbols in diagrams: the neuron, the network with hidden units, and the glossary's schematics.

export const NEURON_SYMBOLS = { sum: 'Σ', prediction: 'ŷ', label: 'y' } as const;
export const HIDDEN_UNIT_SYMBOLS = ['h₁', 'h₂'] as const;
export const PREDICTION_FORMULA = 'ŷ = sign(a)';
export const UNBIASED_ACTIVATION_FORMULA = 'a = w₁x₁ + w₂x₂';

export const SCHEMATIC_LABELS = {
  point: 'x',
  weights: 'w',
  positiveSide: 'a > 0',
  negativeSide: 'a < 0',
  boundary: 'a = 0',
  margin: 'γ',
  radius: 'R',
} as const;
