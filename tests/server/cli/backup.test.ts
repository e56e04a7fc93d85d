import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DATABASE_FILE } from '#server/storage/sqlite.ts';
import { openLectureWithQuestion, readStoredEvents } from '#tests/support/lecture.ts';
import { askQuestion, revealAnswer, getCurrentVoteStatus, submitVote } from '#tests/support/clients.ts';
import { startBuiltServer, createTestStorage, createTempDirectory, startTestServer } from '#tests/support/servers.ts';

test('resumes a lecture from a backup taken during a question', async () => {
  const storage = await createTestStorage();
  const { code, studentClient, stage, hostDevice, device, openHostClient, openStudentClient } =
    await openLectureWithQuestion((await startBuiltServer(storage)).url);
  await submitVote(studentClient, 'update');
  const passwordResult = await storage.runSubcommand(['password']);
  const backupPath = join(createTempDirectory(), "week 1's backup.db");
  expect(await storage.runSubcommand(['backup', backupPath])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('1 room'),
  });
  expect(await storage.runSubcommand(['backup', backupPath])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('already exists'),
  });
  expect(await storage.runSubcommand(['backup', `${backupPath}.missing/rooms.db`])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`the directory ${backupPath}.missing does not exist`),
  });
  expect(await storage.runSubcommand(['restore', backupPath])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('already contains'),
  });
  const expectedEvents = await readStoredEvents(storage, code);
  await revealAnswer(stage);

  const restoredStorage = await createTestStorage();
  expect(await restoredStorage.runSubcommand(['restore', backupPath])).toHaveProperty('status', 0);
  expect(await readStoredEvents(restoredStorage, code)).toEqual(expectedEvents);
  expect(await restoredStorage.runSubcommand(['password'])).toHaveProperty('stdout', passwordResult.stdout);
  const { url } = await startTestServer({ storage: restoredStorage });
  const [newStage, newStudentClient] = [
    await openHostClient('stage', hostDevice, url),
    await openStudentClient(device, url),
  ];
  expect(getCurrentVoteStatus(newStudentClient)).toEqual({ status: 'saved', choice: 'update' });
  expect(await revealAnswer(newStage)).toEqual({ update: 1, keep: 0 });
  await askQuestion(newStage, newStudentClient);
});

test.each(['', 'These are not rooms. '.repeat(100)])(
  'restores nothing from an invalid backup file (%#)',
  async (content) => {
    const storage = await createTestStorage();
    const backupPath = join(createTempDirectory(), 'backup.db');
    writeFileSync(backupPath, content);
    expect(await storage.runSubcommand(['restore', backupPath])).toHaveProperty('status', 1);
    expect(existsSync(join(storage.data, DATABASE_FILE))).toBe(false);
  },
);
