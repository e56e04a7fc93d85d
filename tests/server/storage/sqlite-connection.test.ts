import { readdirSync, readlinkSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { DATABASE_FILE, openSqlite } from '#server/storage/sqlite.ts';
import { createTestStorage, createTempDirectory } from '#tests/support/servers.ts';

function listOpenFiles(directory: string) {
  return readdirSync('/proc/self/fd').flatMap((descriptor) => {
    try {
      const path = readlinkSync(`/proc/self/fd/${descriptor}`);
      return path.startsWith(directory) ? [path] : [];
    } catch {
      // The descriptor that was used to list the directory is already closed.
      return [];
    }
  });
}

describe.runIf(process.platform === 'linux')('file descriptors', () => {
  test.each([0, 1])(
    'closing after %i writes releases every descriptor, and leaves only the database file',
    async (writeCount) => {
      const directory = createTempDirectory();
      const database = await openSqlite(directory);
      if (writeCount > 0)
        await database.write((db) => db.insertInto('settings').values({ name: 'a', value: 'b' }).execute());
      expect(listOpenFiles(directory)).toContain(join(directory, DATABASE_FILE));
      await database.close();
      expect([listOpenFiles(directory), readdirSync(directory)]).toEqual([[], [DATABASE_FILE]]);
    },
  );

  test('closes a database that is rejected on opening', async () => {
    const directory = createTempDirectory();
    writeFileSync(join(directory, DATABASE_FILE), '');
    await expect(openSqlite(directory, 'manage')).rejects.toThrow('It is empty');
    expect(listOpenFiles(directory)).toEqual([]);
  });
});

test('writes to a database file that is a symbolic link', async () => {
  const [storage, targetPath] = [await createTestStorage(), join(createTempDirectory(), 'elsewhere.db')];
  writeFileSync(targetPath, '');
  symlinkSync(targetPath, join(storage.data, DATABASE_FILE));
  await expect((await storage.openDatabase()).eventStore.checkWritable()).resolves.toBeUndefined();
});

test.each([new Date(0), undefined, true])('rejects the SQL parameter %s', async (value) => {
  const { db } = await (await createTestStorage()).openDatabase();
  await expect(sql`select ${value}`.execute(db)).rejects.toThrow(`SQL parameter 0 has type ${typeof value}`);
});

test('uses SQLite 3.51.3 or later, which fixes WAL-reset corruption', async () => {
  const { db } = await (await createTestStorage()).openDatabase();
  const { rows } = await sql<{ version: string }>`select sqlite_version() as version`.execute(db);
  expect(rows[0]!.version.localeCompare('3.51.3', 'en', { numeric: true })).toBeGreaterThanOrEqual(0);
});

test('sets the pragmas that flush each commit through the drive’s cache', async () => {
  const { db } = await (await createTestStorage()).openDatabase();
  const readPragma = async (name: string) => (await sql.raw(`PRAGMA ${name}`).execute(db)).rows[0];
  expect(await Promise.all(['journal_mode', 'synchronous', 'fullfsync'].map(readPragma))).toEqual([
    { journal_mode: 'wal' },
    { synchronous: 2 },
    { fullfsync: 1 },
  ]);
});
