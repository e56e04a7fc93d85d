// Tokens and the remember token. They are plain text in every format.
import { TOKEN_PATTERN } from '../../protocol/messages.ts';
import { openStoredText, type Storage, type StoredValue } from './stored-value.ts';

export type StoredText = StoredValue<string | null>;

export function openHostToken(storage: Storage, code: string): StoredText {
  return openStoredText(storage, `token:host:${code}`, TOKEN_PATTERN);
}

/**
 * The token of a room creation request that has not succeeded yet. `sourceCode` is the code of the room that it copies.
 */
export function openPendingToken(storage: Storage, sourceCode: string | undefined, isRehearsal: boolean): StoredText {
  return openStoredText(storage, `token:unused:${sourceCode ?? ''}:${isRehearsal}`, TOKEN_PATTERN);
}

export function openRememberToken(storage: Storage): StoredText {
  return openStoredText(storage, 'instructor-pass', TOKEN_PATTERN);
}

/** Whether `key` holds a host's or a student's token for a room. */
export function isRoomTokenKey(key: string): boolean {
  return /^token:(host|student):/.test(key);
}
