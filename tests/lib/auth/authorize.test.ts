// The permissions that guard limits, which tests/server/auth/access-matrix.db.test.ts has no operation for.
import { expect, test } from 'vitest';
import { isAuthorized, type Permission } from '#lib/auth/authorize.ts';
import { createTestRoom } from '#tests/support/room.ts';

test.each<[Permission, string[]]>([
  ['bypass-admission-limits', ['host', 'student']],
  ['use-host-limits', ['host']],
])('grants %s only to %j, and only in their own room', (permission, expectedTokens) => {
  const { room, sendCommand } = createTestRoom(['student', 'removed']);
  sendCommand({ type: 'remove', student: 2, includeLater: false });
  const tokens = ['host', 'student', 'removed', 'visitor', '', null];
  expect(tokens.filter((token) => isAuthorized({ token, isRoomCreator: true }, permission, room))).toEqual(
    expectedTokens,
  );
  expect(tokens.filter((token) => isAuthorized({ token }, permission))).toEqual([]);
});
