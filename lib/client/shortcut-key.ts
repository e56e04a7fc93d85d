// Maps a key event to a shortcut, under any keyboard layout.

export interface KeyPress {
  key: string;
  code: string;
  shiftKey: boolean;
}

/** The characters of the US layout, by `KeyboardEvent.code`, for the punctuation keys that have a shortcut. */
const US_PUNCTUATION: Partial<Record<string, string>> = {
  BracketLeft: '[',
  BracketRight: ']',
  Period: '.',
  Space: ' ',
};

/** A Latin letter, or a named key such as `Home`. `Process`, `Dead` and `Unidentified` name no key. */
const UNAMBIGUOUS_KEY_PATTERN = /^(?!Process$|Dead$|Unidentified$)[a-z][a-z\d]*$/i;

/**
 * Returns the shortcut names that `keyPress` can mean, in lower case and in order of precedence: the character that it
 * typed, then the character of the same physical key on a US keyboard. A Latin letter has no second meaning, so Dvorak
 * and AZERTY users press the letter that they see.
 */
export function listShortcutKeys(keyPress: KeyPress): string[] {
  const usKey = UNAMBIGUOUS_KEY_PATTERN.test(keyPress.key) ? undefined : getUsKey(keyPress);
  return [keyPress.key.toLowerCase(), ...(usKey ? [usKey] : [])];
}

function getUsKey({ code, shiftKey }: KeyPress): string | undefined {
  const letter = /^Key([A-Z])$/.exec(code)?.[1];
  if (letter) return letter.toLowerCase();
  if (shiftKey) return code === 'Slash' ? '?' : undefined;
  return /^Digit(\d)$/.exec(code)?.[1] ?? US_PUNCTUATION[code];
}
