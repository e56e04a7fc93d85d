// Handles POST /api/rooms. The protocol module defines its headers and its response.
import type { IncomingMessage } from 'node:http';
import type { Context } from 'hono';
import { SOURCE_TOKEN_HEADER, type CreateRoomResponse, TOKEN_PATTERN } from '#lib/protocol/messages.ts';
import { isRejection, createRejection } from '#lib/rejection.ts';
import { type AuthenticationContext, authenticateRequest, authenticateToken } from '../auth/authentication.ts';
import { isSameOrigin } from '../auth/request-origin.ts';
import { isLoopback } from '../network-addresses.ts';
import { createRoom, type RoomCreationContext } from '../rooms/room-creation.ts';
import type { AppEnv } from './http-server.ts';

/** The services that an HTTP or Socket.IO request uses. */
export interface RequestContext extends RoomCreationContext, AuthenticationContext {
  getClientAddress: (request: IncomingMessage) => string;
}

const CROSS_ORIGIN_REQUEST = createRejection(
  'not-host',
  "This page's address is not the server's. Behind a proxy, start the server with --public-url.",
);

export async function handleCreateRoom(
  { req: request, env: { incoming } }: Context<AppEnv>,
  context: RequestContext,
): Promise<CreateRoomResponse> {
  const { publicUrl } = context;
  if (!isSameOrigin(incoming, publicUrl)) return CROSS_ORIGIN_REQUEST;
  const token = request.header('Authorization')?.replace(/^Bearer /, '') ?? '';
  if (!TOKEN_PATTERN.test(token)) return createRejection('bad-message', 'Starting a room needs a token.');

  const address = context.getClientAddress(incoming);
  const authentication = await authenticateRequest(context, incoming, token, address);
  if (isRejection(authentication)) return authentication;

  const { like: sourceCode, rehearsal } = request.query();
  const pageUrl = URL.parse(request.header('Origin') ?? '');
  const code = await createRoom(context, {
    principal: authentication.principal,
    address,
    origin: pageUrl && !publicUrl && !isLoopback(pageUrl.hostname) ? pageUrl.origin : null,
    rehearsal: rehearsal !== undefined,
    source:
      sourceCode === undefined
        ? undefined
        : { code: sourceCode, principal: authenticateToken(request.header(SOURCE_TOKEN_HEADER)) },
  });
  return isRejection(code) ? code : { code, rememberToken: authentication.rememberToken };
}
