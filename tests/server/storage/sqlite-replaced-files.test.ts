import { copyFileSync, cpSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { fetchRecords } from '#lib/client/records.ts';
import { RESTART_GRACE_MS, LATE_ALLOWANCE_MS } from '#lib/questions/vote-timer.ts';
import { DATABASE_FILE } from '#server/storage/sqlite.ts';
import { expectFaultRecovery, openLectureWithQuestion, getStorageError } from '#tests/support/lecture.ts';
import { askQuestion, revealAnswer, getSlices, getCurrentVoteStatus, submitVote } from '#tests/support/clients.ts';
import {
  startBuiltServer,
  fetchHealthStatus,
  createTestStorage,
  createTempDirectory,
  startTestServer,
} from '#tests/support/servers.ts';

const REPLACED_MESSAGE_PATTERN = /removed or replaced/;

function replaceWithCopy(path: string) {
  const copyPath = join(createTempDirectory(), 'copy');
  cpSync(path, copyPath, { recursive: true });
  rmSync(path, { recursive: true });
  renameSync(copyPath, path);
}

function overwriteWithBackup(path: string) {
  const backupPath = join(createTempDirectory(), 'backup.db');
  using backupDatabase = new DatabaseSync(backupPath);
  backupDatabase.exec('create table other (value); insert into other values (zeroblob(100000))');
  copyFileSync(backupPath, path);
}

const removePath = (path: string) => rmSync(path, { recursive: true });

test.each([
  ['the directory is removed', '', removePath],
  ['the directory is replaced', '', replaceWithCopy],
  ['the database is removed', DATABASE_FILE, removePath],
  ['the database is replaced', DATABASE_FILE, replaceWithCopy],
  ['the database is overwritten', DATABASE_FILE, overwriteWithBackup],
  ['the WAL is removed', `${DATABASE_FILE}-wal`, removePath],
  ['the WAL is replaced', `${DATABASE_FILE}-wal`, replaceWithCopy],
  ['the WAL is overwritten', `${DATABASE_FILE}-wal`, overwriteWithBackup],
  ['the WAL index is removed', `${DATABASE_FILE}-shm`, removePath],
])('acknowledges no vote after %s', async (_description, fileName, modifyPath) => {
  const storage = await createTestStorage();
  // As after a restart, the tables are in the database file and not only in the WAL.
  await (await storage.openDatabase()).close();
  const { url, errorReports } = await startTestServer({ storage });
  const { studentClient, stage } = await openLectureWithQuestion(url);
  modifyPath(join(storage.data, fileName));

  studentClient.submitVote('update');
  await expect.poll(() => getStorageError(stage)).toMatch(REPLACED_MESSAGE_PATTERN);
  await expect.poll(() => studentClient.store.getState().storageError).toMatch(REPLACED_MESSAGE_PATTERN);
  expect(getCurrentVoteStatus(studentClient)?.status).toBe('sending');
  expect(await fetchHealthStatus(url)).toBe(503);
  expect(errorReports).toContain('The database cannot be used');
});

test('notifies an idle console that the directory was removed, and still serves the report', async () => {
  const { url, storage } = await startTestServer();
  const { studentClient, stage, openHostClient } = await openLectureWithQuestion(url);
  await submitVote(studentClient, 'update');
  await revealAnswer(stage);
  const hostConsole = await openHostClient('console');
  removePath(storage.data);
  await expect.poll(() => getStorageError(hostConsole)).toMatch(REPLACED_MESSAGE_PATTERN);
  expect(await fetchRecords(hostConsole)).toHaveProperty('questions.length', 1);
});

test('serves the report while a timed vote cannot be saved', async () => {
  const { url, storage } = await startTestServer();
  const { studentClient, stage, openScreenClient } = await openLectureWithQuestion(url);
  await revealAnswer(stage);
  await stage.tryDispatch({ type: 'update-settings', change: { timerSeconds: 15 } });
  await askQuestion(stage, studentClient);
  removePath(storage.data);
  studentClient.submitVote('update');
  await expect.poll(() => studentClient.store.getState().storageError).toMatch(REPLACED_MESSAGE_PATTERN);
  // Once less than the grace period remains, each batch tries to extend the vote.
  await expect
    .poll(async () => getSlices(await openScreenClient()).question, { interval: 300 })
    .toSatisfy(({ msLeft }) => msLeft < RESTART_GRACE_MS - LATE_ALLOWANCE_MS);
  expect(await fetchRecords(stage)).toHaveProperty('questions.0.state', 'revealed');
});

test('resumes once a moved directory is moved back', async () => {
  const { url, storage } = await startTestServer();
  const movedPath = join(createTempDirectory(), 'moved');
  await expectFaultRecovery(
    url,
    REPLACED_MESSAGE_PATTERN,
    () => renameSync(storage.data, movedPath),
    () => renameSync(movedPath, storage.data),
  );
});

test('preserves votes from a deleted WAL across a crash', async () => {
  const storage = await createTestStorage();
  const server = await startBuiltServer(storage);
  const { studentClient, stage, openStudentClient, device } = await openLectureWithQuestion(server.url);
  await submitVote(studentClient, 'update');
  removePath(join(storage.data, `${DATABASE_FILE}-wal`));
  await expect.poll(() => getStorageError(stage)).toMatch(REPLACED_MESSAGE_PATTERN);
  await server.kill();

  const { url } = await startTestServer({ storage });
  expect(getCurrentVoteStatus(await openStudentClient(device, url))).toEqual({
    status: 'saved',
    choice: 'update',
  });
});

test('reports no error after an external checkpoint or a changed modification time', async () => {
  const { url, storage, errorReports } = await startTestServer();
  const { studentClient, stage } = await openLectureWithQuestion(url);
  const path = join(storage.data, DATABASE_FILE);
  using otherConnection = new DatabaseSync(path);
  otherConnection.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  await submitVote(studentClient, 'update');
  await revealAnswer(stage);
  utimesSync(path, 0, 0);
  await askQuestion(stage, studentClient);
  expect(errorReports).toEqual([]);
});
