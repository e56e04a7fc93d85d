// The perceptron learning rule. Every number is a fixed-point integer (see problem.ts), so the arithmetic is exact.

export type Label = 1 | -1;
export type Pair<T> = readonly [T, T];

export interface Point {
  x: Pair<bigint>;
  y: Label;
}

export interface Weights {
  w: Pair<bigint>;
  b: bigint;
}

/** How an activation of exactly 0 is treated: always as a mistake, as a prediction of +1, or as a prediction of −1. */
export const TIE_RULES = ['update', 'positive', 'negative'] as const;
export type TieRule = (typeof TIE_RULES)[number];

export interface UpdateRule {
  /** η, scaled for w and for b. Without a bias, `eta.b` is 0. */
  eta: { w: bigint; b: bigint };
  tie: TieRule;
}

export interface StepResult {
  activation: bigint;
  updated: boolean;
  weights: Weights;
}

/** Evaluates `point` under `weights`. Returns the activation, and the updated weights if the point is misclassified. */
export function trainOnPoint(weights: Weights, point: Point, rule: UpdateRule): StepResult {
  const activation = computeActivation(weights, point);
  const updated = isMisclassified(activation, point.y, rule.tie);
  return { activation, updated, weights: updated ? updateWeights(weights, point, rule) : weights };
}

/** a = w·x + b */
export function computeActivation({ w, b }: Weights, { x }: Point): bigint {
  return w[0] * x[0] + w[1] * x[1] + b;
}

/** Tests y·a ≤ 0, except that the `positive` and `negative` tie rules treat their own class as correct at a = 0. */
export function isMisclassified(activation: bigint, y: Label, tie: TieRule): boolean {
  if (activation !== 0n) return y === 1 ? activation < 0n : activation > 0n;
  if (tie === 'update') return true;
  return y !== (tie === 'positive' ? 1 : -1);
}

/** w ← w + ηyx and b ← b + ηy. */
export function updateWeights({ w, b }: Weights, { x, y }: Point, { eta }: UpdateRule): Weights {
  const etaY = multiplyByLabel(y, eta.w);
  return { w: [w[0] + etaY * x[0], w[1] + etaY * x[1]], b: b + multiplyByLabel(y, eta.b) };
}

/** y·a, which is positive exactly when `point` is strictly on the side of its label. */
export function computeMargin(weights: Weights, point: Point): bigint {
  return multiplyByLabel(point.y, computeActivation(weights, point));
}

export function multiplyByLabel(y: Label, value: bigint): bigint {
  return y === 1 ? value : -value;
}
