import { expect, test } from 'vitest';
import { listShortcutKeys } from '#lib/client/shortcut-key.ts';

test.each([
  ['US', 'A', 'KeyA', true, ['a']],
  ['Russian', 'ф', 'KeyA', false, ['ф', 'a']],
  ['Russian', 'Ф', 'KeyA', true, ['ф', 'a']],
  ['Russian', 'ю', 'Period', false, ['ю', '.']],
  ['Russian', 'ъ', 'BracketRight', false, ['ъ', ']']],
  ['Russian', ',', 'Slash', true, [',', '?']],
  ['Greek', ';', 'KeyQ', false, [';', 'q']],
  ['Arabic', 'لا', 'KeyB', false, ['لا', 'b']],
  ['AZERTY', 'é', 'Digit2', false, ['é', '2']],
  ['an input method', 'Process', 'KeyP', false, ['process', 'p']],
])('under %s, %j at %s falls back to the physical key', (_, key, code, shiftKey, expected) => {
  expect(listShortcutKeys({ key, code, shiftKey })).toEqual(expected);
});

test.each([
  ['AZERTY', 'a', 'KeyQ', false],
  ['Dvorak', 'o', 'KeyS', false],
  ['US', '!', 'Digit1', true],
  ['Neo', 'Home', 'KeyA', false],
])('under %s, %j at %s has no fallback', (_, key, code, shiftKey) => {
  expect(listShortcutKeys({ key, code, shiftKey })).toEqual([key.toLowerCase()]);
});
