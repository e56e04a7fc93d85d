import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Hono } from 'hono';
import { inject, onTestFinished } from 'vitest';
import { launchServer, runCommand } from './cli-process.ts';
import { createDatabase } from './postgres.ts';
import { startFaultInjectionProxy } from './fault-injection-proxy.ts';
import { openDatabase } from '#server/cli/storage.ts';
import { type ServerOptions, startServer } from '#server/server.ts';
import { createEventStore, type EventStore } from '#server/storage/event-store.ts';

export function createTempDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'perceptron-live-'));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/** Returns the concatenated bytes of the files in `directory`, as Latin-1 text. */
export function readDirectoryContents(directory: string) {
  return readdirSync(directory)
    .map((file) => readFileSync(join(directory, file), 'latin1'))
    .join('');
}

/**
 * Creates empty storage: a new database on the PostgreSQL server at `postgresUrl`, or a SQLite data directory if
 * `postgresUrl` is null.
 */
export async function createTestStorage(postgresUrl: string | null = inject('postgresUrl') ?? null) {
  const dataDirectory = createTempDirectory();
  const databaseUrl = postgresUrl ? await createDatabase(postgresUrl) : undefined;
  const flags = databaseUrl ? ['--database-url', databaseUrl] : [];
  return {
    data: dataDirectory,
    databaseUrl,
    flags,
    /** Opens a separate database connection, which is closed when the test finishes. */
    async openDatabase() {
      const database = await openDatabase({ data: dataDirectory, databaseUrl });
      onTestFinished(() => database.close());
      return { ...database, eventStore: createEventStore(database) };
    },
    runSubcommand: (args: string[], input?: string) => runCommand([...args, '--data', dataDirectory, ...flags], input),
  };
}
export type TestStorage = Awaited<ReturnType<typeof createTestStorage>>;

/** Starts the real server in this process, on a real database, without the static pages. */
export async function startTestServer({
  storage,
  ...options
}: Partial<ServerOptions> & { storage?: TestStorage } = {}) {
  storage ??= await createTestStorage();
  const database = await openDatabase(storage);
  const eventStore = createEventStore(database);
  const errorReports: string[] = [];
  const rejectionCodes: string[] = [];
  const server = await startServer({
    port: 0,
    host: '127.0.0.1',
    database,
    eventStore,
    pages: new Hono(),
    monitor: {
      logInfo: () => undefined,
      logError: (message) => errorReports.push(message),
      countRejection: ({ rejected }) => rejectionCodes.push(rejected),
    },
    ...options,
  });
  let pendingStop: Promise<void> | undefined;
  const stopServer = () => (pendingStop ??= server.stop());
  onTestFinished(stopServer);
  return { ...server, stop: stopServer, storage, eventStore, errorReports, rejectionCodes };
}

/** Returns a wrapper of `eventStore` whose polling detects no commit of another process. */
export function disablePolling(eventStore: EventStore): EventStore {
  return { ...eventStore, getLatestCommitSeqs: async (roomIds) => new Map(roomIds.map((roomId) => [roomId, 0])) };
}

/** Starts the built CLI's server in a child process. */
export async function startBuiltServer(
  { data: dataDirectory, flags }: Pick<TestStorage, 'data' | 'flags'>,
  extraFlags = ['--port', '0'],
) {
  const server = await launchServer(dataDirectory, [...flags, ...extraFlags]);
  onTestFinished(async () => void (await server.kill()));
  return server;
}

export async function startTestProxy(url: string) {
  const proxy = await startFaultInjectionProxy(Number(new URL(url).port));
  onTestFinished(() => proxy.close());
  return proxy;
}

export const fetchHealthStatus = (url: string) => fetch(`${url}/healthz`).then(({ status }) => status);
