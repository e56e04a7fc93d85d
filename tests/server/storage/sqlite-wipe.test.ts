import { expect, test } from 'vitest';
import { deleteRoom, isWipePending } from '#server/storage/room-catalog.ts';
import { openLectureWithQuestion } from '#tests/support/lecture.ts';
import { openLecture, getSlices } from '#tests/support/clients.ts';
import { startBuiltServer, createTestStorage, startTestServer, readDirectoryContents } from '#tests/support/servers.ts';
import { createManualClock } from '#tests/support/manual-clock.ts';

test('erases a deleted room’s student data from every file while the server runs', async () => {
  const storage = await createTestStorage();
  const { url } = await startBuiltServer(storage);
  const [deletedLecture, retainedLecture] = [await openLecture(url), await openLecture(url)];
  for (let index = 0; index < 60; index++)
    await Promise.all([
      deletedLecture.joinStudent({ name: `Deleted ${index}` }),
      retainedLecture.joinStudent({ name: `Retained ${index}` }),
    ]);
  expect(readDirectoryContents(storage.data)).toContain('Deleted 59');

  expect(await storage.runSubcommand(['delete', deletedLecture.code, '--yes'])).toHaveProperty('status', 0);
  expect(readDirectoryContents(storage.data)).not.toContain('Deleted');
  await retainedLecture.joinStudent();
  expect(getSlices(await retainedLecture.openHostClient('console')).roster).toHaveLength(61);
});

test('wipes an expired room from the files', async () => {
  const storage = await createTestStorage();
  const firstServer = await startBuiltServer(storage);
  await openLectureWithQuestion(firstServer.url, 'Deleted Student');
  await firstServer.kill();
  await (await storage.openDatabase()).write((db) => db.updateTable('commits').set({ saved_at: 0 }).execute());

  const secondServer = await startBuiltServer(storage, ['--port', '0', '--keep-days', '30']);
  await expect.poll(secondServer.getStderr).toContain('A room expired');
  await expect.poll(() => readDirectoryContents(storage.data).includes('Deleted Student')).toBe(false);
});

test('completes a pending wipe after a restart', async () => {
  const storage = await createTestStorage();
  const firstServer = await startBuiltServer(storage);
  await openLectureWithQuestion(firstServer.url, 'Deleted Student');
  await firstServer.kill();
  await deleteRoom(await storage.openDatabase(), 1);
  expect(readDirectoryContents(storage.data)).toContain('Deleted Student');

  await startBuiltServer(storage, ['--port', '0', '--keep-days', '30']);
  await expect.poll(() => readDirectoryContents(storage.data).includes('Deleted Student')).toBe(false);
});

test('completes an interrupted wipe when no retention period is set, and deletes no other room', async () => {
  const { clock, advanceTime } = createManualClock(Date.now());
  const { url, storage, eventStore } = await startTestServer({ clock });
  await openLectureWithQuestion(url, 'Deleted Student');
  await openLectureWithQuestion(url, 'Retained Student');
  const database = await storage.openDatabase();
  await deleteRoom(database, 1);

  advanceTime(3_600_000);
  await expect.poll(() => isWipePending(database)).toBe(false);
  expect(readDirectoryContents(storage.data).includes('Deleted Student')).toBe(false);
  expect(await eventStore.countRooms()).toBe(1);
});
