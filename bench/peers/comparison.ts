// Benchmarks the targets sequentially, with a new server, driver and database for each run.
// docs/reference/performance.md describes the method.
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'esbuild';
import { DatabaseSync } from 'node:sqlite';
import { CLI_PATH } from '../../tests/support/cli-process.ts';
import { findFreePort } from '../../tests/support/ports.ts';
import { createEventStore } from '../../server/storage/event-store.ts';
import { openSqlite } from '../../server/storage/sqlite.ts';
import { runInTempDirectory } from '../measurement.ts';
import { type TargetName, isProduct, type RunMetrics } from './targets.ts';
import { HOST } from './mock-lecture.ts';
import { runRounds } from './rounds.ts';

const [SERVER_CORE, DRIVER_CORE] = ['0', '1'];
const RUN_TIMEOUT_MS = 180_000;
/**
 * A single driver can exceed Colyseus's 15 s seat reservation timeout with 5,000 clients. That is a limit of the
 * driver, not of the server.
 */
const COLYSEUS_TIMEOUT_ENV = { COLYSEUS_SEAT_RESERVATION_TIME: '120' };
const BUILD_DIRECTORY = join(import.meta.dirname, 'node_modules/.built');

/** Returns the number of votes in `dataDirectory`, or null if the target does not store votes. */
async function countStoredVotes(targetName: TargetName, dataDirectory: string): Promise<number | null> {
  if (targetName === 'socketio-stock') {
    const countQuery = new DatabaseSync(join(dataDirectory, 'votes.db')).prepare('select count(*) as votes from votes');
    return (countQuery.get() as { votes: number }).votes;
  }
  if (!isProduct(targetName)) return null;
  const database = await openSqlite(dataDirectory);
  const { events } = await createEventStore(database).read(1, 0);
  await database.close();
  return events.filter(({ type }) => type === 'voted').length;
}

/** Returns each target's median metrics. */
export async function compareTargets(
  targetNames: readonly TargetName[],
  studentCount: number,
): Promise<Map<TargetName, RunMetrics>> {
  await buildTargets(targetNames);
  return runRounds(targetNames, (targetName) =>
    runInTempDirectory((dataDirectory) => runTarget(targetName, studentCount, dataDirectory)),
  );
}

/** Bundles the driver and the peer servers to plain JavaScript, so that no target pays for a TypeScript loader. */
async function buildTargets(targetNames: readonly TargetName[]): Promise<void> {
  execFileSync(process.execPath, ['scripts/ready.mjs', '--peers'], { stdio: 'inherit' });
  const serverEntryNames = targetNames
    .filter((targetName) => !isProduct(targetName))
    .map((targetName) => `servers/${targetName}`);
  await build({
    entryPoints: ['driver', ...serverEntryNames].map((entryName) => join(import.meta.dirname, `${entryName}.ts`)),
    outbase: import.meta.dirname,
    outdir: BUILD_DIRECTORY,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
}

async function runTarget(targetName: TargetName, studentCount: number, dataDirectory: string): Promise<RunMetrics> {
  const port = await findFreePort();
  const spawnOnCore = (core: string, args: (string | number)[]): ChildProcess =>
    spawn('taskset', ['-c', core, process.execPath, ...args.map(String)], {
      env: {
        ...process.env,
        NODE_ENV: 'production',
        PORT: String(port),
        DATA: dataDirectory,
        ...COLYSEUS_TIMEOUT_ENV,
      },
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: RUN_TIMEOUT_MS,
      killSignal: 'SIGKILL',
    });

  const server = spawnOnCore(
    SERVER_CORE,
    isProduct(targetName)
      ? [CLI_PATH, '--host', HOST, '--port', port, '--data', dataDirectory]
      : [join(BUILD_DIRECTORY, `servers/${targetName}.mjs`)],
  );
  const serverOutputPromise = collectOutput(server);
  try {
    await waitUntilListening(port, server);
    const [driverStdout, driverStderr] = await collectOutput(
      spawnOnCore(DRIVER_CORE, [join(BUILD_DIRECTORY, 'driver.mjs'), targetName, studentCount, server.pid ?? 0]),
    );
    server.kill('SIGKILL');
    const [, serverStderr] = await serverOutputPromise;
    const metricsLine = driverStdout.split('\n').find((line) => line.startsWith('{'));
    if (!metricsLine)
      throw new Error(`The driver printed no metrics for ${targetName}.\n${driverStderr}${serverStderr}`);

    const runMetrics = JSON.parse(metricsLine) as RunMetrics;
    if (((await countStoredVotes(targetName, dataDirectory)) ?? runMetrics.votes) !== runMetrics.votes)
      throw new Error(`${targetName} did not store all ${runMetrics.votes} acknowledged votes.`);
    return runMetrics;
  } finally {
    server.kill('SIGKILL');
    await serverOutputPromise;
  }
}

function collectOutput({ stdout, stderr }: ChildProcess): Promise<[string, string]> {
  return Promise.all([stdout ? text(stdout) : '', stderr ? text(stderr) : '']);
}

async function waitUntilListening(port: number, server: ChildProcess): Promise<void> {
  while (server.exitCode === null && server.signalCode === null) {
    await sleep(50);
    const probe = connect(port, HOST);
    const isOpen = await once(probe, 'connect').then(Boolean, () => false);
    probe.destroy();
    if (isOpen) return;
  }
  throw new Error(`The server exited before it listened on port ${port}.`);
}
