// A network with two hidden units, trained by backpropagation. Every browser must get bit-identical results from a
// seed, so it uses only + − × and ÷, which IEEE 754 specifies exactly.
import type { Pair } from './perceptron.ts';
import { createRandomSymmetric } from './random.ts';
import type { PointText } from './setup.ts';

/** Computes w·input + b. */
export interface NetworkUnit {
  w: Pair<number>;
  b: number;
}

export interface Network {
  hidden: Pair<NetworkUnit>;
  output: NetworkUnit;
}

export interface NetworkSnapshot {
  network: Network;
  /** The mean of (output − y)². */
  loss: number;
  /** The number of points whose output has the sign of their label. */
  correctCount: number;
}

export type TrainingStatus = 'learning' | 'solved' | 'stalled';

const LEARNING_RATE = 0.1;
const SOLVED_LOSS_THRESHOLD = 0.05;
/**
 * Training has stalled when the last `passCount` passes have reduced the loss by less than the fraction
 * `minRelativeDecrease`.
 */
const STALL_CRITERION = { passCount: 150, minRelativeDecrease: 0.02 };

/** A rational approximation of tanh that reaches ±1 smoothly at `z` = ±3. */
function approximateTanh(z: number): number {
  if (z * z >= 9) return z > 0 ? 1 : -1;
  return (z * (27 + z * z)) / (27 + 9 * z * z);
}

function computeTanhDerivative(z: number): number {
  const root = z * z >= 9 ? 0 : (9 - z * z) / (9 + 3 * z * z);
  return root * root;
}

function computeWeightedSum({ w, b }: NetworkUnit, input: Pair<number>): number {
  return w[0] * input[0] + w[1] * input[1] + b;
}

export function computeHiddenActivations({ hidden }: Network, x: Pair<number>): Pair<number> {
  return [approximateTanh(computeWeightedSum(hidden[0], x)), approximateTanh(computeWeightedSum(hidden[1], x))];
}

export function computeNetworkOutput(network: Network, x: Pair<number>): number {
  return computeWeightedSum(network.output, computeHiddenActivations(network, x));
}

/** Takes one step of full-batch gradient descent on the loss. */
export function runBackpropagationPass(network: Network, points: readonly PointText[]): Network {
  let { output } = network;
  let [firstUnit, secondUnit] = network.hidden;
  for (const [x1, x2, y] of points) {
    const x = [Number(x1), Number(x2)] as const;
    const h = computeHiddenActivations(network, x);
    // The derivative of the loss with respect to the output and then, by the chain rule, to each hidden unit's weighted
    // sum.
    const outputDelta = (2 * (computeWeightedSum(network.output, h) - y)) / points.length;
    const computeHiddenDelta = (unitIndex: 0 | 1): number =>
      outputDelta *
      network.output.w[unitIndex] *
      computeTanhDerivative(computeWeightedSum(network.hidden[unitIndex], x));

    output = applyGradientStep(output, h, outputDelta);
    firstUnit = applyGradientStep(firstUnit, x, computeHiddenDelta(0));
    secondUnit = applyGradientStep(secondUnit, x, computeHiddenDelta(1));
  }
  return { hidden: [firstUnit, secondUnit], output };
}

function applyGradientStep({ w, b }: NetworkUnit, input: Pair<number>, delta: number): NetworkUnit {
  const step = LEARNING_RATE * delta;
  return { w: [w[0] - step * input[0], w[1] - step * input[1]], b: b - step };
}

export function evaluateNetwork(network: Network, points: readonly PointText[]): NetworkSnapshot {
  let loss = 0;
  let correctCount = 0;
  for (const [x1, x2, y] of points) {
    const output = computeNetworkOutput(network, [Number(x1), Number(x2)]);
    loss += ((output - y) * (output - y)) / points.length;
    if (y * output > 0) correctCount++;
  }
  return { network, loss, correctCount };
}

/** Returns a snapshot of the randomly initialised network, and one after each of `passCount` passes. */
export function trainNetwork(seed: number, points: readonly PointText[], passCount: number): NetworkSnapshot[] {
  const randomSymmetric = createRandomSymmetric(seed);
  const createRandomUnit = (): NetworkUnit => ({
    w: [randomSymmetric(100) / 100, randomSymmetric(100) / 100],
    b: randomSymmetric(100) / 100,
  });

  let network: Network = { hidden: [createRandomUnit(), createRandomUnit()], output: createRandomUnit() };
  const history = [evaluateNetwork(network, points)];
  while (history.length <= passCount) {
    network = runBackpropagationPass(network, points);
    history.push(evaluateNetwork(network, points));
  }
  return history;
}

/** Returns the status at the last snapshot of `history`. */
export function getTrainingStatus(history: readonly NetworkSnapshot[]): TrainingStatus {
  const currentLoss = history.at(-1)?.loss ?? Infinity;
  const earlierLoss = history.at(-1 - STALL_CRITERION.passCount)?.loss ?? Infinity;
  // With four points, a loss below the threshold puts every output within 0.5 of its label.
  if (currentLoss < SOLVED_LOSS_THRESHOLD) return 'solved';
  return currentLoss > earlierLoss * (1 - STALL_CRITERION.minRelativeDecrease) ? 'stalled' : 'learning';
}
