// What a command's `schema` is built from. It is a parameter because importing it would add zod, 36 KB after
// compression, to the guide, which decides commands but never parses one.
import * as z from 'zod';
import { datasetSchema, rawOptionsSchema } from '../../perceptron/setup-schema.ts';
import { sceneChangeSchema } from '../../scenes/scene-schema.ts';
import { requestedChangeSchema } from '../adjustments/change-schema.ts';
import { settingsSchema } from '../lifecycle/settings.ts';
import { planSchema, stopChangeSchema } from '../plan/plan-schema.ts';

export const FIELD_SCHEMAS = {
  z,
  count: z.int().nonnegative(),
  shortText: z.string().max(200),
  dataset: datasetSchema,
  options: rawOptionsSchema,
  sceneChange: sceneChangeSchema,
  adjustment: requestedChangeSchema,
  settings: settingsSchema,
  plan: planSchema,
  stopChange: stopChangeSchema,
};
