// Logistic regression and a soft-margin SVM. Each minimises mean loss(y·a) + λ/2·|w|², with b unregularised.
import { sum } from 'd3-array';
import type { PointText } from './setup.ts';

/** (w₁, w₂, b) */
export type Theta = readonly [number, number, number];

/** The L2 regularisation strength λ. Without it, logistic regression's weights diverge on separable data. */
export const LAMBDA = 0.01;

/** Each loss is a function of the margin y·a. */
export const LOSS_FUNCTIONS = {
  perceptron: (margin: number): number => Math.max(0, -margin),
  logistic: (margin: number): number => computeSoftplus(-margin),
  hinge: (margin: number): number => Math.max(0, 1 - margin),
};

/**
 * A step on the loss τ·log(1 + exp((`hingePoint` − margin)/τ)). That is the logistic loss at `hingePoint` = 0 and τ = 1,
 * and tends to a hinge loss as τ → 0.
 */
interface NewtonStep {
  hingePoint: number;
  tau: number;
  maxStepSize: number;
}

/** The Newton steps that each model takes in the one-based `round`. */
const NEWTON_SCHEDULES = {
  // Half a step, so that convergence is slow enough to watch.
  logistic: (): NewtonStep[] => [{ hingePoint: 0, tau: 1, maxStepSize: 0.5 }],
  // Newton's method needs a differentiable loss, so the hinge is smoothed, with a τ that decreases each round.
  svm: (round: number): NewtonStep[] =>
    Array<NewtonStep>(Math.min(round, 6)).fill({ hingePoint: 1, tau: 0.65 ** round, maxStepSize: 1 }),
};

/** Starts from zero weights, and returns the weights after each round. Yields after each pass over the points. */
export function* fitLinearModel(
  model: keyof typeof NEWTON_SCHEDULES,
  points: readonly PointText[],
  hasBias: boolean,
  roundCount: number,
): Generator<void, Theta[]> {
  // The margin of a point is the dot product of θ with y·(x₁, x₂, 1).
  const signedVectors = points.map(([x1, x2, y]): Theta => [y * Number(x1), y * Number(x2), hasBias ? y : 0]);
  let theta: Theta = [0, 0, 0];
  const history = [theta];
  for (let round = 1; round <= roundCount; round++) {
    for (const step of NEWTON_SCHEDULES[model](round)) theta = yield* takeNewtonStep(theta, signedVectors, step);
    history.push(theta);
  }
  return history;
}

function* takeNewtonStep(
  theta: Theta,
  signedVectors: Theta[],
  { hingePoint, tau, maxStepSize }: NewtonStep,
): Generator<void, Theta> {
  const computeObjective = (weights: Theta): number =>
    sum(signedVectors, (z) => tau * computeSoftplus((hingePoint - computeDotProduct(weights, z)) / tau)) /
      signedVectors.length +
    (LAMBDA / 2) * (weights[0] ** 2 + weights[1] ** 2);

  let gradient: Theta = [LAMBDA * theta[0], LAMBDA * theta[1], 0];
  // b is unregularised, so a tiny diagonal term keeps the Hessian invertible when no point contributes curvature.
  let hessian: [Theta, Theta, Theta] = [
    [LAMBDA, 0, 0],
    [0, LAMBDA, 0],
    [0, 0, 1e-9],
  ];
  for (const z of signedVectors) {
    const negativeSlope = 1 / (1 + Math.exp((computeDotProduct(theta, z) - hingePoint) / tau));
    const curvature = (negativeSlope * (1 - negativeSlope)) / tau / signedVectors.length;
    gradient = addScaled(gradient, z, -negativeSlope / signedVectors.length);
    hessian = [
      addScaled(hessian[0], z, curvature * z[0]),
      addScaled(hessian[1], z, curvature * z[1]),
      addScaled(hessian[2], z, curvature * z[2]),
    ];
  }

  const direction = solveLinearSystem(hessian, gradient);
  const initialObjective = computeObjective(theta);
  for (let stepSize = maxStepSize; stepSize > 1e-14; stepSize /= 2) {
    yield;
    const candidate = addScaled(theta, direction, -stepSize);
    if (computeObjective(candidate) <= initialObjective - 0.1 * stepSize * computeDotProduct(gradient, direction))
      return candidate;
  }
  return theta;
}

function computeSoftplus(z: number): number {
  return Math.max(0, z) + Math.log1p(Math.exp(-Math.abs(z)));
}

/** Cramer's rule, for a matrix with columns p, q and r. */
function solveLinearSystem([p, q, r]: [Theta, Theta, Theta], target: Theta): Theta {
  const determinant = computeDeterminant(p, q, r);
  return [
    computeDeterminant(target, q, r) / determinant,
    computeDeterminant(p, target, r) / determinant,
    computeDeterminant(p, q, target) / determinant,
  ];
}

function computeDeterminant(p: Theta, q: Theta, r: Theta): number {
  return computeDotProduct(p, [q[1] * r[2] - q[2] * r[1], q[2] * r[0] - q[0] * r[2], q[0] * r[1] - q[1] * r[0]]);
}

function computeDotProduct(u: Theta, v: Theta): number {
  return u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
}

function addScaled(u: Theta, v: Theta, factor: number): Theta {
  return [u[0] + factor * v[0], u[1] + factor * v[1], u[2] + factor * v[2]];
}

/** Uses floating point. A point on the line counts as misclassified. */
export function countCorrectApproximately(theta: Theta, points: readonly PointText[]): number {
  return points.filter(([x1, x2, y]) => y * computeDotProduct(theta, [Number(x1), Number(x2), 1]) > 0).length;
}
