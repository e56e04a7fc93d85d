// The commands that pair and revoke host devices.
import { createRejection, type Rejection } from '../../rejection.ts';
import { combineEvents, defineCommand } from '../core/command-definition.ts';
import type { EventPayload } from '../core/events.ts';
import { MAX_HOSTS } from '../core/limits.ts';
import { buildPrivateSlices } from '../core/private-slices.ts';
import { generateCode, parseCode } from '../core/room-code.ts';
import type { Room } from '../core/state.ts';

const UNKNOWN_CODE_REJECTION = createRejection(
  'bad-pairing-code',
  'No device is showing that code. Check it and try again.',
);

export const HOST_DEVICE_COMMANDS = {
  /** The code only identifies the token of the requesting device, so it grants nothing to anyone who sees it. */
  'request-pairing': defineCommand({
    permission: 'request-pairing',
    isAllowedAfterEnd: true,
    decide(room, _command, { principal: { token }, randomBelow }) {
      if (token === null || !needsPairingCode(room, token)) return null;
      let code = generateCode(randomBelow);
      while (room.devicesByCode.has(code)) code = generateCode(randomBelow);
      return { type: 'pairing-requested', device: token, code };
    },
    buildReply: (room, _command, token) => (room.hosts.has(token) ? {} : buildPrivateSlices(room, token, ['pairing'])),
  }),

  pair: defineCommand({
    schema: ({ shortText }) => ({ code: shortText }),
    permission: 'manage-hosts',
    isAllowedAfterEnd: true,
    decide(room, { code }) {
      const device = findDeviceByCode(room, code);
      if (!device) return UNKNOWN_CODE_REJECTION;
      if (room.hosts.size < MAX_HOSTS) return { type: 'paired', device };
      return createRejection('too-many', `A room can have ${MAX_HOSTS} devices. Revoke one first.`);
    },
  }),

  /** A device cannot revoke itself, so a room always has at least one host. */
  revoke: defineCommand({
    schema: ({ count }) => ({ device: count }),
    permission: 'manage-hosts',
    isAllowedAfterEnd: true,
    decide({ hosts }, command, { principal }) {
      const device = [...hosts].find(([, host]) => host.number === command.device)?.[0];
      if (device === principal.token)
        return createRejection('bad-options', 'A device cannot revoke itself. Use another one.');
      return device ? { type: 'revoked', device } : null;
    },
  }),
};

/** Whether the device with `token` is not a host and has no pairing code yet. */
export function needsPairingCode({ hosts, pairings }: Room, token: string): boolean {
  return !hosts.has(token) && !pairings.has(token);
}

/** Pairs a device on the operator's authority, for a room whose host has lost access to their browser. */
export function decideRecovery(room: Room, inputCode: string, revokeOthers: boolean): EventPayload | Rejection {
  const device = findDeviceByCode(room, inputCode);
  if (!device) return UNKNOWN_CODE_REJECTION;
  const revokedTokens = revokeOthers ? [...room.hosts.keys()] : [];
  return combineEvents([
    { type: 'paired', device, byOperator: true },
    ...revokedTokens.map((revokedToken): EventPayload => ({ type: 'revoked', device: revokedToken })),
  ]);
}

function findDeviceByCode({ devicesByCode }: Room, inputCode: string): string | undefined {
  return devicesByCode.get(parseCode(inputCode) ?? '');
}
