// The stored form of a setup, in events, plan files and share links. It is identical in formats 1 and 2.
import { z } from 'zod';
import type { Dataset, TrainingOptions, PointText, Setup, WeightsText } from '../perceptron/setup.ts';
import {
  allowMissing,
  BOOLEAN,
  type Codec,
  createArrayCodec,
  createEnumCodec,
  createObjectCodec,
  createSchemaCodec,
  NUMBER,
  STRING,
} from '../codec.ts';

const decimalSchema = z.string('expected a decimal number in quotes, such as "0.5"');

export const WEIGHTS_CODEC = createSchemaCodec<WeightsText>(z.tuple([decimalSchema, decimalSchema, decimalSchema]));
export const POINT_CODEC = createSchemaCodec<PointText>(z.tuple([decimalSchema, decimalSchema, z.literal([1, -1])]));
export const POINTS_CODEC: Codec<Dataset['points']> = createArrayCodec(POINT_CODEC);

const CLASS_NAMES_CODEC = createObjectCodec<NonNullable<Dataset['classes']>>({
  positive: ['positive', STRING],
  negative: ['negative', STRING],
});

const OPTIONS_CODEC = createObjectCodec<TrainingOptions>({
  eta: ['eta', STRING],
  start: ['start', WEIGHTS_CODEC],
  bias: ['bias', BOOLEAN],
  tie: ['tie', createEnumCodec('update', 'positive', 'negative')],
  maxEpochs: ['maxEpochs', NUMBER],
});

/** `pointsCodec` lets the event log store a reference instead of the points. */
export function createSetupCodec(pointsCodec = POINTS_CODEC): Codec<Setup> {
  const datasetCodec = createObjectCodec<Dataset>({
    name: ['name', STRING],
    points: ['points', pointsCodec],
    seed: ['seed', allowMissing(NUMBER)],
    axes: ['axes', allowMissing(createSchemaCodec(z.tuple([z.string(), z.string()]).readonly()))],
    classes: ['classes', allowMissing(CLASS_NAMES_CODEC)],
    credit: ['credit', allowMissing(STRING)],
  });
  return createObjectCodec<Setup>({
    dataset: ['dataset', datasetCodec],
    options: ['options', OPTIONS_CODEC],
  });
}
