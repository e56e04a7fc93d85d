import { hash } from 'node:crypto';

/** Only the hash of a token is ever stored. `token` is long and random, so a fast hash is sufficient. */
export function hashToken(token: string): string {
  return hash('sha256', token, 'base64url');
}
