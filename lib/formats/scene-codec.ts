// The stored form of the scene state, derived from the stored names in each scene's definition.
import { SCENES } from '../scenes/registry.ts';
import type { SceneField } from '../scenes/scene-definition.ts';
import {
  mapSceneState,
  SCENE_FIELDS,
  type SceneState,
  STOP_SCENE_FIELDS,
  type StopSceneState,
} from '../scenes/scene-state.ts';
import {
  addDefault,
  allowNull,
  BOOLEAN,
  type Codec,
  createObjectCodec,
  createPartialCodec,
  type Fields,
  NUMBER,
  STRING,
} from '../codec.ts';
import { createNameCodec } from './name-codec.ts';
import { WEIGHTS_CODEC } from './setup-codec.ts';

const SCENE_NAME_CODEC = createNameCodec(SCENES);

function createFieldCodec(field: SceneField): Codec<unknown> {
  if (field.type === 'weights') return allowNull(WEIGHTS_CODEC) as Codec<unknown>;
  if (field.type === 'text') return allowNull(STRING) as Codec<unknown>;
  if (field.type !== 'indices') return (field.type === 'boolean' ? BOOLEAN : NUMBER) as Codec<unknown>;
  const entries = Object.entries(field.storedKeys).map(([key, storedKey]) => [key, [storedKey, NUMBER]] as const);
  return allowNull(createObjectCodec<Record<string, number>>(Object.fromEntries(entries))) as Codec<unknown>;
}

export const SCENE_CHANGE_CODEC = createPartialCodec(
  mapSceneState(['scene', SCENE_NAME_CODEC], SCENE_FIELDS, (field) => [
    field.storedName,
    createFieldCodec(field),
  ]) as Fields<SceneState>,
);

/**
 * Format 1 writes these keys in every stop, in this order. Any other is omitted at its default value, so that a new
 * scene changes no byte of a plan that does not use it.
 */
const FORMAT_1_STOP_KEYS = ['narrowing', 'beside', 'seed'];

const getKeyIndex = ({ storedName }: SceneField): number => FORMAT_1_STOP_KEYS.indexOf(storedName);

export const STOP_SCENE_CODECS = mapSceneState(
  ['scene', SCENE_NAME_CODEC],
  STOP_SCENE_FIELDS.toSorted((p, q) => getKeyIndex(p) - getKeyIndex(q)),
  (field) => {
    const codec = addDefault(createFieldCodec(field), field.defaultValue);
    const encode = (value: unknown): unknown =>
      value === field.defaultValue && getKeyIndex(field) < 0 ? undefined : codec.encode(value);
    return [field.storedName, { ...codec, encode }];
  },
) as Fields<StopSceneState>;

/** Wraps `stopCodec`, so that a field of a stop's own scene is omitted exactly if it has its `omittedStopValue`. */
export function addOmittedStopValues<Stop extends StopSceneState>(stopCodec: Codec<Stop>): Codec<Stop> {
  const listFields = ({ scene }: Stop): SceneField[] =>
    SCENES[scene].fields.filter((field: SceneField) => field.omittedStopValue !== undefined);
  return {
    decode(stored) {
      const stop = stopCodec.decode(stored);
      const omittedFields = listFields(stop).filter(({ storedName }) => !Object.hasOwn(stored as object, storedName));
      return { ...stop, ...Object.fromEntries(omittedFields.map((field) => [field.name, field.omittedStopValue])) };
    },
    encode(stop) {
      const stored = new Map(Object.entries(stopCodec.encode(stop) as object));
      for (const { name, storedName, omittedStopValue } of listFields(stop)) {
        const value = stop[name as keyof StopSceneState];
        if (value === omittedStopValue) stored.delete(storedName);
        else stored.set(storedName, value);
      }
      return Object.fromEntries(stored);
    },
  };
}
