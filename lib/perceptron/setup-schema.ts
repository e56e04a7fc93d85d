// Validates a setup from a client, a plan or a share link.
import { z } from 'zod';
import { isRejection } from '../rejection.ts';
import { normalizeDecimal } from './decimal.ts';
import { MAX_LABEL_LENGTH, MAX_POINTS, computeMaxEpochs } from './limits.ts';
import { TIE_RULES } from './perceptron.ts';
import { parseOptions } from './setup.ts';

const textSchema = z.string().max(200);
const labelSchema = z.string().max(MAX_LABEL_LENGTH);

/** Options as the user entered them. `parseOptions` validates their values. */
export const rawOptionsSchema = z.object({
  eta: textSchema,
  start: z.tuple([textSchema, textSchema, textSchema]).readonly(),
  bias: z.boolean(),
  tie: z.enum(TIE_RULES),
  maxEpochs: z.number(),
});

const optionsSchema = rawOptionsSchema.transform((rawOptions, context) => {
  const result = parseOptions(rawOptions);
  if (!isRejection(result)) return result;
  context.addIssue(result.message);
  return rawOptions;
});

const coordinateSchema = textSchema
  .transform(normalizeDecimal)
  .pipe(z.string('expected a decimal number in quotes, such as "0.5"'));
const pointSchema = z.tuple([coordinateSchema, coordinateSchema, z.literal([1, -1])]).readonly();
export const weightsSchema = z.tuple([coordinateSchema, coordinateSchema, coordinateSchema]).readonly();

export const datasetSchema = z.object({
  name: labelSchema.min(1),
  // The length is checked first, so that an oversized array is rejected before its elements are parsed.
  points: z.array(z.unknown()).min(1).max(MAX_POINTS).pipe(z.array(pointSchema)).readonly(),
  seed: z.int().nonnegative().optional(),
  axes: z.tuple([labelSchema, labelSchema]).readonly().optional(),
  classes: z.object({ positive: labelSchema, negative: labelSchema }).optional(),
  credit: textSchema.optional(),
});

export const setupSchema = z
  .object({ dataset: datasetSchema, options: optionsSchema })
  .refine(({ dataset, options: { maxEpochs } }) => maxEpochs <= computeMaxEpochs(dataset.points.length), {
    path: ['options', 'maxEpochs'],
    error: 'it is too high for so many points',
  });
