import { useEffect, useEffectEvent } from 'react';
import { listShortcutKeys } from '#lib/client/shortcut-key.ts';

/**
 * A function runs on keydown. With separate handlers, `onTap` runs on keyup unless the key auto-repeats, which runs
 * `onHold`.
 */
type KeyBinding = (() => void) | { onTap: () => void; onHold: () => void };

/** Keyed by `KeyboardEvent.key`, in lower case. */
export type KeyMap = Partial<Record<string, KeyBinding>>;

const TEXT_FIELD_SELECTOR =
  'textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file], [type=button], [type=submit])';

/** The shortcut keys that also operate a control, with the selector of those controls. */
const CONTROL_SELECTORS_BY_KEY: Partial<Record<string, string>> = {
  ' ': 'button, summary, select, input:not([type=range])',
  ArrowUp: 'select, [type=range], [type=radio]',
  ArrowDown: 'select, [type=range], [type=radio]',
  ArrowLeft: '[type=range], [type=radio]',
  ArrowRight: '[type=range], [type=radio]',
};

/**
 * Binds shortcuts for a page that is driven by a clicker. They are inactive in a dialog, and in a text field except for
 * PageUp and PageDown. A control takes Space or the arrow keys only from a Tab until the next shortcut, Enter or click,
 * and never if it has `data-discards-run="true"`. Enter always operates the focused control.
 */
export function useKeyboardShortcuts(keyMap: KeyMap): void {
  const findBinding = useEffectEvent((event: KeyboardEvent) =>
    listShortcutKeys(event)
      .map((key) => keyMap[key])
      .find(Boolean),
  );

  useEffect(() => {
    let isTabbing = false;
    /** The handler to run on keyup, by `KeyboardEvent.code`. It is null once the key's `onHold` has run. */
    const pendingTaps = new Map<string, (() => void) | null>();

    function handleKeyDown(event: KeyboardEvent): void {
      const { key, code, target } = event;
      if (key === 'Tab' || key === 'Enter') isTabbing = key === 'Tab';
      if (hasCommandModifier(event) || document.querySelector('dialog[open]')) return;

      const isTargetMatching = (selector?: string): boolean =>
        selector !== undefined && target instanceof Element && target.matches(selector);
      if (isTargetMatching(TEXT_FIELD_SELECTOR) && key !== 'PageDown' && key !== 'PageUp') return;
      const isOperatingControl = isTabbing && !isTargetMatching('[data-discards-run=true]');
      if (isOperatingControl && isTargetMatching(CONTROL_SELECTORS_BY_KEY[key])) return;

      const binding = findBinding(event);
      // A closed select changes its value on any character (type-ahead), and on Home and End.
      const isSelectionKey = key.length === 1 || (!isOperatingControl && (key === 'Home' || key === 'End'));
      if (binding || (isSelectionKey && isTargetMatching('select'))) event.preventDefault();
      if (!binding) return;

      isTabbing = false;
      if (typeof binding === 'function') {
        if (!event.repeat) binding();
      } else if (!event.repeat) {
        pendingTaps.set(code, binding.onTap);
      } else if (pendingTaps.get(code)) {
        pendingTaps.set(code, null);
        binding.onHold();
      }
    }

    function handleKeyUp(event: KeyboardEvent): void {
      const pendingTap = pendingTaps.get(event.code);
      // A focused button is activated on the keyup of Space.
      if (pendingTaps.delete(event.code)) event.preventDefault();
      pendingTap?.();
    }

    /** Otherwise Enter would activate the last clicked button again, which may be Reset. */
    function blurClickedControl({ detail, target }: MouseEvent): void {
      if (detail > 0 && target instanceof Element && !target.closest('dialog'))
        target.closest<HTMLElement>('button, a, [type=checkbox]')?.blur();
    }

    const abortController = new AbortController();
    const { signal } = abortController;
    // A closing dialog returns the focus to the button that opened it.
    window.addEventListener('close', () => (isTabbing = false), { capture: true, signal });
    window.addEventListener('pointerdown', () => (isTabbing = false), { signal });
    window.addEventListener('keydown', handleKeyDown, { signal });
    window.addEventListener('keyup', handleKeyUp, { signal });
    window.addEventListener('click', blurClickedControl, { signal });
    return () => abortController.abort();
  }, []);
}

/** Many layouts type `[`, `]` or `?` with AltGr, which is reported as Alt on macOS and as Ctrl+Alt on Windows. */
function hasCommandModifier({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return metaKey || (altKey ? !['[', ']', '?'].includes(key) : ctrlKey);
}

export function toggleFullScreen(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else if (document.fullscreenEnabled) void document.documentElement.requestFullscreen();
}
