// Runs a temporary PostgreSQL server for tests and benchmarks.
import { execFile } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { findPostgresDirectory } from './programs.ts';
import { findFreePort } from './ports.ts';

/** PostgreSQL cannot run as root, so it runs as the user nobody instead. */
const NOBODY_UID = 65_534;

export interface PostgresServer {
  /** The connection URL of the default database. */
  url: string;
  start(): Promise<unknown>;
  /** The mode `immediate` simulates a crash. */
  stop(mode: 'fast' | 'immediate'): Promise<unknown>;
  remove(): Promise<void>;
}

export async function startPostgres(): Promise<PostgresServer> {
  const binDirectory = findPostgresDirectory();
  if (!binDirectory) throw new Error('PostgreSQL is not installed.');
  const directory = mkdtempSync(join(tmpdir(), 'perceptron-live-postgres-'));
  const userOptions = process.getuid?.() === 0 ? { uid: NOBODY_UID, gid: NOBODY_UID } : null;
  if (userOptions) chownSync(directory, NOBODY_UID, NOBODY_UID);

  const runProgram = (program: string, ...args: string[]): Promise<unknown> =>
    promisify(execFile)(join(binDirectory, program), ['-D', join(directory, 'data'), ...args], {
      cwd: directory,
      ...userOptions,
    });
  const port = await findFreePort();
  const serverOptions = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c max_connections=300`;
  const postgres: PostgresServer = {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    start: () => runProgram('pg_ctl', 'start', '--wait', '--log', join(directory, 'log'), '--options', serverOptions),
    stop: (mode) => runProgram('pg_ctl', 'stop', '--wait', '--mode', mode),
    async remove() {
      if (existsSync(join(directory, 'data/postmaster.pid'))) await postgres.stop('immediate');
      rmSync(directory, { recursive: true, force: true });
    },
  };
  await runProgram('initdb', '--username=postgres', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync');
  await postgres.start();
  return postgres;
}

/** Runs `query` on a new connection to `url`. */
export async function runQuery(url: string, query: string) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(query).finally(() => client.end());
}

/** Creates an empty database on the server at `url`, and returns the new database's URL. */
export async function createDatabase(url: string): Promise<string> {
  const databaseName = `test_${crypto.randomUUID().replaceAll('-', '')}`;
  await runQuery(url, `create database ${databaseName}`);
  return new URL(databaseName, url).href;
}
