// Turns the credentials of a request into a `Principal`.
import type { IncomingMessage } from 'node:http';
import { unescape } from 'node:querystring';
import type { Principal } from '#lib/auth/principal.ts';
import { REMEMBER_TOKEN_HEADER, PASSWORD_HEADER } from '#lib/protocol/messages.ts';
import { type Rejection, createRejection } from '#lib/rejection.ts';
import { verifyPassword, isTimingSafeEqual, type StoredPassword } from './password.ts';
import type { Quota } from './quota.ts';
import { isLocalRequest } from './request-origin.ts';
import { hashToken } from './token.ts';

export interface AuthenticationContext {
  publicUrl: string | undefined;
  getPassword: () => Promise<StoredPassword>;
  wrongPasswordQuota: Quota;
}

const WRONG_PASSWORD = createRejection('bad-password', 'That is not the instructor password.');
const TOO_MANY_ATTEMPTS = createRejection(
  'too-many',
  'Too many wrong passwords have come from your network. Try again in a minute.',
);

export function authenticateToken(token: string | undefined): Principal {
  return { token: token ? hashToken(token) : null };
}

/**
 * Authenticates `token`, and the instructor password or remember token in `request`. Returns the
 * `rememberToken` for the browser to store. An attacker may share the instructor's `address`, so the quota does not block a valid remember
 * token or a generated password: neither can be brute-forced at any rate.
 */
export async function authenticateRequest(
  { publicUrl, getPassword, wrongPasswordQuota }: AuthenticationContext,
  request: IncomingMessage,
  token: string,
  address: string,
): Promise<{ principal: Principal; rememberToken?: string } | Rejection> {
  const browser = authenticateToken(token);
  const principal = { ...browser, isRoomCreator: true };
  if (isLocalRequest(request, publicUrl)) return { principal };

  const password = await getPassword();
  const { rememberToken } = password;
  const { [REMEMBER_TOKEN_HEADER]: sentToken, [PASSWORD_HEADER]: encodedPassword } = request.headers;
  if (typeof sentToken === 'string' && isTimingSafeEqual(sentToken, rememberToken)) return { principal, rememberToken };
  if (typeof encodedPassword !== 'string') return { principal: browser };

  // Consume the quota before verifying, or concurrent attempts would all be verified.
  const isWithinQuota = await wrongPasswordQuota.tryConsume(address);
  if ((isWithinQuota || password.plaintext) && (await verifyPassword(password, unescape(encodedPassword)))) {
    await wrongPasswordQuota.refund(address);
    return { principal, rememberToken };
  }
  return isWithinQuota ? WRONG_PASSWORD : TOO_MANY_ATTEMPTS;
}
