import { Socket } from 'node:net';
import { CompiledQuery, Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import type { Database } from './database.ts';
import { createPostgresNotifications } from './postgres-notifications.ts';
import { applyLibpqSslModes } from './postgres-url.ts';
import { migrateDatabase, needsMigration, type AccessMode } from './migrator.ts';
import { PERSONAL_DATA_TABLES, type Tables } from './schema.ts';

const MAX_CONNECTIONS = 10;
const CONNECT_TIMEOUT_MS = 3000;
/**
 * A connection that is inactive for this long is considered dead, as after a failover. The pool closes idle connections
 * sooner.
 */
const SOCKET_TIMEOUT_MS = 15_000;

/**
 * Sets a lock timeout and enables `synchronous_commit`, so that an acknowledged vote is durable even if the server's
 * default is off.
 */
const SESSION_SETUP_QUERY = CompiledQuery.raw(`
  select set_config('lock_timeout', '2s', false),
    case current_setting('synchronous_commit') when 'off' then set_config('synchronous_commit', 'on', false) end`);

export async function openPostgres(url: string, accessMode: AccessMode): Promise<Database> {
  const config: pg.ClientConfig = {
    connectionString: applyLibpqSslModes(url),
    fallback_application_name: 'perceptron-live',
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    stream() {
      const socket = new Socket();
      return socket.setTimeout(SOCKET_TIMEOUT_MS, () =>
        socket.destroy(new Error(`PostgreSQL connection timed out after ${SOCKET_TIMEOUT_MS} ms of inactivity.`)),
      );
    },
  };
  // Connection errors are ignored here: the query that uses the lost connection fails, and its caller handles that.
  const ignoreResult = (): void => undefined;
  const pool = new pg.Pool({ ...config, max: MAX_CONNECTIONS })
    .on('error', ignoreResult)
    .on('connect', (client) => client.on('error', ignoreResult));

  const db = new Kysely<Tables>({
    dialect: new PostgresDialect({
      pool,
      // Kysely would not release the connection to the pool after an error here. A lost connection fails its next query
      // anyway.
      onCreateConnection: (connection) => connection.executeQuery(SESSION_SETUP_QUERY).then(ignoreResult, ignoreResult),
    }),
  });
  try {
    // Subcommands skip the check, so that they can still export from a database with another encoding.
    if (accessMode === 'serve') await assertUnicodeEncoding(db);
    if (await needsMigration(db, accessMode)) await migrateDatabase(db, 'postgres');
  } catch (error) {
    await db.destroy();
    throw error;
  }

  const notifications = createPostgresNotifications(config);
  return {
    db,
    notifications,
    write: (callback) => callback(db),
    async eraseDeletedData() {
      // A subcommand does not migrate, so a table may not exist yet.
      const tables = await db.introspection.getTables();
      const tableNames = PERSONAL_DATA_TABLES.filter((tableName) => tables.some(({ name }) => name === tableName));
      // Uses a dedicated connection without the socket timeout, because VACUUM can take arbitrarily long.
      const client = new pg.Client({ ...config, stream: undefined }).on('error', ignoreResult);
      await client.connect();
      await client.query("set lock_timeout = '2s'");
      await client.query(`vacuum full ${tableNames.join()}`).finally(() => client.end());
    },
    async close() {
      await Promise.all([notifications.close(), db.destroy()]);
    },
  };
}

/**
 * Throws unless the database can store any Unicode text: one name that cannot be encoded would fail its whole batch.
 * SQL_ASCII does no conversion, so it stores UTF-8 intact.
 */
async function assertUnicodeEncoding(db: Kysely<Tables>): Promise<void> {
  const { rows } = await sql<{ server_encoding: string }>`show server_encoding`.execute(db);
  const encoding = rows[0]?.server_encoding ?? 'unknown';
  if (encoding === 'UTF8' || encoding === 'SQL_ASCII') return;
  throw new Error(
    `its encoding is ${encoding}, which cannot store every name: expected UTF8. Create one with "createdb --encoding=UTF8 --locale=C --template=template0", and copy any rooms to it with pg_dump`,
  );
}
