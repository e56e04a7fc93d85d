// Tests of behaviour that is specific to SQLite's files.
import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, test } from 'vitest';
import { DATABASE_FILE } from '#server/storage/sqlite.ts';
import { expectFaultRecovery, openLectureWithQuestion } from '#tests/support/lecture.ts';
import { hasPrograms } from '#tests/support/programs.ts';
import { startBuiltServer, createTestStorage, readDirectoryContents } from '#tests/support/servers.ts';

test.runIf(hasPrograms('prlimit'))(
  'notifies the instructor of a full disk, and resumes once space is available',
  async () => {
    const storage = await createTestStorage();
    const server = await startBuiltServer(storage);
    const setFileSizeLimit = (byteLimit: string) =>
      execFileSync('prlimit', ['--pid', String(server.pid), `--fsize=${byteLimit}:`]);
    await expectFaultRecovery(
      server.url,
      /disk is full/,
      () => setFileSizeLimit('0'),
      () => setFileSizeLimit('unlimited'),
    );

    await server.kill();
    const { stdout } = await storage.runSubcommand([
      'export',
      /"room":"(\w+)"/.exec(server.getStderr())![1]!,
      '--by',
      'answer',
    ]);
    expect(stdout).toMatch(/revealed.*Student.*Update/);
  },
);

test('creates files that only their owner can access, and stores no plaintext token', async () => {
  const storage = await createTestStorage();
  const { code, hostDevice, device } = await openLectureWithQuestion((await startBuiltServer(storage)).url);
  for (const file of readdirSync(storage.data))
    expect([file, statSync(join(storage.data, file)).mode & 0o077]).toEqual([file, 0]);
  const contents = readDirectoryContents(storage.data);
  expect(contents).toContain(code);
  expect(contents).not.toContain(hostDevice.storage.get(`token:host:${code}`)!);
  expect(contents).not.toContain(device.storage.get(`token:student:${code}`)!);
});

test('does not modify a database from a newer version', async () => {
  const storage = await createTestStorage();
  await (await startBuiltServer(storage)).kill('SIGTERM');
  const path = join(storage.data, DATABASE_FILE);
  {
    using connection = new DatabaseSync(path);
    connection.exec("pragma journal_mode = delete; insert into kysely_migration values ('999', '2099')");
  }

  const originalContents = readDirectoryContents(storage.data);
  expect(await storage.runSubcommand(['--port', '0'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('newer version'),
  });
  expect(await (await createTestStorage()).runSubcommand(['restore', path])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('newer version'),
  });
  expect(readDirectoryContents(storage.data) === originalContents).toBe(true);
});
