// Opens the database that the flags specify, or exits with a one-line error message.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Database } from '../storage/database.ts';
import { type AccessMode, SchemaVersionError } from '../storage/migrator.ts';
import { DATABASE_FILE, openSqlite } from '../storage/sqlite.ts';
import type { StorageFlags } from './flags.ts';
import { exitWithError, printNotice, getErrorMessage } from './terminal.ts';

/** Returns the absolute data directory, or the PostgreSQL host and database name without the password. */
export function formatStorageLocation({ data, databaseUrl }: StorageFlags): string {
  if (databaseUrl === undefined) return resolve(data);
  const url = /^postgres(ql)?:\/\//.test(databaseUrl) ? URL.parse(databaseUrl) : null;
  if (!url)
    exitWithError(
      '--database-url must look like postgres://user:password@host/database, with symbols in the password percent-encoded.',
    );
  return `PostgreSQL at ${url.searchParams.get('host') ?? url.host}${url.pathname}`;
}

export async function openDatabase(flags: StorageFlags, accessMode: AccessMode = 'serve'): Promise<Database> {
  const location = formatStorageLocation(flags);
  const { databaseUrl } = flags;
  try {
    if (databaseUrl === undefined) return await openSqlite(location, accessMode);
    return await (await import('../storage/postgres.ts')).openPostgres(databaseUrl, accessMode);
  } catch (error) {
    if (error instanceof SchemaVersionError) exitWithError(`Cannot use the database in ${location}. ${error.message}`);
    if (databaseUrl !== undefined) exitWithError(`Cannot use ${location} (${getErrorMessage(error)}).`);
    exitWithError(`Cannot use the data directory ${location} (${getErrorMessage(error)}). Choose another with --data.`);
  }
}

/** Exits if there is no SQLite database, so that a mistyped directory does not appear to be an empty one. */
export function requireDatabaseFile(flags: StorageFlags): string {
  const directory = formatStorageLocation(flags);
  const path = join(directory, DATABASE_FILE);
  if (existsSync(path)) return path;
  exitWithError(
    `There is no database in ${directory}. Set --data to the directory that contains ${DATABASE_FILE}, or start the server once.`,
  );
}

/** Runs `callback` on an existing database. */
export async function runWithDatabase(
  flags: StorageFlags,
  callback: (database: Database) => Promise<void>,
  accessMode: Exclude<AccessMode, 'serve'> = 'manage',
): Promise<void> {
  if (flags.databaseUrl === undefined) requireDatabaseFile(flags);
  const database = await openDatabase(flags, accessMode);
  printNotice(`Using ${formatStorageLocation(flags)}`);
  await callback(database).catch((error: unknown) =>
    exitWithError(`Cannot use the database in ${formatStorageLocation(flags)} (${getErrorMessage(error)}).`),
  );
  await database.close();
}
