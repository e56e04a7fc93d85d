import { globSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { isRejection } from '#lib/rejection.ts';
import { commandSchema } from '#lib/room/core/command-schema.ts';
import { COMMAND_DEFINITIONS } from '#lib/room/core/commands.ts';
import { decideCommand } from '#lib/room/core/decide-command.ts';
import type { DecisionContext } from '#lib/room/core/command-definition.ts';
import type { Room } from '#lib/room/core/state.ts';
import { COMMAND_TYPES, createValidCommand } from '#tests/support/commands.ts';
import { ASK_COMMAND, createTestRoom } from '#tests/support/room.ts';

const HOST_CONTEXT: DecisionContext = { principal: { token: 'host' }, now: 0, randomBelow: () => 0 };
const STUDENT_COMMAND_TYPES = ['identify', 'vote'];
/** The sample `update-settings` command has an empty change, which is allowed after the end. */
const TYPES_ALLOWED_AFTER_END = [
  ...STUDENT_COMMAND_TYPES,
  ...[
    'update-settings',
    'rename',
    'remove',
    'restore',
    'request-pairing',
    'pair',
    'revoke',
    'adjust',
    'undo-adjustment',
  ],
];

/** Returns the types of the commands that `room` rejects with `code`, when an authorized principal sends each. */
function listRejectedTypes(room: Room, code: string, context: Partial<DecisionContext> = {}) {
  return COMMAND_TYPES.filter((type) => {
    const principal = { token: STUDENT_COMMAND_TYPES.includes(type) ? 'first' : 'host' };
    const decision = decideCommand(room, createValidCommand(type), { ...HOST_CONTEXT, principal, ...context });
    return isRejection(decision) && decision.rejected === code;
  });
}

const listOtherTypes = (types: string[]) => COMMAND_TYPES.filter((type) => !types.includes(type));

test("registers every feature's commands, under types that no other feature uses", async () => {
  const paths = globSync('lib/room/*/*commands.ts');
  const modules: object[] = await Promise.all(paths.map((path) => import(pathToFileURL(path).href)));
  const featureTypes = modules
    .flatMap((moduleExports) => Object.entries(moduleExports))
    .flatMap(([exportName, definitions]) => (exportName.endsWith('_COMMANDS') ? Object.keys(definitions) : []));
  expect(featureTypes.toSorted()).toEqual(Object.keys(COMMAND_DEFINITIONS).toSorted());
});

test.each(['tick', 'resume'])("rejects the server's %s command from a client", (type) => {
  expect(commandSchema.safeParse({ type, id: 'abcdefgh', dueAt: 0 }).error?.issues).toMatchObject([{ path: ['type'] }]);
});

test('allows only commands about students, hosts and grades after the end', () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand({ type: 'end' });
  expect(listRejectedTypes(room, 'room-ended')).toEqual(listOtherTypes(TYPES_ALLOWED_AFTER_END));
  expect(sendCommand({ type: 'update-settings', change: { threshold: 50 } })).toHaveProperty(
    'type',
    'settings-changed',
  );
  expect(sendCommand({ type: 'update-settings', change: { threshold: 50, speed: 2 } })).toHaveProperty(
    'rejected',
    'room-ended',
  );
});

test('also allows the commands that finish what is in progress when the log is full', () => {
  expect(listRejectedTypes(createTestRoom().room, 'too-large', { isLogFull: true })).toEqual(
    listOtherTypes([...TYPES_ALLOWED_AFTER_END, 'close', 'reveal', 'cancel', 'pause', 'lock', 'end']),
  );
});

test('defers only the commands that end a vote while delayed votes may arrive', () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand(ASK_COMMAND);
  expect(listRejectedTypes(room, 'unavailable', { isAwaitingVotes: true }).toSorted()).toEqual([
    'close',
    'end',
    'reveal',
  ]);
});

test('rejects each command that has a revision if it is stale, or if a question is pending', () => {
  const runCommandTypes = COMMAND_TYPES.filter((type) => 'revision' in createValidCommand(type));
  expect(runCommandTypes).toEqual(expect.arrayContaining(['step', 'ask', 'go-to-stop', 'load-custom-dataset']));
  const { room, sendCommand } = createTestRoom();
  sendCommand({ type: 'step' });
  expect(listRejectedTypes(room, 'stale')).toEqual(runCommandTypes);
  sendCommand(ASK_COMMAND);
  expect(listRejectedTypes(room, 'vote-open')).toEqual(runCommandTypes);
});
