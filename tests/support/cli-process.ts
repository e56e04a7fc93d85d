// Runs the built CLI in a child process on the loopback interface, for tests and benchmarks.
import { execFile, spawn, spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { watchChildProcess } from './child-process.ts';

export const CLI_PATH = join(import.meta.dirname, '../../dist/cli.js');
const COMMAND_TIMEOUT_MS = 50_000;

export interface ServerProcess {
  url: string;
  pid: number;
  startupMessage: string;
  /** Returns everything that the process has written to standard error so far. */
  getStderr(): string;
  /** Resolves with the exit code. */
  kill(signal?: NodeJS.Signals): Promise<number | null>;
}

export interface CommandResult {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Runs the CLI with `args`, and `input` as standard input. Resolves when the process exits. */
export function runCommand(args: string[], input = ''): Promise<CommandResult> {
  return new Promise((resolve) => {
    const child = execFile(
      process.execPath,
      [CLI_PATH, ...args],
      { timeout: COMMAND_TIMEOUT_MS },
      (_error, stdout, stderr) => {
        resolve({ status: child.exitCode, stdout, stderr });
      },
    );
    child.stdin?.on('error', () => undefined).end(input);
  });
}

/** Like `runCommand`, but blocks this process, so a server in it cannot respond meanwhile. */
export function runCommandSync(args: string[], options: SpawnSyncOptions = {}): CommandResult {
  return spawnSync(process.execPath, [CLI_PATH, ...args], {
    timeout: COMMAND_TIMEOUT_MS,
    maxBuffer: Infinity,
    ...options,
    encoding: 'utf8',
  });
}

export async function launchServer(
  dataDirectory: string,
  flags: string[] = ['--port', '0'],
  cliPath = CLI_PATH,
): Promise<ServerProcess> {
  const child = spawn(process.execPath, [cliPath, '--host', '127.0.0.1', '--data', dataDirectory, ...flags], {
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
  const exitPromise = watchChildProcess(child, 'SIGKILL');

  const startupMessage = String(await Promise.race([once(child.stdout, 'data'), exitPromise]));
  const url = /Open (\S+)/.exec(startupMessage)?.[1];
  if (!url || !child.pid) throw new Error(`Server process did not start. Standard error: ${stderr}`);

  return {
    url,
    pid: child.pid,
    startupMessage,
    getStderr: () => stderr,
    async kill(signal = 'SIGKILL') {
      child.kill(signal);
      await exitPromise;
      return child.exitCode;
    },
  };
}
