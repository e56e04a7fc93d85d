// Admits clients to a room, and validates their messages. It is independent of the transport.
import * as z from 'zod';
import { authorize, isAuthorized, type Permission } from '#lib/auth/authorize.ts';
import type { Principal } from '#lib/auth/principal.ts';
import { PROTOCOL_VERSION, type Reply, TOKEN_PATTERN } from '#lib/protocol/messages.ts';
import { isRejection, type Rejection, createRejection } from '#lib/rejection.ts';
import { NO_ROOM_REJECTION, parseCode } from '#lib/room/core/room-code.ts';
import { commandSchema, joinSchema } from '#lib/room/core/command-schema.ts';
import type { Command } from '#lib/room/core/commands.ts';
import { querySchema } from '#lib/room/core/queries.ts';
import { needsPairingCode } from '#lib/room/hosts/commands.ts';
import { type View, VIEWS } from '#lib/room/core/slices.ts';
import { authenticateToken } from '../auth/authentication.ts';
import type { Quota } from '../auth/quota.ts';
import type { Subscriber } from './subscriber-registry.ts';
import type { RoomRegistry } from './room-registry.ts';
import type { RoomRunner } from './room-runner.ts';

export interface AdmittedClient {
  runner: RoomRunner;
  view: View;
  principal: Principal;
}

export interface AdmissionContext {
  rooms: RoomRegistry;
  /** The build ID of the pages that this server serves. */
  build?: string;
  wrongCodeQuota: Quota;
  pairingQuota: Quota;
}

const CLIENT_OUTDATED = {
  ...createRejection('outdated', 'The server has been upgraded, so this page needs to be reloaded.'),
  // Pages of protocol versions below 6 read the code from this key, and reload only if they find it.
  refused: 'outdated',
};
const TOO_MANY_WRONG_CODES = createRejection(
  'too-many',
  'Too many wrong room codes have come from your network. Check yours, and try again in a few minutes.',
);
const TOO_MANY_PAIRINGS = createRejection(
  'too-many',
  'Too many devices on your network have asked to be paired. Try mobile data, or wait a few minutes.',
);

/** The pairing quota result of each subscriber, so that a subscriber is counted only once. */
const pairingQuotaResults = new WeakMap<Subscriber, Promise<boolean>>();

/** A console shows a pairing code instead of its slices until it also has `view-console`. */
const PERMISSION_BY_VIEW: Record<View, Permission> = {
  screen: 'view-room',
  student: 'join-room',
  stage: 'view-stage',
  console: 'request-pairing',
};

const handshakeSchema = z.object({
  room: z.string().max(200),
  view: z.enum(VIEWS),
  token: z.string().regex(TOKEN_PATTERN).optional(),
  join: joinSchema.optional(),
});

export async function admitClient(
  admission: AdmissionContext,
  auth: Record<string, unknown>,
  address: string,
): Promise<AdmittedClient | Rejection> {
  if (auth.protocol !== PROTOCOL_VERSION || (auth.build && admission.build && auth.build !== admission.build))
    return CLIENT_OUTDATED;
  const { data: handshake, error } = handshakeSchema.safeParse(auth);
  if (!handshake) return createValidationRejection(error);

  const { view, join: joinCommand } = handshake;
  const principal = authenticateToken(handshake.token);
  const runner = await findRoom(admission, handshake.room, principal, address);
  if (isRejection(runner)) return runner;

  if (!isAuthorized(principal, PERMISSION_BY_VIEW[view], runner.room)) {
    // Another process may have just paired this device.
    const storageRejection = await runner.catchUp();
    const rejection = authorize(principal, PERMISSION_BY_VIEW[view], runner.room);
    if (rejection) return storageRejection ?? rejection;
  }
  if (joinCommand)
    await new Promise((resolve) => runner.submitCommand({ command: joinCommand, principal, reply: resolve }));
  return { runner, view, principal };
}

/**
 * Looks up the room for `codeInput`. Once `address` exceeds its wrong-code quota, rooms without subscribers are hidden
 * from it. Active rooms and rooms that `principal` is a member of stay accessible, because an attacker may share the
 * address with the whole class.
 */
export async function findRoom(
  { rooms, wrongCodeQuota }: AdmissionContext,
  codeInput: string,
  principal: Principal,
  address: string,
): Promise<RoomRunner | Rejection> {
  const code = parseCode(codeInput);
  const result = code ? await rooms.getRunner(code) : NO_ROOM_REJECTION;
  if (result === NO_ROOM_REJECTION)
    return (await wrongCodeQuota.tryConsume(address)) ? NO_ROOM_REJECTION : TOO_MANY_WRONG_CODES;
  if (
    isRejection(result) ||
    !result.publisher.isEmpty ||
    isAuthorized(principal, 'bypass-admission-limits', result.room)
  )
    return result;
  return (await wrongCodeQuota.isExceeded(address)) ? TOO_MANY_WRONG_CODES : result;
}

/** Validates the `message` of a socket `event`, and submits it to `runner`. */
export function handleRequest(
  admission: AdmissionContext,
  runner: RoomRunner,
  sender: Subscriber,
  event: unknown,
  message: unknown,
  reply: (reply: Reply) => void,
): void {
  if (event === 'command') {
    const { data: command, error } = commandSchema.safeParse(message);
    if (command) submitCommand(admission, runner, sender, command, reply);
    else reply(createValidationRejection(error));
  } else if (event === 'query') {
    const { data: query, error } = querySchema.safeParse(message);
    if (query) runner.submitQuery(query, sender.principal, reply);
    else reply(createValidationRejection(error));
  } else reply(createRejection('bad-message', 'The server does not recognize that message.'));
}

function submitCommand(
  { pairingQuota }: AdmissionContext,
  runner: RoomRunner,
  sender: Subscriber,
  command: Command,
  reply: (reply: Reply) => void,
): void {
  const { principal } = sender;
  const request = { command, principal, sender, reply };
  if (command.type !== 'request-pairing' || !principal.token || !needsPairingCode(runner.room, principal.token)) {
    runner.submitCommand(request);
    return;
  }
  // Anyone may request pairing, and each new device appends an event to the log, so a quota applies.
  const quotaResult = pairingQuotaResults.get(sender) ?? pairingQuota.tryConsume(`${runner.id} ${sender.address}`);
  pairingQuotaResults.set(sender, quotaResult);
  void quotaResult.then((isAllowed) => {
    if (isAllowed) runner.submitCommand(request);
    else sender.close(TOO_MANY_PAIRINGS);
  });
}

function createValidationRejection({ issues: [issue] }: z.ZodError): Rejection {
  const pathSuffix = issue?.path.length ? ` (${issue.path.join('.')})` : '';
  return createRejection(
    'bad-message',
    `The server could not read that message${pathSuffix}: ${issue?.message ?? ''}.`,
  );
}
