import { expect, test } from 'vitest';
import { openLectureWithQuestion, readStoredEvents } from '#tests/support/lecture.ts';
import {
  openRawSocket,
  openLecture,
  revealAnswer,
  getSlices,
  getCurrentVoteStatus,
  submitVote,
} from '#tests/support/clients.ts';
import { createDevice, generateRandomHex } from '#tests/support/device.ts';
import { startBuiltServer, createTestStorage, startTestServer, disablePolling } from '#tests/support/servers.ts';
import { sendCreateRoomRequest } from '#lib/client/network/create-room-request.ts';

test('two servers that share a database serve the same room', async () => {
  const { url, storage } = await startTestServer();
  const { stage, studentClient, joinStudent, openHostClient, hostDevice } = await openLectureWithQuestion(url);
  const secondServer = await startTestServer({ storage });
  const otherClients = await Promise.all(
    Array.from({ length: 40 }, (_, index) => joinStudent(index % 2 ? { serverUrl: secondServer.url } : {})),
  );
  await Promise.all(
    [studentClient, ...otherClients].map((client) => submitVote(client, client === studentClient ? 'update' : 'keep')),
  );

  const secondStage = await openHostClient('stage', hostDevice, secondServer.url);
  expect(await revealAnswer(secondStage)).toEqual({ update: 1, keep: 40 });
  await expect.poll(() => getCurrentVoteStatus(studentClient)?.status).toBe('correct');
  const stepResults = await Promise.all([stage, secondStage].map((host) => host.tryDispatch({ type: 'step' })));
  const acceptedCount = stepResults.filter((rejection) => rejection === null).length;
  for (const client of [stage, secondStage, ...otherClients])
    await expect.poll(() => getSlices(client).run?.t).toBe(1 + acceptedCount);
});

test('a process with stale state reads new events before it rejects a request', async () => {
  const { url, storage } = await startTestServer();
  const { code, stage, joinStudent, openHostClient } = await openLectureWithQuestion(url);
  const { eventStore } = await storage.openDatabase();
  const staleServer = await startTestServer({
    storage,
    eventStore: { ...disablePolling(eventStore), onRoomChange: () => undefined },
  });
  await openRawSocket(staleServer.url, { room: code, view: 'screen' }).handshakeResult;

  const pairedDevice = createDevice();
  const unpairedConsole = await openHostClient('console', pairedDevice, url);
  await expect.poll(() => getSlices(unpairedConsole).pairing?.code).toBeTruthy();
  await stage.tryDispatch({ type: 'pair', code: getSlices(unpairedConsole).pairing!.code! });
  await openHostClient('stage', pairedDevice, staleServer.url);

  await stage.tryDispatch({ type: 'lock', locked: true });
  await expect(joinStudent({ serverUrl: staleServer.url })).rejects.toThrow('room-locked');
  await stage.tryDispatch({ type: 'lock', locked: false });
  await joinStudent({ serverUrl: staleServer.url });
});

test.each(['query', 'command', 'copy', 'vote'])(
  'a process with stale state authorizes a %s by the roles that another process has just changed',
  async (operation) => {
    const { url, storage } = await startTestServer();
    const { code, stage } = await openLectureWithQuestion(url);
    const [deviceToken, studentToken] = [generateRandomHex(16), generateRandomHex(16)];
    async function connectClient(serverUrl: string, token: string) {
      const client = openRawSocket(serverUrl, { room: code, view: 'screen', token });
      await client.handshakeResult;
      return client;
    }
    const { pairing } = await (await connectClient(url, deviceToken)).sendCommand({ type: 'request-pairing' });
    await stage.tryDispatch({ type: 'pair', code: pairing!.code! });

    const { eventStore } = await storage.openDatabase();
    const staleServer = await startTestServer({
      storage,
      eventStore: { ...disablePolling(eventStore), onRoomChange: () => undefined },
    });
    const [device, student] = await Promise.all([
      connectClient(staleServer.url, deviceToken),
      connectClient(staleServer.url, studentToken),
    ]);
    const { studentInfo } = await student.sendCommand({ type: 'join', name: 'Removed' });
    await stage.tryDispatch({ type: 'revoke', device: 2 });
    await stage.tryDispatch({ type: 'remove', student: studentInfo!.number, includeLater: false });
    const storedEvents = await readStoredEvents(storage, code);

    if (operation === 'vote') {
      const { roundId } = getSlices(stage).question!;
      expect(await student.sendCommand({ type: 'vote', roundId, choice: 'update', count: 1 })).toHaveProperty(
        'rejected',
        'removed',
      );
    } else if (operation === 'copy') {
      const request = { token: generateRandomHex(16), sourceRoom: { code, token: deviceToken } };
      expect(await sendCreateRoomRequest(staleServer.url, request)).toHaveProperty('rejected', 'not-host');
    } else {
      // Reading the revocation closes the connection before any reply is sent.
      const reply =
        operation === 'query'
          ? device.sendQuery({ type: 'records', startIndex: 0 })
          : device.sendCommand({ type: 'lock', locked: true });
      await expect(reply).rejects.toThrow('disconnected');
      expect(device.receivedMessages.at(-1)).toHaveProperty('rejected', 'not-host');
    }
    expect(await readStoredEvents(storage, code)).toEqual(storedEvents);
  },
);

test('processes that start concurrently on an empty database all serve it, with the same password', async () => {
  const storage = await createTestStorage();
  const servers = await Promise.all(Array.from({ length: 5 }, () => startBuiltServer(storage)));
  const passwordResults = await Promise.all([1, 2, 3].map(() => storage.runSubcommand(['password'])));
  expect(new Set(passwordResults.map(({ stdout }) => stdout))).toEqual(new Set([expect.stringMatching(/^\S{20}\n$/)]));

  const { stage, joinStudent } = await openLecture(servers[0]!.url);
  for (const { url } of servers) await joinStudent({ serverUrl: url });
  await expect.poll(() => getSlices(stage).tally?.joinedCount).toBe(5);
});
