import { type ReactNode, useState } from 'react';
import type { ClickerKey } from '#lib/client/clicker.ts';
import type { HostClient } from '#lib/client/host-client.ts';
import {
  ACTION_INTENTS,
  resolveForwardHold,
  type CommandIntent,
  createRoundIntent,
  createOverlayToggle,
  togglePlay,
  toggleRunHistory,
} from '#lib/client/host-commands.ts';
import { SCENE_NAMES, SCENES } from '#lib/scenes/registry.ts';
import type { SceneDefinition } from '#lib/scenes/scene-definition.ts';
import { Dialog } from '#app/_ui/dialog.tsx';
import { type KeyMap, toggleFullScreen, useKeyboardShortcuts } from '../projector/use-keyboard-shortcuts.ts';

/** A row of the help dialog, and its bindings. `keyLabels` are separated by spaces. */
type Shortcut = [keyLabels: string, description: string, bindings: KeyMap];

function buildShortcuts(host: HostClient, onClickerKey?: () => void): Shortcut[] {
  const bindIntent = (intent: CommandIntent) => (): void => host.dispatch(intent);
  const bindClickerKey = (key: ClickerKey, holdIntent: CommandIntent): KeyMap[string] => ({
    onTap: () => {
      onClickerKey?.();
      host.handleClickerKey(key);
    },
    onHold: () => {
      onClickerKey?.();
      host.dispatch(holdIntent);
    },
  });
  const forward = bindClickerKey('forward', resolveForwardHold);
  const backward = bindClickerKey('backward', ACTION_INTENTS['previous-scene']);
  const blank = bindIntent(createOverlayToggle('blank'));
  const sceneBindings: KeyMap = {};
  for (const scene of SCENE_NAMES) {
    const definition: SceneDefinition = SCENES[scene];
    if (definition.shortcutKey !== null)
      sceneBindings[definition.shortcutKey] = bindIntent({
        type: 'update-scene',
        change: { scene, showsRunHistory: false },
      });
  }

  return [
    [
      'PageDown → ↓ Space',
      'Reveal, or go to the next stop, step or scene',
      { pagedown: forward, arrowright: forward, arrowdown: forward, ' ': forward },
    ],
    [
      'PageUp ← ↑',
      'Go to the previous stop, step or scene',
      { pageup: backward, arrowleft: backward, arrowup: backward },
    ],
    [
      '] [',
      'Next or previous scene (or hold a key above)',
      { ']': bindIntent(ACTION_INTENTS['next-scene']), '[': bindIntent(ACTION_INTENTS['previous-scene']) },
    ],
    ['1–8 9 0 W', 'Go to a scene (9, 0 and W open the lesson)', sceneBindings],
    [
      'A T',
      'Ask the class; ask a diagnostic question',
      { a: bindIntent(ACTION_INTENTS.ask), t: bindIntent({ type: 'ask', format: 'diagnostic' }) },
    ],
    [
      'D V',
      'Close the vote; vote again (or hold PageDown)',
      { d: bindIntent(createRoundIntent('close')), v: bindIntent(createRoundIntent('reopen')) },
    ],
    ['L', 'Leaderboard', { l: bindIntent(createOverlayToggle('leaderboard')) }],
    ['H', 'Run history: table and mistakes per epoch', { h: bindIntent(toggleRunHistory) }],
    ['E', 'Epoch', { e: bindIntent({ type: 'epoch' }) }],
    ['P', 'Play or pause', { p: bindIntent(togglePlay) }],
    ['Q', 'Fill the screen with the QR code', { q: bindIntent(createOverlayToggle('qr')) }],
    ['B .', 'Blank the screen', { b: blank, '.': blank }],
    ['Esc', 'Show the lesson again', { escape: bindIntent(ACTION_INTENTS['hide-overlay']) }],
    ['F', 'Full screen', { f: toggleFullScreen }],
  ];
}

/** Binds the host's keyboard shortcuts. Returns the help dialog, which `?` opens, and a function that also opens it. */
export function useHostShortcuts(
  host: HostClient,
  onClickerKey?: () => void,
): { shortcutDialog: ReactNode; showShortcuts: () => void } {
  const [isDialogOpen, setDialogOpen] = useState(false);
  const showShortcuts = (): void => setDialogOpen(true);
  const shortcuts = buildShortcuts(host, onClickerKey);
  useKeyboardShortcuts(
    shortcuts.reduce<KeyMap>((keyMap, [, , bindings]) => ({ ...keyMap, ...bindings }), { '?': showShortcuts }),
  );

  const shortcutDialog = isDialogOpen && (
    <Dialog title="Keyboard shortcuts" onClose={() => setDialogOpen(false)}>
      <dl className="grid grid-cols-[auto_1fr] items-center gap-x-6 gap-y-2">
        {shortcuts.map(([keyLabels, description]) => (
          <div key={keyLabels} className="contents">
            <dt className="flex justify-end gap-1">
              {keyLabels.split(' ').map((key) => (
                <kbd
                  key={key}
                  className="min-w-8 rounded-md border border-subtle px-2 text-center font-sans font-semibold"
                >
                  {key}
                </kbd>
              ))}
            </dt>
            <dd>{description}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
  return { shortcutDialog, showShortcuts };
}
