import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type PostgresServer, startPostgres } from '#tests/support/postgres.ts';
import { expectFaultRecovery, openLectureWithQuestion, getStorageError } from '#tests/support/lecture.ts';
import { getSlices, submitVote } from '#tests/support/clients.ts';
import { hasPrograms } from '#tests/support/programs.ts';
import {
  startBuiltServer,
  createTestStorage,
  startTestServer,
  startTestProxy,
  disablePolling,
} from '#tests/support/servers.ts';

describe.runIf(hasPrograms('PostgreSQL'))('on a PostgreSQL server that can be stopped', () => {
  let postgres: PostgresServer;
  beforeAll(async () => void (postgres = await startPostgres()), 60_000);
  afterAll(() => postgres.remove());

  test.each(['fast', 'immediate'] as const)(
    'a restart (%s) shows the instructor a storage error, and the room recovers',
    async (mode) => {
      const { url } = await startBuiltServer(await createTestStorage(postgres.url));
      await expectFaultRecovery(url, /cannot reach its database/, () => postgres.stop(mode), postgres.start);
    },
  );

  test('an unresponsive database shows a storage error before any vote, and the room recovers', async () => {
    const storage = await createTestStorage(postgres.url);
    const proxy = await startTestProxy(storage.databaseUrl!);
    const proxiedUrl = Object.assign(new URL(storage.databaseUrl!), { port: proxy.port }).href;
    const { url } = await startBuiltServer({ data: storage.data, flags: ['--database-url', proxiedUrl] });
    const { stage, studentClient } = await openLectureWithQuestion(url);

    const storageErrors: unknown[] = [];
    stage.store.subscribe(() => storageErrors.push(getStorageError(stage)));
    proxy.freezeConnections();
    await expect.poll(() => storageErrors).toContainEqual(expect.stringContaining('cannot reach'));
    await expect.poll(() => getStorageError(stage), { timeout: 40_000 }).toBeNull();
    await submitVote(studentClient, 'update');
  });

  test('another process is notified of a change without polling, including after a database restart', async () => {
    const storage = await createTestStorage(postgres.url);
    const { eventStore } = await storage.openDatabase();
    const listeningServer = await startTestServer({
      storage,
      eventStore: disablePolling(eventStore),
    });
    const { stage, joinStudent } = await openLectureWithQuestion((await startTestServer({ storage })).url);
    const studentClient = await joinStudent({ serverUrl: listeningServer.url });
    await postgres.stop('fast');
    await postgres.start();

    // A notification that is sent while either process is reconnecting may be lost, so each poll sends a new rename.
    let renameCount = 0;
    const renameAndGetName = async () => {
      await stage.tryDispatch({ type: 'rename', student: 2, name: `Renamed ${++renameCount}` });
      return getSlices(studentClient).studentInfo?.name;
    };
    await expect.poll(renameAndGetName, { interval: 100 }).toMatch(/^Renamed/);
  });

  test('deleting a room erases its students’ names from the table’s data file', async () => {
    const storage = await createTestStorage(postgres.url);
    const { code } = await openLectureWithQuestion((await startBuiltServer(storage)).url, 'Deleted Student');
    const { db } = await storage.openDatabase();
    async function readTableFile() {
      await sql`checkpoint`.execute(db);
      const statement = sql<{ bytes: Buffer }>`select pg_read_binary_file(pg_relation_filepath('commits')) as bytes`;
      return String((await statement.execute(db)).rows[0]!.bytes);
    }
    expect(await readTableFile()).toContain('Deleted Student');
    expect(await storage.runSubcommand(['delete', code, '--yes'])).toHaveProperty('status', 0);
    expect(await readTableFile()).not.toContain('Deleted Student');
  });

  test('commits are synchronous even if the database sets synchronous_commit = off', async () => {
    const storage = await createTestStorage(postgres.url);
    const databaseName = new URL(storage.databaseUrl!).pathname.slice(1);
    await sql`alter database ${sql.id(databaseName)} set synchronous_commit = off`.execute(
      (await storage.openDatabase()).db,
    );
    expect((await sql`show synchronous_commit`.execute((await storage.openDatabase()).db)).rows).toEqual([
      { synchronous_commit: 'on' },
    ]);
  });
});
