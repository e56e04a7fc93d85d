// The bytes that a room stores and sends for a small change must not grow with its dataset, plan or roster.
import { expect, test } from 'vitest';
import { buildHostHandshake } from '#lib/client/identity.ts';
import { DEFAULT_OPTIONS, type PointText } from '#lib/perceptron/setup.ts';
import { loadRoom } from '#server/rooms/room-loader.ts';
import { deleteRoom } from '#server/storage/room-catalog.ts';
import { openRawSocket, openLecture, getSlices } from '#tests/support/clients.ts';
import { startTestServer } from '#tests/support/servers.ts';

const POINTS = Array.from({ length: 10_000 }, (_, index): PointText => [
  `${index}.${'3'.repeat(30)}`,
  `1.${'7'.repeat(30)}`,
  index % 2 ? 1 : -1,
]);
const POINTS_JSON_LENGTH = JSON.stringify(POINTS).length;

/**
 * Opens a room with two consoles. `receivedUpdates` holds the JSON of each update that the raw one receives after its
 * snapshot.
 */
async function openObservedRoom() {
  const server = await startTestServer();
  const lecture = await openLecture(server.url);
  const { code, hostDevice } = lecture;
  const observer = openRawSocket(server.url, {
    room: code,
    view: 'console',
    token: buildHostHandshake(hostDevice, code).token,
  });
  await observer.handshakeResult;
  const receivedUpdates: string[] = [];
  observer.socket.on('update', (update) => receivedUpdates.push(JSON.stringify(update)));
  const roomId = (await server.eventStore.findRoomId(code))!;
  return {
    ...server,
    ...lecture,
    roomId,
    receivedUpdates,
    consoleClient: await lecture.openHostClient('console'),
  };
}

test('stores and sends a dataset once, however often its options change', async () => {
  const { stage, joinStudent, receivedUpdates, eventStore, roomId, storage } = await openObservedRoom();
  const studentClient = await joinStudent();
  expect(
    await stage.tryDispatch({ type: 'load-custom-dataset', dataset: { name: 'Long', points: POINTS } }),
  ).toBeNull();
  for (let eta = 2; eta <= 117; eta++) {
    expect(
      await stage.tryDispatch({ type: 'set-options', options: { ...DEFAULT_OPTIONS, eta: String(eta) } }),
    ).toBeNull();
  }
  const expected = { dataset: { name: 'Long', points: POINTS }, options: { ...DEFAULT_OPTIONS, eta: '117' } };
  await expect.poll(() => getSlices(studentClient).setup?.options.eta).toBe('117');
  expect(getSlices(studentClient).setup).toEqual(expected);
  expect(receivedUpdates.join().length).toBeLessThan(1.2 * POINTS_JSON_LENGTH);

  const { room, logSize } = await loadRoom(eventStore, roomId);
  expect(room.run.setup).toEqual(expected);
  expect(logSize).toBeGreaterThan(POINTS_JSON_LENGTH);
  expect(logSize).toBeLessThan(1.2 * POINTS_JSON_LENGTH);
  expect([...room.displayedProgressByKey.keys()].join().length).toBeLessThan(10_000);
  // Reading only the latest commit, as another process does, does not include the points in `logSize`.
  expect((await eventStore.read(roomId, room.seq - 1)).size).toBeLessThan(1000);

  const database = await storage.openDatabase();
  await deleteRoom(database, roomId);
  expect(await database.db.selectFrom('point_sets').select('hash').execute()).toEqual([]);
});

test('fails to load a room whose stored points are modified or missing', async () => {
  const { stage, eventStore, roomId, storage } = await openObservedRoom();
  await stage.tryDispatch({ type: 'load-custom-dataset', dataset: { name: 'Long', points: POINTS.slice(0, 200) } });
  const { db } = await storage.openDatabase();
  await db.updateTable('point_sets').set({ points: '[["1","1",1]]' }).execute();
  await expect(loadRoom(eventStore, roomId)).rejects.toThrow('do not match their hash');
  await db.deleteFrom('point_sets').execute();
  await expect(loadRoom(eventStore, roomId)).rejects.toThrow('are missing');
});

test('sends a stop’s dataset once, however often its notes change', async () => {
  const { stage, consoleClient, receivedUpdates } = await openObservedRoom();
  await stage.tryDispatch({ type: 'load-custom-dataset', dataset: { name: 'Long', points: POINTS } });
  await consoleClient.tryDispatch({ type: 'add-stop' });
  const stopId = getSlices(consoleClient).plan!.stops[0]!.id;
  for (const notes of ['a', 'ab', 'abc'])
    await consoleClient.tryDispatch({ type: 'edit-stop', stop: stopId, change: { notes } });

  expect(getSlices(consoleClient).plan!.stops[0]!.stop).toMatchObject({
    notes: 'abc',
    setup: { dataset: { points: POINTS } },
  });
  await expect.poll(() => receivedUpdates.at(-1)).toContain('"abc"');
  expect(receivedUpdates.slice(-3).join().length).toBeLessThan(2000);
});

test('sends the console only the roster entries that have changed', async () => {
  const { joinStudent, consoleClient, openHostClient, receivedUpdates } = await openObservedRoom();
  await Promise.all(Array.from({ length: 20 }, () => joinStudent({ name: 'Early' })));
  await expect.poll(() => receivedUpdates.join().match(/Early/g)).toHaveLength(20);
  await joinStudent({ name: 'Late' });
  await expect.poll(() => receivedUpdates.join()).toContain('Late');
  expect(receivedUpdates.join().match(/Early/g)).toHaveLength(20);

  // A console that connects between a rename and its reversal must receive the reversal.
  await consoleClient.tryDispatch({ type: 'rename', student: 21, name: 'Renamed' });
  const secondConsole = await openHostClient('console');
  await consoleClient.tryDispatch({ type: 'rename', student: 21, name: 'Late' });
  await expect.poll(() => getSlices(secondConsole).roster!.at(-1)!.name).toBe('Late');
  await expect.poll(() => getSlices(consoleClient).roster).toEqual(getSlices(secondConsole).roster);
});
