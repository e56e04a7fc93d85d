import { accessSync, constants, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { Kysely, type SqliteDialect } from 'kysely';
import type { Database } from './database.ts';
import { migrateDatabase, needsMigration, type AccessMode } from './migrator.ts';
import type { Tables } from './schema.ts';
import { getSqliteErrorCode, createSqliteDialect } from './sqlite-adapter.ts';
import { SqliteFileGuard } from './sqlite-file-guard.ts';

export const DATABASE_FILE = 'perceptron-live.db';

/** On macOS `fsync` leaves data in the drive's cache, and only `fullfsync` survives a power cut. Other systems ignore it. */
const DURABILITY_PRAGMAS = 'PRAGMA synchronous = FULL; PRAGMA fullfsync = ON';

/** Timeouts for a lock that another program holds: the first for commits, the second for startup and maintenance. */
const LOCK_TIMEOUT_MS = 500;
const MAINTENANCE_LOCK_TIMEOUT_MS = 10_000;
const LOCK_POLL_INTERVAL_MS = 2;

export async function openSqlite(directory: string, accessMode: AccessMode = 'serve'): Promise<Database> {
  // The database contains students' names, so a new directory and a new file are accessible only to their owner.
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  accessSync(directory, constants.W_OK);
  const path = join(directory, DATABASE_FILE);
  if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });

  using setupResources = new DisposableStack();
  const connection = setupResources.use(new DatabaseSync(path, { timeout: MAINTENANCE_LOCK_TIMEOUT_MS }));
  await prepareDatabase(connection, accessMode);
  const guard = setupResources.use(new SqliteFileGuard(connection, path));
  const resources = setupResources.move();
  // node:sqlite is synchronous, so a long busy timeout would block the event loop.
  connection.exec(`PRAGMA busy_timeout = ${LOCK_POLL_INTERVAL_MS}`);

  const db = new Kysely<Tables>({ dialect: createGuardedDialect(connection, guard) });
  return {
    db,
    write: (callback) => db.transaction().execute(callback),
    checkFiles() {
      guard.recoverDeletedWal();
      guard.assertFilesNotReplaced();
    },
    eraseDeletedData: () =>
      db.connection().execute(() => vacuumDatabase(connection).finally(() => guard.recordOwnWrite())),
    async close() {
      await db.destroy();
      // Kysely closes only a connection that it has used.
      resources.dispose();
    },
  };
}

async function prepareDatabase(connection: DatabaseSync, accessMode: AccessMode): Promise<void> {
  const db = createPlainKysely(connection);
  const hasPendingMigrations = await needsMigration(db, accessMode);
  connection.exec(`${DURABILITY_PRAGMAS}; PRAGMA foreign_keys = ON`);
  await executeWithBusyRetry(connection, 'PRAGMA journal_mode = WAL', MAINTENANCE_LOCK_TIMEOUT_MS);
  if (!hasPendingMigrations) return;
  // Kysely takes no lock and no transaction for SQLite's migrations.
  await executeWithBusyRetry(connection, 'BEGIN IMMEDIATE', MAINTENANCE_LOCK_TIMEOUT_MS);
  await migrateDatabase(db, 'sqlite');
  connection.exec('COMMIT');
}

/** Creates a Kysely instance for reading and migrating the schema. The caller still owns `connection`. */
export function createPlainKysely(connection: DatabaseSync): Kysely<Tables> {
  return new Kysely<Tables>({ dialect: createSqliteDialect(connection) });
}

/**
 * Erases deleted data with VACUUM. `secure_delete` is not sufficient: a row that moved between pages can leave a copy
 * behind.
 */
async function vacuumDatabase(connection: DatabaseSync): Promise<void> {
  await executeWithBusyRetry(connection, 'VACUUM', MAINTENANCE_LOCK_TIMEOUT_MS);
  const deadline = performance.now() + MAINTENANCE_LOCK_TIMEOUT_MS;
  while (performance.now() < deadline) {
    if (connection.prepare('PRAGMA wal_checkpoint(TRUNCATE)').get()?.busy === 0) return;
    await sleep(LOCK_POLL_INTERVAL_MS);
  }
  throw new Error('another program is reading the database');
}

async function executeWithBusyRetry(connection: DatabaseSync, statement: string, timeoutMs: number): Promise<void> {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    try {
      connection.exec(statement);
      return;
    } catch (error) {
      if (getSqliteErrorCode(error) !== 'SQLITE_BUSY' || performance.now() >= deadline) throw error;
    }
    await sleep(LOCK_POLL_INTERVAL_MS);
  }
}

/**
 * Returns a dialect that takes the write lock as a transaction begins, without blocking the event loop, and commits
 * only to files that `guard` accepts. Reads are not guarded, so a report can still be downloaded from deleted files.
 */
function createGuardedDialect(connection: DatabaseSync, guard: SqliteFileGuard): SqliteDialect {
  const dialect = createSqliteDialect(connection);
  const driver = dialect.createDriver();
  let hasLockFailed = false;
  driver.beginTransaction = async () => {
    // Writers queue for one connection, so if the lock stays held, only the first waits for the timeout.
    const timeoutMs = hasLockFailed ? 0 : LOCK_TIMEOUT_MS;
    hasLockFailed = true;
    await executeWithBusyRetry(connection, 'BEGIN IMMEDIATE', timeoutMs);
    hasLockFailed = false;
    try {
      guard.assertNotOverwritten();
    } catch (error) {
      // Kysely rolls back only a transaction whose start succeeded.
      connection.exec('ROLLBACK');
      throw error;
    }
  };
  driver.commitTransaction = () => {
    guard.assertFilesNotReplaced();
    try {
      connection.exec('COMMIT');
    } finally {
      guard.recordOwnWrite();
    }
    return Promise.resolve();
  };
  driver.rollbackTransaction = () => {
    // After a disk-full error, SQLite has already rolled the transaction back.
    if (connection.isTransaction) connection.exec('ROLLBACK');
    return Promise.resolve();
  };
  dialect.createDriver = () => driver;
  return dialect;
}
