// Backs up and restores a SQLite database. A plain file copy would miss the commits in its write-ahead log.
import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { formatCount } from '#lib/notation/notation.ts';
import { needsMigration } from '../storage/migrator.ts';
import { createPlainKysely, DATABASE_FILE } from '../storage/sqlite.ts';
import type { StorageFlags } from './flags.ts';
import { formatStorageLocation, requireDatabaseFile } from './storage.ts';
import { exitWithError, printNotice, getErrorMessage } from './terminal.ts';

export async function backUpDatabase(backupPath: string, flags: StorageFlags): Promise<void> {
  requireSqlite(flags, 'pg_dump');
  const sourcePath = requireDatabaseFile(flags);
  if (existsSync(backupPath))
    exitWithError(`${backupPath} already exists. Specify the name of a new file, such as rooms-backup.db.`);
  if (!existsSync(dirname(backupPath)))
    exitWithError(`Cannot write ${backupPath}: the directory ${dirname(backupPath)} does not exist.`);
  printNotice(`Saved ${await copyDatabase(sourcePath, resolve(backupPath))} from ${sourcePath} to ${backupPath}.`);
}

export async function restoreDatabase(backupPath: string, flags: StorageFlags): Promise<void> {
  requireSqlite(flags, 'pg_restore');
  const dataDirectory = formatStorageLocation(flags);
  const targetPath = join(dataDirectory, DATABASE_FILE);
  if (!statSync(backupPath, { throwIfNoEntry: false })?.isFile())
    exitWithError(`${backupPath} is not a file. Specify a file that "backup" created.`);
  // SQLite would apply a leftover write-ahead log to the restored file.
  if (existsSync(targetPath) || existsSync(`${targetPath}-wal`)) {
    exitWithError(
      `${dataDirectory} already contains a database. Stop the server and rename that directory, or specify another with --data.`,
    );
  }
  printNotice(`Restored ${await copyDatabase(resolve(backupPath), targetPath, dataDirectory)} to ${dataDirectory}.`);
}

function requireSqlite(flags: StorageFlags, postgresTool: string): void {
  if (flags.databaseUrl !== undefined)
    exitWithError(`This command supports only SQLite. Use ${postgresTool} for PostgreSQL.`);
}

/**
 * Creates `targetPath` atomically, once the copy is complete and verified. Returns the room count as text, such as "3
 * rooms".
 */
async function copyDatabase(sourcePath: string, targetPath: string, directoryToCreate?: string): Promise<string> {
  const temporaryPath = `${targetPath}.${process.pid}.partial`;
  try {
    if (directoryToCreate) mkdirSync(directoryToCreate, { recursive: true, mode: 0o700 });
    writeFileSync(temporaryPath, '', { mode: 0o600 });
    {
      using sourceDatabase = new DatabaseSync(sourcePath, { timeout: 10_000 });
      sourceDatabase.prepare('VACUUM INTO ?').run(temporaryPath);
    }
    const roomCount = await verifyCopy(temporaryPath);
    await syncToDisk(temporaryPath, 'r+');
    renameSync(temporaryPath, targetPath);
    // A rename is durable once its directory is synced. Windows cannot sync a directory, and journals the rename
    // itself.
    if (process.platform !== 'win32') await syncToDisk(dirname(targetPath), 'r');
    return formatCount(roomCount, 'room');
  } catch (error) {
    if (existsSync(temporaryPath)) rmSync(temporaryPath);
    exitWithError(`Cannot copy ${sourcePath} to ${targetPath} (${getErrorMessage(error)}).`);
  }
}

/** Returns the number of rooms in the database at `path`. Throws if it is corrupt or from a newer version. */
async function verifyCopy(path: string): Promise<number> {
  using database = new DatabaseSync(path);
  if (database.prepare('PRAGMA integrity_check').get()?.integrity_check !== 'ok')
    throw new Error('the database is damaged');
  const roomCount = Number(database.prepare('select count(*) as count from rooms').get()?.count);
  await needsMigration(createPlainKysely(database), 'serve');
  return roomCount;
}

/** Node's `fsync` flushes the drive's cache on macOS too. */
async function syncToDisk(path: string, mode: 'r' | 'r+'): Promise<void> {
  await using file = await open(path, mode);
  await file.sync();
}
