import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import chardet from 'chardet';
import { type Rejection, createRejection } from '../../rejection.ts';

/** Decodes `bytes` in their detected encoding, and removes any byte order mark. */
export function decodeText(bytes: Uint8Array): string | Rejection {
  try {
    return legacyHookDecode(bytes, chardet.detect(bytes) ?? undefined);
  } catch {
    return createRejection('bad-file', 'This is not text in an encoding that browsers read. Save it as UTF-8.');
  }
}
