// The commands that a host can dispatch. A command that depends on the state is a function of the slices, evaluated
// when it reaches the front of the queue.
import type { ClickerAction } from './clicker.ts';
import type { WithoutKeys } from './connection.ts';
import { findAdjacentScene } from '../scenes/controls.ts';
import { DEFAULT_SCENE } from '../scenes/registry.ts';
import type { SceneState } from '../scenes/scene-state.ts';
import { isPending } from '../questions/question.ts';
import type { Rejection } from '../rejection.ts';
import type { HostCommand } from '../room/core/commands.ts';
import type { Settings } from '../room/lifecycle/settings.ts';
import type { ProjectorSlices } from '../room/core/slices.ts';

/** A host command without its `id` and `revision`. */
export type HostCommandInput = WithoutKeys<HostCommand, 'id' | 'revision'>;
export type CommandIntent = HostCommandInput | ((slices: ProjectorSlices) => HostCommandInput | null);

/** The target of the controls: a host client or a local room. */
export interface CommandDispatcher {
  dispatch: (intent: CommandIntent) => void;
  /**
   * Like `dispatch`, and resolves once the command is accepted or rejected. For a control that shows its new value
   * optimistically.
   */
  dispatchAndWait: (intent: CommandIntent) => Promise<unknown>;
  /** Like `dispatch`, and resolves with any rejection. For a form that displays the rejection itself. */
  tryDispatch: (intent: CommandIntent) => Promise<Rejection | null>;
}

export const ASK_COMMAND: HostCommandInput = { type: 'ask' };

export function resolveIntent(intent: CommandIntent, slices: ProjectorSlices): HostCommandInput | null {
  return typeof intent === 'function' ? intent(slices) : intent;
}

export function togglePlay({ controls }: ProjectorSlices): HostCommandInput {
  return { type: controls.playing ? 'pause' : 'play' };
}

/** Shows the run's table and its mistakes per epoch, from any scene, or returns from them to the run. */
export function toggleRunHistory({ sceneState }: ProjectorSlices): HostCommandInput {
  return { type: 'update-scene', change: { scene: DEFAULT_SCENE, showsRunHistory: !isRunHistoryShown(sceneState) } };
}

export function isRunHistoryShown({ scene, showsRunHistory }: SceneState): boolean {
  return scene === DEFAULT_SCENE && showsRunHistory;
}

/** Close and reopen are separate commands: a toggle sent just after the timer closed the vote would reopen it. */
export function createRoundIntent(type: 'close' | 'reopen'): CommandIntent {
  return ({ question }) => (isPending(question) ? { type, question: question.id } : null);
}

/** Returns the command for a long press of the clicker's forward key, so that a second round needs no keyboard. */
export function resolveForwardHold(slices: ProjectorSlices): HostCommandInput | null {
  const { question } = slices;
  if (!isPending(question)) return resolveIntent(ACTION_INTENTS['next-scene'], slices);
  return { type: question.state === 'open' ? 'close' : 'reopen', question: question.id };
}

export function createOverlayToggle(overlay: Settings['overlay']): CommandIntent {
  return ({ settings }) => ({
    type: 'update-settings',
    change: { overlay: settings.overlay === overlay ? 'none' : overlay },
  });
}

function createSceneIntent(offset: 1 | -1): CommandIntent {
  return ({ sceneState }) => {
    const change = findAdjacentScene(sceneState, offset);
    return change && { type: 'update-scene', change };
  };
}

export const ACTION_INTENTS: Record<ClickerAction, CommandIntent> = {
  'hide-overlay': ({ settings }) =>
    settings.overlay === 'none' ? null : { type: 'update-settings', change: { overlay: 'none' } },
  reveal: ({ question }) => question && { type: 'reveal', question: question.id },
  ask: ASK_COMMAND,
  dismiss: { type: 'dismiss' },
  step: { type: 'step' },
  back: { type: 'back' },
  'next-stop': { type: 'go-to-stop', to: 'next' },
  'previous-stop': { type: 'go-to-stop', to: 'previous' },
  'next-scene': createSceneIntent(1),
  'previous-scene': createSceneIntent(-1),
};
