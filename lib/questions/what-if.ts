import type { RandomBelow } from '../perceptron/random.ts';
import type { TrainingOptions, PointText } from '../perceptron/setup.ts';
import { pickRandomItem } from './sampling.ts';
import type { StepState } from './step-state.ts';

const ETAS = ['1', '2', '0.5'];
/** 0 is over-represented, because it discriminates between several student rules and is rare under uniform sampling. */
const ACTIVATIONS = [0, 0, 0, -1, 1, -2, 2, -3, 3];
const MAX_BIAS_MAGNITUDE = 6;

/**
 * Generates a point, weights and η that are small enough for mental arithmetic, under the given `bias` and `tie`
 * options.
 */
export function generateRandomWhatIf(
  { bias, tie }: Pick<TrainingOptions, 'bias' | 'tie'>,
  randomBelow: RandomBelow,
): StepState {
  for (;;) {
    const [x1 = 0, x2 = 0, w1 = 0, w2 = 0] = Array.from({ length: 4 }, () => randomBelow(7) - 3);
    const b = pickRandomItem(ACTIVATIONS, randomBelow) - (w1 * x1 + w2 * x2);
    if ((!x1 && !x2) || (!w1 && !w2) || Math.abs(b) > (bias ? MAX_BIAS_MAGNITUDE : 0)) continue;

    const start = [String(w1), String(w2), String(b)] as const;
    const point = [String(x1), String(x2), pickRandomItem([1, -1] as const, randomBelow)] as const;
    return createWhatIf(point, { eta: pickRandomItem(ETAS, randomBelow), start, bias, tie });
  }
}

/** The first step of a setup whose only point is `point`. */
export function createWhatIf(point: PointText, options: Omit<TrainingOptions, 'maxEpochs'>): StepState {
  const setup = { dataset: { name: 'What if?', points: [point] }, options: { ...options, maxEpochs: 1 } };
  return { setup, t: 0, weights: options.start };
}
