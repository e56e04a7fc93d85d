import { expect, test } from 'vitest';
import { askQuestion, openRawSocket, openLecture, getSlices } from '#tests/support/clients.ts';
import { generateRandomHex } from '#tests/support/device.ts';
import { startTestServer } from '#tests/support/servers.ts';

async function openRoomWithUnjoinedClient() {
  const { url, errorReports } = await startTestServer({ build: 'current' });
  const lecture = await openLecture(url);
  const unjoinedClient = openRawSocket(url, {
    room: lecture.code,
    view: 'student',
    token: generateRandomHex(16),
  });
  expect(await unjoinedClient.handshakeResult).toBe('admitted');
  return { ...lecture, url, errorReports, unjoinedClient };
}

test('a vote requires a joined student, an existing round ID and a valid choice', async () => {
  const { stage, unjoinedClient } = await openRoomWithUnjoinedClient();
  await askQuestion(stage);
  const voteCommand = { type: 'vote', roundId: getSlices(stage).question!.roundId, choice: 'keep', count: 1 };
  expect(await unjoinedClient.sendCommand(voteCommand)).toHaveProperty('rejected', 'not-joined');
  await unjoinedClient.sendCommand({ type: 'join', name: 'Student' });
  expect(await unjoinedClient.sendCommand({ ...voteCommand, roundId: 999 })).toHaveProperty('rejected', 'no-vote');
  expect(await unjoinedClient.sendCommand({ ...voteCommand, choice: 'both' })).toHaveProperty(
    'message',
    expect.stringContaining('not an answer'),
  );
});

test.each([
  [{ room: 'ZZZZZZ' }, 'no-room'],
  [{ room: "'; drop table rooms; --" }, 'no-room'],
  [{ room: { toString: 1 } }, 'bad-message'],
  [{ token: 'short' }, 'bad-message'],
  [{ token: undefined }, 'bad-message'],
  [{ view: 'admin' }, 'bad-message'],
  [{ view: 'stage' }, 'not-host'],
  [{ protocol: 0 }, 'outdated'],
  [{ build: 'older' }, 'outdated'],
])('a handshake with %j is rejected as %s', async (handshakeOverrides, expectedCode) => {
  const { url, code } = await openRoomWithUnjoinedClient();
  const { handshakeResult } = openRawSocket(url, {
    room: code,
    view: 'student',
    token: generateRandomHex(16),
    ...handshakeOverrides,
  });
  expect(await handshakeResult).toHaveProperty('rejected', expectedCode);
});

test('a page of protocol version 5 finds the `outdated` code under the key that it reads', async () => {
  const { url, code } = await openRoomWithUnjoinedClient();
  const { handshakeResult } = openRawSocket(url, { room: code, view: 'screen', protocol: 5 });
  expect(await handshakeResult).toMatchObject({ refused: 'outdated', message: expect.any(String) });
});
