// Room codes and pairing codes. They are short enough to read from a projector, and contain no visually ambiguous
// characters.
import type { RandomBelow } from '../../perceptron/random.ts';
import { createRejection } from '../../rejection.ts';

const CODE_ALPHABET = '23456789ABCDEFGHJKMNPQRSTUVWXYZ';
const CODE_LENGTH = 6;
const CODE_PATTERN = new RegExp(`^[${CODE_ALPHABET}]{${CODE_LENGTH}}$`);

export const NO_ROOM_REJECTION = createRejection('no-room', 'There is no room with that code.');

export function generateCode(randomBelow: RandomBelow): string {
  return Array.from({ length: CODE_LENGTH }, () => CODE_ALPHABET.charAt(randomBelow(CODE_ALPHABET.length))).join('');
}

/**
 * Parses a code in any letter case or character width, with spaces or dashes, or inside a URL. Returns null if `input`
 * contains none.
 */
export function parseCode(input: string): string | null {
  const text = input.normalize('NFKC');
  const pathSegment = /\/+([^/?#]*)/.exec(text.replace(/^.*?:\/\//, ''))?.[1];
  // ー is what a Japanese input method types for the minus key.
  const code = decodePercent(pathSegment ?? text)
    .normalize('NFKC')
    .replace(/[\s\p{Pd}−ー]/gu, '')
    .toUpperCase();
  return CODE_PATTERN.test(code) ? code : null;
}

/** Returns `text` unchanged if its percent-encoding is malformed. */
function decodePercent(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
