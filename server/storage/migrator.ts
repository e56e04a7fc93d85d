// Checks a database's schema version, and applies its pending migrations.
import type { Kysely } from 'kysely';
import { type Migration, Migrator } from 'kysely/migration';
import { type Dialect, MIGRATIONS } from './migrations.ts';
import type { Tables } from './schema.ts';

/** The schema version is incompatible with this build. The database has not been modified. */
export class SchemaVersionError extends Error {}

/**
 * Only "serve" migrates, because a subcommand may have been given the wrong database, or one that an older server is
 * using. "manage" accepts any released schema. "append" needs the current one, because it writes events that an older
 * server could not read.
 */
export type AccessMode = 'serve' | 'manage' | 'append';

const FIRST_RELEASED_MIGRATION = '002-settings-and-times';

/**
 * Returns true if migrations must be applied. Throws `SchemaVersionError` if `accessMode` cannot use the schema. It
 * does not write.
 */
export async function needsMigration(db: Kysely<Tables>, accessMode: AccessMode): Promise<boolean> {
  const tables = await db.introspection.getTables({ withInternalKyselyTables: true });
  const historyQuery = db.$extendTables<{ kysely_migration: { name: string } }>().selectFrom('kysely_migration');
  const appliedMigrations = tables.some(({ name }) => name === 'kysely_migration')
    ? await historyQuery.select('name').execute()
    : [];
  const knownMigrations = Object.keys(MIGRATIONS);
  if (appliedMigrations.some(({ name }) => !knownMigrations.includes(name)))
    throw new SchemaVersionError('It was written by a newer version of Perceptron Live, and has not been modified.');
  if (appliedMigrations.length === knownMigrations.length) return false;
  if (accessMode === 'serve') return true;
  if (accessMode === 'manage' && appliedMigrations.some(({ name }) => name === FIRST_RELEASED_MIGRATION)) return false;
  throw new SchemaVersionError('It is empty, or from an older version. Start the server on it once.');
}

export async function migrateDatabase(db: Kysely<Tables>, dialect: Dialect): Promise<void> {
  const migrations = Object.entries(MIGRATIONS).map(([name, migrate]): [string, Migration] => [
    name,
    { up: (transaction: Kysely<unknown>) => migrate(transaction, dialect) },
  ]);
  const provider = { getMigrations: () => Promise.resolve(Object.fromEntries(migrations)) };
  const { error } = await new Migrator({ db, provider }).migrateToLatest();
  if (error) throw error instanceof Error ? error : new Error('Database migration failed.', { cause: error });
}
