// The state that a room stores for its scenes, derived from their definitions.
import type { WeightsText } from '../perceptron/setup.ts';
import { DEFAULT_SCENE, SCENE_NAMES, type SceneName, SCENES } from './registry.ts';
import type { SceneField, SceneView } from './scene-definition.ts';

type Definition = (typeof SCENES)[SceneName];
type Field = Definition['fields'][number] | Extract<Definition['views'][number]['controlTarget'], object>;

type FieldValue<Source> = Source extends { storedKeys: infer Keys }
  ? Record<keyof Keys, number> | null
  : Source extends { type: 'boolean' }
    ? boolean
    : Source extends { type: 'weights' }
      ? WeightsText | null
      : Source extends { type: 'text' }
        ? string | null
        : number;

type FilteredState<Filter> = { scene: SceneName } & {
  [Source in Extract<Field, Filter> as Source['name']]: FieldValue<Source>;
};

/** Small enough to send in full. Every client computes its figures from this state. */
export type SceneState = FilteredState<unknown>;
/** What a host may set directly. */
export type SceneChange = Partial<FilteredState<{ isEditable: true }>>;
/** What a plan's stop records, in addition to the position of its demo. */
export type StopSceneState = FilteredState<{ isSavedInPlan: true }>;

export type IntegerFieldName = Exclude<Field, { type: 'boolean' | 'weights' | 'text' | 'indices' }>['name'];

/** Every view of every scene, in the order in which a clicker visits them. */
export const SCENE_VIEWS: (SceneView<IntegerFieldName> & { scene: SceneName })[] = SCENE_NAMES.flatMap((scene) =>
  SCENES[scene].views.map((view) => ({ ...view, scene })),
);

/** The declared fields, and then the position of each demo, which views may share. Events store them in this order. */
export const SCENE_FIELDS: SceneField[] = [
  ...SCENE_NAMES.flatMap<SceneField>((scene) => SCENES[scene].fields),
  ...SCENE_VIEWS.flatMap<SceneField>(({ controlTarget: demo, showsRoomDataset }, index) =>
    demo && demo !== 'run' && SCENE_VIEWS.findIndex(({ controlTarget }) => controlTarget === demo) === index
      ? { ...demo, type: 'integer', min: 0, max: demo.lastPosition, defaultValue: 0, resetsWithRun: showsRoomDataset }
      : [],
  ),
];

export const STOP_SCENE_FIELDS = SCENE_FIELDS.filter(({ isSavedInPlan }) => isSavedInPlan);

/**
 * Returns an object with `sceneValue` under `scene`, and `getValue(field)` under the name of each of `fields`. The caller
 * casts it, because only `SceneState` knows those names.
 */
export function mapSceneState(
  sceneValue: unknown,
  fields: SceneField[],
  getValue: (field: SceneField) => unknown,
): object {
  return { scene: sceneValue, ...Object.fromEntries(fields.map((field) => [field.name, getValue(field)])) };
}

export const INITIAL_SCENE_STATE = mapSceneState(
  DEFAULT_SCENE,
  SCENE_FIELDS,
  ({ defaultValue }) => defaultValue,
) as SceneState;

/** The change that the start of a new run makes to the scene state. */
export const NEW_RUN_SCENE_CHANGE: Partial<SceneState> = Object.fromEntries(
  SCENE_FIELDS.filter(({ resetsWithRun }) => resetsWithRun).map(({ name, defaultValue }) => [name, defaultValue]),
);

export function pickStopSceneState(source: StopSceneState): StopSceneState {
  return mapSceneState(
    source.scene,
    STOP_SCENE_FIELDS,
    ({ name }) => source[name as keyof StopSceneState],
  ) as StopSceneState;
}
