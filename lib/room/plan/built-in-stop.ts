import type { DatasetName } from '../../perceptron/dataset-names.ts';
import { getBuiltInDataset } from '../../perceptron/datasets.ts';
import { DEFAULT_OPTIONS } from '../../perceptron/setup.ts';
import { INITIAL_SCENE_STATE } from '../../scenes/scene-state.ts';
import { createStopFromState, type Stop } from './plan.ts';

/** Returns a stop at step `t` of the run on a built-in dataset. */
export function defineStop(
  datasetName: DatasetName,
  t: number,
  { eta = '1', sampleSeed, ...overrides }: Partial<Stop> & { eta?: string; sampleSeed?: number },
  notes: string,
): Stop {
  const setup = { dataset: getBuiltInDataset(datasetName, sampleSeed), options: { ...DEFAULT_OPTIONS, eta } };
  return { ...createStopFromState(setup, t, INITIAL_SCENE_STATE), ...overrides, notes };
}
