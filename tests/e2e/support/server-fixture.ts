// The built server, as a fixture for browser tests. The tests of one worker share a process, and each test uses
// separate rooms.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base } from 'playwright/test';
import { CLASSROOM_HOST } from '#tests/support/chromium.ts';
import { launchServer, type CommandResult, runCommand } from '#tests/support/cli-process.ts';
import { findFreePort } from '#tests/support/ports.ts';
import { getOrCreatePassword } from '#server/auth/password.ts';
import { openSqlite } from '#server/storage/sqlite.ts';

const SEEDED_CLI_PATH = join(import.meta.dirname, '../../support/seeded-cli.ts');

export const buildOrigin = (port: number) => `http://${CLASSROOM_HOST}:${port}`;

/**
 * A test that uses `dataDirectory`, `runCli`, `crash` or `restart` may modify the server, so the next test gets a new
 * one.
 */
export interface TestServer {
  port: number;
  origin: string;
  password: string;
  /** The credential that a browser stores when it remembers `password`. */
  rememberToken: string;
  dataDirectory: string;
  runCli(...args: string[]): Promise<CommandResult>;
  crash(): Promise<unknown>;
  /** `cliPath` selects a different build of the CLI. */
  restart(cliPath?: string): Promise<unknown>;
}

async function startTestServer() {
  const dataDirectory = mkdtempSync(join(tmpdir(), 'perceptron-live-'));
  const port = await findFreePort();
  const startProcess = (cliPath?: string) => launchServer(dataDirectory, ['--port', String(port)], cliPath);
  let serverProcess = await startProcess();
  const database = await openSqlite(dataDirectory);
  const { plaintext, rememberToken } = await getOrCreatePassword(database);
  await database.close();

  let isReusable = true;
  const server: TestServer = {
    port,
    origin: buildOrigin(port),
    password: plaintext!,
    rememberToken,
    get dataDirectory() {
      isReusable = false;
      return dataDirectory;
    },
    runCli: (...args) => runCommand([...args, '--data', server.dataDirectory]),
    crash() {
      isReusable = false;
      return serverProcess.kill();
    },
    async restart(cliPath) {
      isReusable = false;
      serverProcess = await startProcess(cliPath);
    },
  };
  async function disposeServer() {
    await serverProcess.kill();
    rmSync(dataDirectory, { recursive: true });
  }
  return { server, isReusable: () => isReusable, dispose: disposeServer };
}

interface ServerCache {
  current?: Awaited<ReturnType<typeof startTestServer>>;
}

interface ServerFixtures {
  /** Gives each test a new process with a seeded random source. For a test whose result depends on generated questions. */
  isServerSeeded: boolean;
  server: TestServer;
}

export const serverTest = base.extend<ServerFixtures, { serverCache: ServerCache }>({
  isServerSeeded: [false, { option: true }],
  serverCache: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern
    async ({}, provide) => {
      const cache: ServerCache = {};
      await provide(cache);
      await cache.current?.dispose();
    },
    { scope: 'worker' },
  ],

  async server({ serverCache, isServerSeeded }, provide) {
    const { server, isReusable, dispose } = (serverCache.current ??= await startTestServer());
    if (isServerSeeded) {
      await server.crash();
      await server.restart(SEEDED_CLI_PATH);
    }
    await provide(server);
    if (isReusable()) return;
    serverCache.current = undefined;
    await dispose();
  },
});
