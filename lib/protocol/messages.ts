// The messages between a client and the server.
import type { Rejection } from '../rejection.ts';
import type { Command, JoinCommand } from '../room/core/commands.ts';
import type { PrivateSlices } from '../room/core/private-slices.ts';
import type { Query } from '../room/core/queries.ts';
import type { View } from '../room/core/slices.ts';
import type { WireUpdate } from './wire.ts';

/** Increment it when a client of the previous version could misinterpret a message. */
export const PROTOCOL_VERSION = 6;

/** A browser's secret token: at least 128 bits, as hex or base64url. */
export const TOKEN_PATTERN = /^[\w-]{22,128}$/;

/**
 * Socket.IO's `auth` payload. The client chooses `view`, and `token` only authorizes it. The `screen` view needs no
 * token.
 */
export interface Handshake {
  protocol: number;
  /** The ID of the build that served the page. A page from another build cannot load its remaining scripts. */
  build?: string;
  room: string;
  view: View;
  token?: string;
  /**
   * Set if the student submitted the join form before the connection opened. It saves a round trip, and the snapshot
   * shows whether the join succeeded.
   */
  join?: JoinCommand;
}

/** A command changes the room, and a query reads it. */
export type RequestEvent = 'command' | 'query';

/**
 * Unless `rejected` is set, a command has been applied and is durable, and a query has a `result`. The reply to a
 * command includes the sender's private slices that relate to it, also if it is rejected.
 */
export type Reply = (Rejection | { rejected?: undefined; result?: unknown }) & Partial<PrivateSlices>;

export interface ClientEvents extends Record<
  RequestEvent,
  (message: Command | Query, acknowledge: (reply: Reply) => void) => void
> {
  /** A liveness check. */
  probe: (acknowledge: () => void) => void;
}

export interface ServerEvents {
  /** Every slice of the client's view. It replaces all of the client's slices. */
  snapshot: (snapshot: WireUpdate) => void;
  update: (update: WireUpdate) => void;
  /** The reason why the server is about to close the connection permanently. */
  rejected: (rejection: Rejection) => void;
}

/**
 * POST to this path with `Authorization: Bearer <host token>` to create a room. The request is idempotent for each
 * token. `?rehearsal` adds simulated students. `?like=CODE` copies a room's plan and settings, and requires a host
 * token of that room. A request from another machine requires the percent-encoded instructor password, or the
 * `rememberToken` that an earlier response issued for it.
 */
export const ROOMS_PATH = '/api/rooms';
export const SOURCE_TOKEN_HEADER = 'earlier-token';
export const PASSWORD_HEADER = 'instructor-password';
export const REMEMBER_TOKEN_HEADER = 'instructor-pass';

export interface CreateRoomRequest {
  token: string;
  rehearsal?: boolean;
  sourceRoom?: { code: string; token: string };
  password?: string;
  rememberToken?: string;
}
export type CreateRoomResponse = { code: string; rememberToken?: string } | Rejection;
