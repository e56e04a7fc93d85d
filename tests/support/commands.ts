import { getBuiltInDataset } from '#lib/perceptron/datasets.ts';
import { DEFAULT_OPTIONS } from '#lib/perceptron/setup.ts';
import { getBuiltInPlan } from '#lib/room/plan/built-in-plans.ts';
import { commandSchema } from '#lib/room/core/command-schema.ts';
import { COMMAND_DEFINITIONS } from '#lib/room/core/commands.ts';

/** The types that a client can send. Derived from the registry, so that a new command is tested automatically. */
export const COMMAND_TYPES = Object.entries(COMMAND_DEFINITIONS).flatMap(([type, { permission }]) =>
  permission === null ? [] : type,
);

const SAMPLE_FIELDS = {
  revision: 0,
  name: 'XOR',
  dataset: getBuiltInDataset('XOR'),
  options: DEFAULT_OPTIONS,
  to: 'next',
  plan: { title: 'Plan', stops: getBuiltInPlan(15).stops.slice(0, 1) },
  title: 'Title',
  stop: '1.0',
  offset: 1,
  change: {},
  question: 1,
  code: 'ABCDEF',
  device: 1,
  locked: true,
  student: 1,
  includeLater: true,
  includeRemovedTogether: true,
  studentId: 'A1',
  adjustment: { type: 'excuse', studentId: 'A1' },
  adjustmentId: 1,
  roundId: 1,
  choice: 'keep',
  count: 1,
};

/** Returns a command of the given `type` that `commandSchema` accepts. */
export const createValidCommand = (type: string) =>
  commandSchema.parse({ ...SAMPLE_FIELDS, type, id: crypto.randomUUID() });
