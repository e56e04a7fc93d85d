import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, open, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { build } from 'esbuild';
import type { TargetName } from './child.ts';
import type { FuzzOutcome } from './fuzz-target.ts';

/** Node.js exits with this code when the event loop empties during a top-level `await`. */
const UNSETTLED_AWAIT_EXIT_CODE = 13;

export interface FuzzJob {
  target: TargetName;
  seed: number;
  /** The number of cases to generate from each small-input generator. */
  iterationCount: number;
  /** One case to replay, such as `text/mutated/12`. */
  replayCaseName?: string;
  /** `cpuSeconds` applies to each case. `totalMegabytes` includes memory outside the heap, such as ArrayBuffers. */
  limits: { cpuSeconds: number; heapMegabytes: number; totalMegabytes: number };
}

export type OutcomeCounts = Record<FuzzOutcome, number>;

export interface FuzzHarness {
  /** Rejects at the first failing case, with the command that replays it. */
  runJob(job: FuzzJob, signal?: AbortSignal): Promise<OutcomeCounts>;
  close(): Promise<void>;
}

export async function createHarness(): Promise<FuzzHarness> {
  const tempDirectory = await mkdtemp(join(tmpdir(), 'perceptron-fuzz-'));
  const [bundlePath, logPath] = [join(tempDirectory, 'child.mjs'), join(tempDirectory, 'cases.log')];
  await build({
    entryPoints: [join(import.meta.dirname, 'child.ts')],
    outfile: bundlePath,
    bundle: true,
    platform: 'node',
    format: 'esm',
    banner: { js: `const require = (await import('node:module')).createRequire(import.meta.url);` },
  });

  async function runJob(job: FuzzJob, signal?: AbortSignal): Promise<OutcomeCounts> {
    // Output goes to a file, because a full pipe can lose the last case's name.
    const logFile = await open(logPath, 'w');
    const nodeFlags = [`--max-old-space-size=${job.limits.heapMegabytes}`, '--single-threaded-gc'];
    const child = spawn(process.execPath, [...nodeFlags, bundlePath], {
      // Running out of heap may leave a core file.
      cwd: tempDirectory,
      env: { ...process.env, FUZZ_JOB: JSON.stringify(job) },
      stdio: ['ignore', logFile.fd, 'pipe'],
      signal,
    });
    const [stderrText] = await Promise.all([child.stderr && text(child.stderr), once(child, 'close'), logFile.close()]);
    const lastLine = (await readFile(logPath, 'utf8')).trimEnd().split('\n').at(-1) ?? '';
    if (child.exitCode === 0) return JSON.parse(lastLine) as OutcomeCounts;

    const replayCommand = `FUZZ_SEED=${job.seed} FUZZ_CASE=${lastLine} npx vitest run tests/lib/formats/fuzz`;
    const cause =
      child.exitCode === UNSETTLED_AWAIT_EXIT_CODE
        ? 'The promise from checkInput never settled.'
        : stderrText?.slice(0, 4000);
    throw new Error(`Fuzz case failed. Replay it with ${replayCommand}\n${cause}`);
  }

  return { runJob, close: () => rm(tempDirectory, { recursive: true, force: true }) };
}
