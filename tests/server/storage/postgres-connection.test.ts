// The PostgreSQL encodings and connection URLs that the server accepts.
import { chownSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { type PostgresServer, startPostgres, runQuery } from '#tests/support/postgres.ts';
import { openPostgres } from '#server/storage/postgres.ts';
import { openLecture, getSlices } from '#tests/support/clients.ts';
import { createDevice } from '#tests/support/device.ts';
import { hasPrograms } from '#tests/support/programs.ts';
import { createTestStorage, startTestServer } from '#tests/support/servers.ts';
import { createCertificate } from '#tests/support/certificate.ts';
import { WAIT_TIMEOUT_MS } from '#tests/support/timeouts.ts';

describe.runIf(hasPrograms('PostgreSQL'))('on PostgreSQL with a self-signed certificate', () => {
  let postgres: PostgresServer;
  let dataDirectory: string;

  const queryRow = async (query: string) => (await runQuery(postgres.url, query)).rows[0];

  async function createDatabase(encoding: string) {
    const name = encoding.toLowerCase();
    await queryRow(`create database ${name} encoding '${encoding}' template template0`);
    const databaseUrl = new URL(name, postgres.url).href;
    return { ...(await createTestStorage(null)), databaseUrl };
  }

  function installCertificate(name: string) {
    const keyPath = join(dataDirectory, `${name}.key`);
    createCertificate(join(dataDirectory, `${name}.crt`), keyPath, 'DNS:localhost');
    const { uid, gid } = statSync(dataDirectory);
    chownSync(keyPath, uid, gid);
  }

  /** Connects to `host` with `queryString` in the URL, and resolves with true if the connection uses TLS. */
  async function isConnectionEncrypted(queryString: string, host = '127.0.0.1') {
    const url = `${postgres.url.replace('127.0.0.1', host)}?${queryString.replace('DIR', dataDirectory)}`;
    const database = await openPostgres(url, 'serve');
    onTestFinished(() => database.close());
    const statement = sql<{ ssl: boolean }>`select ssl from pg_stat_ssl where pid = pg_backend_pid()`;
    return (await statement.execute(database.db)).rows[0]!.ssl;
  }

  beforeAll(async () => {
    postgres = await startPostgres();
    dataDirectory = (await queryRow('show data_directory')).data_directory;
    installCertificate('server');
    installCertificate('other');
    await queryRow('alter system set ssl = on');
    await queryRow('select pg_reload_conf()');
    await vi.waitUntil(async () => (await queryRow('show ssl')).ssl === 'on', WAIT_TIMEOUT_MS);
  }, 60_000);
  afterAll(() => postgres.remove());

  test.each([
    ['sslmode=require', '127.0.0.1'],
    ['sslmode=prefer', '127.0.0.1'],
    ['sslmode=no-verify', '127.0.0.1'],
    ['sslmode=verify-ca&sslrootcert=DIR/server.crt', '127.0.0.1'],
    ['sslmode=verify-full&sslrootcert=DIR/server.crt', 'localhost'],
  ])('%s connects to %s with TLS', async (queryString, host) => {
    expect(await isConnectionEncrypted(queryString, host)).toBe(true);
  });

  test.each([
    ['sslmode=verify-full', /self-signed/],
    ['sslmode=verify-full&sslrootcert=DIR/server.crt', /does not match/],
    ['sslmode=require&sslrootcert=DIR/other.crt', /self-signed|signature/],
    ['sslmode=require&sslmode=verify-full', /self-signed/],
    ['sslrootcert=system', /self-signed/],
  ])('%s rejects a certificate that it cannot verify', async (queryString, expectedError) => {
    await expect(isConnectionEncrypted(queryString)).rejects.toThrow(expectedError);
  });

  test('rejects a LATIN1 database at startup, with an error that names the encoding', async () => {
    const { runSubcommand, databaseUrl } = await createDatabase('LATIN1');
    expect(await runSubcommand(['--port', '0', '--host', '127.0.0.1', '--database-url', databaseUrl])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/its encoding is LATIN1.*expected UTF8/),
    });
  });

  test('a SQL_ASCII database stores any name', async () => {
    const storage = await createDatabase('SQL_ASCII');
    const { joinStudent, openStudentClient } = await openLecture((await startTestServer({ storage })).url);
    const device = createDevice();
    await joinStudent({ name: '李雷 🎓', device });
    expect(getSlices(await openStudentClient(device, (await startTestServer({ storage })).url)).studentInfo?.name).toBe(
      '李雷 🎓',
    );
  });
});
