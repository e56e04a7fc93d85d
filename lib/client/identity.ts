// This browser's identity in each room. A token is stored before its first use, so a lost reply cannot create a second
// identity.
import {
  openHostToken,
  openRememberToken,
  openPendingToken,
  type StoredText,
} from '../formats/browser-storage/credentials.ts';
import { openProfile } from '../formats/browser-storage/student-profiles.ts';
import type { Handshake, CreateRoomResponse, CreateRoomRequest } from '../protocol/messages.ts';
import { isRejection } from '../rejection.ts';
import { type Device, generateToken } from './device.ts';
import { recordVisit } from './visits.ts';

/** `sourceCode` is the code of a room whose plan and settings are copied. */
export interface StartRoomOptions {
  rehearsal?: boolean;
  sourceCode?: string;
}

/** The instructor password, and whether this browser may start later rooms without it. */
export interface Login {
  password: string;
  shouldRemember: boolean;
}

type AuthenticatedHandshake = Pick<Handshake, 'room' | 'view'> & { token: string };

export function buildHostHandshake(
  device: Device,
  code: string,
  view: 'stage' | 'console' = 'stage',
): AuthenticatedHandshake {
  return { room: code, view, token: getOrCreateToken(device, openHostToken(device.storage, code)) };
}

export function buildStudentHandshake(device: Device, code: string, profileIndex: number): AuthenticatedHandshake {
  return {
    room: code,
    view: 'student',
    token: getOrCreateToken(device, openProfile(device.storage, code, profileIndex).token),
  };
}

/** Creates a room through `sendRequest`. A retry after a failure sends the same token, and so returns the same room. */
export async function startRoom(
  device: Device,
  sendRequest: (request: CreateRoomRequest) => Promise<CreateRoomResponse>,
  { rehearsal = false, sourceCode }: StartRoomOptions = {},
  login?: Login,
): Promise<CreateRoomResponse> {
  const pendingToken = openPendingToken(device.storage, sourceCode, rehearsal);
  const storedRememberToken = openRememberToken(device.storage);
  const token = getOrCreateToken(device, pendingToken);
  const reply = await sendRequest({
    token,
    rehearsal,
    password: login?.password,
    rememberToken: storedRememberToken.read() ?? undefined,
    ...(sourceCode && { sourceRoom: { code: sourceCode, token: buildHostHandshake(device, sourceCode).token } }),
  });
  if (!isRejection(reply)) {
    openHostToken(device.storage, reply.code).write(token);
    pendingToken.write(null);
    if (login?.shouldRemember && reply.rememberToken) storedRememberToken.write(reply.rememberToken);
    // The first snapshot replaces `timestamp` with the server's value.
    recordVisit(device.storage, { code: reply.code, role: 'host', timestamp: device.clock.now(), rehearsal });
  }
  return reply;
}

function getOrCreateToken(device: Device, storedToken: StoredText): string {
  const token = storedToken.read() ?? generateToken(device);
  storedToken.write(token);
  return token;
}
