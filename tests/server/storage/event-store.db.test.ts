import { expect, test } from 'vitest';
import type { RoomEvent } from '#lib/room/core/events.ts';
import { createOpenedEvent } from '#lib/room/lifecycle/opened-event.ts';
import { deleteRoom } from '#server/storage/room-catalog.ts';
import { createTestStorage } from '#tests/support/servers.ts';

const OPENED_EVENT: RoomEvent = { ...createOpenedEvent('host'), id: 'opening', timestamp: 1 };
const createJoinedEvent = (name: string): RoomEvent => ({
  type: 'joined',
  token: name,
  name,
  id: name,
  timestamp: 1_800_000_000_000,
});

async function createStoreWithRoom() {
  const storage = await createTestStorage();
  const database = await storage.openDatabase();
  await database.eventStore.createRoom('AAAAAA', 'host', OPENED_EVENT);
  return {
    storage,
    database,
    eventStore: database.eventStore,
    roomId: (await database.eventStore.findRoomId('AAAAAA'))!,
  };
}

test('reads back exactly the stored events, starting from any commit', async () => {
  const { eventStore, roomId } = await createStoreWithRoom();
  const specialCharacterEvents = [
    "'); drop table rooms; --",
    'nul\u0000byte',
    'lone \ud83d half',
    '学生 🙂 \\ $1 ?',
  ].map(createJoinedEvent);
  const size = await eventStore.append(roomId, 1, specialCharacterEvents);
  expect(await eventStore.read(roomId, 1)).toEqual({ events: specialCharacterEvents, size });
  expect((await eventStore.read(roomId, 0)).events).toEqual([OPENED_EVENT, ...specialCharacterEvents]);
  expect((await eventStore.read(roomId, 5)).events).toEqual([]);
  expect(await eventStore.getLatestCommitSeqs([roomId, roomId + 1])).toEqual(new Map([[roomId, 2]]));
});

test('stores exactly one of several concurrent appends at the same sequence number', async () => {
  const { storage, eventStore, roomId } = await createStoreWithRoom();
  const writers = await Promise.all(Array.from({ length: 5 }, () => storage.openDatabase()));
  const sizes = await Promise.all(
    writers.map((writer, index) => writer.eventStore.append(roomId, 1, [createJoinedEvent(`${index}`)])),
  );
  expect(sizes.filter((size) => size !== null)).toHaveLength(1);
  expect((await eventStore.read(roomId, 1)).events).toEqual([createJoinedEvent(`${sizes.findIndex(Boolean)}`)]);
});

test('rejects a room code that is in use, and returns a creator’s existing room', async () => {
  const { eventStore } = await createStoreWithRoom();
  expect(await eventStore.createRoom('AAAAAA', 'other', OPENED_EVENT)).toBeNull();
  expect(await eventStore.createRoom('BBBBBB', 'host', OPENED_EVENT)).toBe('AAAAAA');
  expect(await eventStore.countRooms()).toBe(1);
});

test('a deleted room accepts no more events, and its id is not reused', async () => {
  const { database, eventStore, roomId } = await createStoreWithRoom();
  await deleteRoom(database, roomId);
  await eventStore.createRoom('AAAAAA', 'another host', OPENED_EVENT);
  expect(await eventStore.append(roomId, 1, [createJoinedEvent('late')])).toBeNull();
  expect(await eventStore.findRoomId('AAAAAA')).not.toBe(roomId);
  expect(await database.db.selectFrom('commits').select('seq').execute()).toEqual([{ seq: 1 }]);
});
