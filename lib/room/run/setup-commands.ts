// The commands that change the run's dataset or training options.
import { DATASET_NAMES } from '../../perceptron/dataset-names.ts';
import { getBuiltInDataset } from '../../perceptron/datasets.ts';
import { computeMaxEpochs } from '../../perceptron/limits.ts';
import { getStepLimit } from '../../perceptron/run/run.ts';
import { computeTrajectoryKey, createSetup, type Dataset, parseOptions } from '../../perceptron/setup.ts';
import { createRejection, isRejection } from '../../rejection.ts';
import { SEED_LIMIT } from '../core/command-definition.ts';
import { defineRunCommand } from './run-command.ts';

export const SETUP_COMMANDS = {
  'select-dataset': defineRunCommand({
    schema: ({ z }) => ({ name: z.enum(DATASET_NAMES) }),
    decide: ({ run }, { name }) => ({ type: 'run-started', setup: { ...run.setup, dataset: getBuiltInDataset(name) } }),
  }),

  'load-custom-dataset': defineRunCommand({
    schema: ({ dataset }) => ({ dataset }),
    decide: ({ run }, { dataset }) => ({
      type: 'run-started',
      setup: createSetup(createCustomDataset(dataset), run.setup.options),
      isCustom: true,
    }),
  }),

  'select-custom-dataset': defineRunCommand({
    decide: ({ run, customDataset }) =>
      customDataset && { type: 'run-started', setup: createSetup(customDataset, run.setup.options) },
  }),

  resample: defineRunCommand({
    decide({ run }, _command, { randomBelow }) {
      const { dataset, options } = run.setup;
      const name = DATASET_NAMES.find((builtInName) => builtInName === dataset.name);
      if (!name || dataset.seed === undefined) return createRejection('bad-options', 'This dataset is not a sample.');
      return { type: 'run-started', setup: { dataset: getBuiltInDataset(name, randomBelow(SEED_LIMIT)), options } };
    },
  }),

  /** Changing only `maxEpochs` preserves the run's position, so that a run that reached the limit can continue. */
  'set-options': defineRunCommand({
    schema: ({ options }) => ({ options }),
    decide({ run }, command) {
      const options = parseOptions(command.options);
      if (isRejection(options)) return options;

      const setup = { dataset: run.setup.dataset, options };
      const maxEpochLimit = computeMaxEpochs(setup.dataset.points.length);
      if (options.maxEpochs > maxEpochLimit)
        return createRejection('bad-options', `With this many points, the epoch limit can be up to ${maxEpochLimit}.`);
      if (computeTrajectoryKey(setup) !== computeTrajectoryKey(run.setup)) return { type: 'run-started', setup };
      if (run.position.t <= getStepLimit(setup)) return { type: 'epoch-limit-changed', maxEpochs: options.maxEpochs };
      return createRejection('bad-options', 'The run is already past that epoch limit. Reset it first.');
    },
  }),
};

/** Copies a dataset so that neither the Dataset list nor "New sample" can mistake it for a built-in one. */
function createCustomDataset({ name, points, axes, classes, credit }: Dataset): Dataset {
  const isBuiltInName = DATASET_NAMES.some((builtInName) => builtInName === name);
  return { name: isBuiltInName ? `${name} (yours)` : name, points, axes, classes, credit };
}
