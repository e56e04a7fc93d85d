// A student's own changes to the scene state, which only their page displays.
import { computeTrajectoryKey, type Setup } from '../perceptron/setup.ts';
import { SCENE_FIELDS, type SceneChange, type SceneState } from './scene-state.ts';

export interface LocalChange {
  /** The room's state when the student made `change`. */
  base: { setup: Setup; sceneState: SceneState };
  change: SceneChange;
}

const INDEPENDENT_FIELD_NAMES = new Set(
  SCENE_FIELDS.filter(({ isIndependent }) => isIndependent).map(({ name }) => name),
);

/**
 * Returns the part of `localChange` that applies while the room is in `current`. Any change by the instructor discards
 * it, except for independent fields, which last until the scene or the setup changes.
 */
export function getEffectiveChange(localChange: LocalChange | null, current: LocalChange['base']): SceneChange {
  if (!localChange) return {};
  const { base, change } = localChange;
  if (base.sceneState === current.sceneState) return change;
  const isSameSetup =
    base.setup === current.setup || computeTrajectoryKey(base.setup) === computeTrajectoryKey(current.setup);
  if (!isSameSetup || base.sceneState.scene !== current.sceneState.scene) return {};
  return Object.fromEntries(Object.entries(change).filter(([name]) => INDEPENDENT_FIELD_NAMES.has(name)));
}
