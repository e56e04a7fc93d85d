import { getBuiltInDataset } from '../../perceptron/datasets.ts';
import { type NetworkSnapshot, trainNetwork } from '../../perceptron/network.ts';
import { DEFAULT_OPTIONS, type Setup } from '../../perceptron/setup.ts';
import { XOR_DEMO } from './definition.ts';

export const XOR_SETUP: Setup = { dataset: getBuiltInDataset('XOR'), options: DEFAULT_OPTIONS };

/** Each position of `XOR_DEMO` trains the network for this many passes over all four points. */
export const PASSES_PER_POSITION = 15;
export const TOTAL_PASSES = PASSES_PER_POSITION * XOR_DEMO.lastPosition;

/** Returns the network after each pass of the scene. A room stores only the seed and the step. */
export function trainXorNetwork(seed: number): NetworkSnapshot[] {
  return trainNetwork(seed, XOR_SETUP.dataset.points, TOTAL_PASSES);
}
