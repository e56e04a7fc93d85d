// Validates the scene state in commands and plans.
import * as z from 'zod';
import { weightsSchema } from '../perceptron/setup-schema.ts';
import { SCENE_NAMES } from './registry.ts';
import type { SceneField } from './scene-definition.ts';
import {
  mapSceneState,
  SCENE_FIELDS,
  type SceneChange,
  STOP_SCENE_FIELDS,
  type StopSceneState,
} from './scene-state.ts';

type Shape<State> = { [Name in keyof State]-?: z.ZodType<Exclude<State[Name], undefined>> };

function createFieldSchema(field: SceneField): z.ZodType {
  switch (field.type) {
    case 'boolean':
      return z.boolean();
    case 'integer':
      return z.int().min(field.min).max(field.max);
    case 'weights':
      return weightsSchema.nullable();
    case 'text':
      return z.string().max(field.maxLength).nullable();
    case 'indices':
      return z
        .object(Object.fromEntries(Object.keys(field.storedKeys).map((key) => [key, z.int().nonnegative()])))
        .nullable();
  }
}

const sceneNameSchema = z.enum(SCENE_NAMES);
const editableFields = SCENE_FIELDS.filter(({ isEditable }) => isEditable);

export const sceneChangeSchema = z
  .object(mapSceneState(sceneNameSchema, editableFields, createFieldSchema) as Shape<SceneChange>)
  .partial();

export const stopSceneShape = mapSceneState(sceneNameSchema, STOP_SCENE_FIELDS, (field) =>
  createFieldSchema(field).default(field.defaultValue),
) as Shape<StopSceneState>;
