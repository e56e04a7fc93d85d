import { expect, onTestFinished, test, vi } from 'vitest';
import { getBuiltInDataset } from '#lib/perceptron/datasets.ts';
import { fetchRecords } from '#lib/client/records.ts';
import { sendCreateRoomRequest } from '#lib/client/network/create-room-request.ts';
import { MAX_MESSAGE_BYTES } from '#lib/message-limit.ts';
import { systemClock } from '#server/clock.ts';
import { LIMITS } from '#server/limits.ts';
import { openLectureWithQuestion } from '#tests/support/lecture.ts';
import {
  askQuestion,
  openRawSocket,
  getConnectionStatus,
  openLecture,
  revealAnswer,
  getSlices,
  getCurrentVoteStatus,
  submitVote,
} from '#tests/support/clients.ts';
import { createDevice, generateRandomHex } from '#tests/support/device.ts';
import { startTestServer, startTestProxy } from '#tests/support/servers.ts';

async function startServerWithQuestion(options: Parameters<typeof startTestServer>[0] = {}) {
  const server = await startTestServer(options);
  const lecture = await openLectureWithQuestion(server.url);
  const connectRawClient = (handshakeOverrides = {}, socketOptions = {}) =>
    openRawSocket(
      server.url,
      { room: lecture.code, view: 'student', token: generateRandomHex(16), ...handshakeOverrides },
      socketOptions,
    );
  async function expectVotingWorks() {
    await submitVote(lecture.studentClient, 'update');
    expect(await revealAnswer(lecture.stage)).toEqual({ update: 1, keep: 0 });
  }
  return { ...server, ...lecture, connectRawClient, expectVotingWorks };
}

/**
 * Returns a clock whose monotonic time is `timeMs`, so that no rate limit window expires until the test advances it.
 */
function createFrozenClock() {
  const frozenClock = {
    timeMs: 1_000_000,
    clock: { ...systemClock, monotonicNow: () => frozenClock.timeMs },
  };
  return frozenClock;
}

test.each(['websocket', 'polling'])(
  'over %s, a long message is accepted from a host, and rejected as too-large from any other client',
  async (transport) => {
    const { connectRawClient, stage, expectVotingWorks } = await startServerWithQuestion();
    const { socket, handshakeResult, receivedMessages } = connectRawClient({}, { transports: [transport] });
    await handshakeResult;
    socket.emit(
      'command',
      { type: 'join', id: generateRandomHex(8), name: 'Padded', padding: 'x'.repeat(LIMITS.messageSize) },
      () => undefined,
    );
    await expect.poll(() => socket.connected).toBe(false);
    expect(receivedMessages.at(-1)).toHaveProperty('rejected', 'too-large');
    const paddedClient = connectRawClient({ padding: 'x'.repeat(LIMITS.messageSize) });
    await new Promise((resolve) => paddedClient.socket.io.once('close', resolve));
    expect(paddedClient.receivedMessages).toEqual([]);

    await expectVotingWorks();
    expect(getSlices(stage).tally?.joinedCount).toBe(1);
    const points = Array.from({ length: 5000 }, (_, index) => [`${index}`, '1', index % 2 ? 1 : -1] as const);
    expect(await stage.tryDispatch({ type: 'load-custom-dataset', dataset: { name: 'Large', points } })).toBeNull();
  },
);

test.each(
  ['websocket', 'polling'].flatMap((transport) =>
    ['connecting', 'admitted', 'left'].map((state) => ({ transport, state })),
  ),
)(
  'over $transport, an oversized message from a client in state $state closes its connection and is never parsed',
  async ({ transport, state }) => {
    const { connectRawClient, getStatus, stage } = await startServerWithQuestion();
    const padding = 'x'.repeat(LIMITS.messageSize);
    const parseSpy = vi.spyOn(JSON, 'parse');
    onTestFinished(() => parseSpy.mockRestore());

    const { socket, handshakeResult } = connectRawClient(state === 'connecting' ? { padding } : {}, {
      transports: [transport],
    });
    const closePromise = new Promise((resolve) => socket.io.once('close', resolve));
    if (state !== 'connecting') await handshakeResult;
    if (state === 'left') {
      await expect.poll(() => getSlices(stage).tally?.connectedCount).toBe(2);
      // Socket.IO's DISCONNECT packet leaves the namespace, and keeps the Engine.IO connection open.
      socket.io.engine.write('1');
      await expect.poll(() => getSlices(stage).tally?.connectedCount).toBe(1);
    }
    if (state !== 'connecting') socket.emit('command', { padding });

    await closePromise;
    await expect.poll(() => getStatus().connectionCount).toBe(2);
    expect(parseSpy.mock.calls.filter(([json]) => json.includes(padding))).toHaveLength(0);
  },
);

test('rejects a long-polling request of many small packets from an unauthenticated client', async () => {
  const { url } = await startServerWithQuestion();
  const pollingUrl = `${url}/socket.io/?EIO=4&transport=polling`;
  const { sid } = JSON.parse((await (await fetch(pollingUrl)).text()).slice(1));
  const postPackets = (packetCount: number) =>
    fetch(`${pollingUrl}&sid=${sid}`, { method: 'POST', body: Array(packetCount).fill('6').join('\x1e') });
  expect([(await postPackets(10)).status, (await postPackets(50_000)).status]).toEqual([200, 400]);
});

test('disconnects a host that exceeds the maximum message size', async () => {
  const { connectRawClient, hostDevice, code, expectVotingWorks } = await startServerWithQuestion();
  const { socket, handshakeResult } = connectRawClient({
    view: 'stage',
    token: hostDevice.storage.get(`token:host:${code}`),
  });
  await handshakeResult;
  socket.emit('command', 'x'.repeat(MAX_MESSAGE_BYTES));
  await expect.poll(() => socket.connected).toBe(false);
  await expectVotingWorks();
});

test('rejects messages above the rate limit, and disconnects a client that keeps sending', async () => {
  const { connectRawClient, expectVotingWorks } = await startServerWithQuestion({
    clock: createFrozenClock().clock,
  });
  const { socket, handshakeResult, sendQuery, receivedMessages } = connectRawClient();
  await handshakeResult;
  const replies = await Promise.all(
    Array.from({ length: 2 * LIMITS.messagesPer5s }, () => sendQuery({ type: 'history' })),
  );
  expect(replies.filter(({ rejected }) => !rejected).length).toBeLessThanOrEqual(LIMITS.messagesPer5s);
  expect(replies.at(-1)).toHaveProperty('message', expect.stringContaining('Too many actions'));

  for (let index = 0; index < 5000; index++) socket.emit('probe');
  await expectVotingWorks();
  await expect.poll(() => receivedMessages.at(-1)).toHaveProperty('rejected', 'too-many');
});

test('saves a rate-limited student’s last choice once the rate limit window has passed', async () => {
  const frozenClock = createFrozenClock();
  const { studentClient } = await startServerWithQuestion({
    clock: frozenClock.clock,
    limits: { messagesPer5s: 10 },
  });
  for (let tapIndex = 0; tapIndex <= 15; tapIndex++) studentClient.submitVote(tapIndex < 15 ? 'update' : 'keep');
  await expect.poll(() => studentClient.store.getState().storageError).toContain('Too many actions');
  frozenClock.timeMs += 5000;
  await expect.poll(() => getCurrentVoteStatus(studentClient)).toEqual({ status: 'saved', choice: 'keep' });
});

test('disconnects a client that stops reading when its send buffer exceeds the limit, and serves the others', async () => {
  const { url, code, stage, rejectionCodes, getStatus, studentClient, expectVotingWorks } =
    await startServerWithQuestion({
      limits: { backlog: 500_000 },
    });
  await expectVotingWorks();
  const proxy = await startTestProxy(url);
  await openRawSocket(proxy.url, { room: code, view: 'screen' }).handshakeResult;
  proxy.freezeConnections();

  const formatLongDecimal = (index: number) => `${index}.${'1'.repeat(35)}`;
  const points = Array.from(
    { length: 2000 },
    (_, index) => [formatLongDecimal(index), formatLongDecimal(1), index % 2 ? 1 : -1] as const,
  );
  for (let sentCount = 0; sentCount < 300 && rejectionCodes.length === 0; sentCount++) {
    // Points that a client already has are not resent, so two point sets alternate.
    const dataset = { name: `Set ${sentCount}`, points: points.slice(sentCount % 2) };
    expect(await stage.tryDispatch({ type: 'load-custom-dataset', dataset })).toBeNull();
  }
  expect(rejectionCodes).toEqual(['too-large']);
  await expect.poll(() => getStatus().connectionCount).toBe(2);
  await stage.tryDispatch({ type: 'load-custom-dataset', dataset: getBuiltInDataset('XOR') });
  await expect.poll(() => getSlices(studentClient).setup?.dataset.points).toHaveLength(4);
});

test('admits the host and joined students when unjoined clients have reached a room’s connection limit', async () => {
  const { code, connectRawClient, openStudentClient, device, openHostClient } = await startServerWithQuestion({
    limits: { subscribersPerRoom: 5, tabsPerDevice: 3 },
  });
  const handshakeResults = await Promise.all(Array.from({ length: 5 }, () => connectRawClient().handshakeResult));
  expect(handshakeResults.filter((result) => result === 'admitted')).toHaveLength(3);
  expect(handshakeResults).toContainEqual({
    rejected: 'too-many',
    message: expect.stringContaining('5 pages'),
  });

  await openHostClient('console');
  await openStudentClient(device);
  await submitVote(await openStudentClient(device), 'keep');
  const token = device.storage.get(`token:student:${code}`);
  expect(await connectRawClient({ token }).handshakeResult).toHaveProperty(
    'message',
    expect.stringContaining('3 tabs'),
  );
});

test('an address over the wrong-code limit cannot detect idle rooms, but can still join an active room', async () => {
  const { url, connectRawClient, joinStudent, getStatus } = await startServerWithQuestion({
    limits: { wrongCodesPer10Min: 10 },
  });
  const idleLecture = await openLecture(url);
  idleLecture.stage.close();
  await expect.poll(() => getStatus().connectionCount).toBe(2);

  for (let guessIndex = 0; guessIndex < 10; guessIndex++)
    expect(await connectRawClient({ room: 'ZZZZZZ' }).handshakeResult).toHaveProperty('rejected', 'no-room');
  const rateLimitRejection = await connectRawClient({ room: 'ZZZZZZ' }).handshakeResult;
  expect(rateLimitRejection).toHaveProperty('rejected', 'too-many');
  expect(await connectRawClient({ room: idleLecture.code }).handshakeResult).toEqual(rateLimitRejection);

  await submitVote(await joinStudent(), 'keep');
  const otherAddressOptions = { extraHeaders: { 'X-Forwarded-For': '203.0.113.7' } };
  expect(await connectRawClient({ room: 'ZZZZZZ' }, otherAddressOptions).handshakeResult).toHaveProperty(
    'rejected',
    'no-room',
  );
  await idleLecture.openHostClient('stage');
});

test('rate-limits pairing requests by address', async () => {
  const { connectRawClient, openHostClient, expectVotingWorks } = await startServerWithQuestion({
    limits: { pairingsPer10Min: 3 },
  });
  const rawClients = [
    connectRawClient({ view: 'screen', token: undefined }),
    ...[1, 2, 3].map(() => connectRawClient({ view: 'console' })),
  ];
  await Promise.all(
    rawClients.flatMap(({ sendCommand }) => [1, 2, 3].map(() => sendCommand({ type: 'request-pairing' }))),
  );
  const rateLimitedClient = connectRawClient({ view: 'console' });
  void rateLimitedClient.sendCommand({ type: 'request-pairing' }).catch(() => undefined);
  await expect.poll(() => rateLimitedClient.receivedMessages.at(-1)).toHaveProperty('rejected', 'too-many');

  const otherAddressClient = connectRawClient(
    { view: 'console' },
    { extraHeaders: { 'X-Forwarded-For': '203.0.113.7' } },
  );
  expect((await otherAddressClient.sendCommand({ type: 'request-pairing' })).pairing?.code).toHaveLength(6);
  expect(getConnectionStatus(await openHostClient('console'))).toBe('connected');
  await expectVotingWorks();
});

test.each([{ rooms: 3 }, { newRoomsPerMin: 3 }])(
  'with %j, a fourth room is rejected and existing rooms keep working',
  async (limits) => {
    const { url, expectVotingWorks } = await startServerWithQuestion({ limits });
    const requestRoom = () => sendCreateRoomRequest(url, { token: generateRandomHex(16) });
    expect([await requestRoom(), await requestRoom(), await requestRoom()]).toMatchObject([
      { code: expect.any(String) },
      { code: expect.any(String) },
      { rejected: 'too-many' },
    ]);
    await expectVotingWorks();
  },
);

test('a room at the event log size limit finishes its question, rejects new activity, and still serves its records', async () => {
  const { storage, url, stage, studentClient, openStudentClient, hostDevice, openHostClient } =
    await startServerWithQuestion({ limits: { logSize: 4000 } });
  while ((await (await openStudentClient(createDevice())).joinRoom('Filler'))?.rejected !== 'too-large');
  await submitVote(studentClient, 'update');
  expect(await revealAnswer(stage)).toEqual({ update: 1, keep: 0 });
  await expect(askQuestion(stage)).rejects.toThrow('too-large');

  const secondServer = await startTestServer({ storage, limits: { logSize: 4000 } });
  expect(
    await (await openHostClient('stage', hostDevice, secondServer.url)).tryDispatch({ type: 'step' }),
  ).toHaveProperty('message', expect.stringContaining('Start a new room'));
  expect(await fetchRecords(stage)).toHaveProperty('questions.length', 1);
  await openLectureWithQuestion(url);
});
