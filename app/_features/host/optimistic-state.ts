// State for a host's controls. A change is displayed immediately, and reverts if the server rejects its command.
import { startTransition, useOptimistic } from 'react';
import type { CommandDispatcher, CommandIntent } from '#lib/client/host-commands.ts';
import type { Settings } from '#lib/room/lifecycle/settings.ts';
import type { SceneChange, SceneState } from '#lib/scenes/scene-state.ts';
import type { RunControlProps } from './host-props.ts';

/** Returns `state` with the unacknowledged changes merged into it, and a function that dispatches a change. */
export function useOptimisticState<State, Change extends Partial<State> = State>(
  host: CommandDispatcher,
  state: State,
  buildIntent: (change: Change) => CommandIntent,
): [State, (change: Change) => void] {
  const [optimisticState, addChange] = useOptimistic(state, (current, change: Change) => ({ ...current, ...change }));
  const dispatchChange = (change: Change): void =>
    startTransition(async () => {
      addChange(change);
      await host.dispatchAndWait(buildIntent(change));
    });
  return [optimisticState, dispatchChange];
}

export function useSceneState({ host, slices }: RunControlProps): [SceneState, (change: SceneChange) => void] {
  return useOptimisticState(host, slices.sceneState, (change: SceneChange) => ({ type: 'update-scene', change }));
}

/** Returns the props of a control for the room setting `name`. */
export function useRoomSetting<Name extends keyof Settings>(
  { host, slices }: RunControlProps,
  name: Name,
): { value: Settings[Name]; onChange: (value: Settings[Name]) => void } {
  const [settings, changeSettings] = useOptimisticState(host, slices.settings, (change: Partial<Settings>) => ({
    type: 'update-settings',
    change,
  }));
  return { value: settings[name], onChange: (value) => changeSettings({ [name]: value }) };
}
