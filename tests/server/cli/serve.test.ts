import { spawn } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };
import { type CommandResult, runCommandSync } from '#tests/support/cli-process.ts';
import { DATABASE_FILE } from '#server/storage/sqlite.ts';
import { openLecture } from '#tests/support/clients.ts';
import { findFreePort } from '#tests/support/ports.ts';
import { startBuiltServer, createTestStorage, createTempDirectory, startTestProxy } from '#tests/support/servers.ts';

function expectOneLineError({ status, stdout, stderr }: CommandResult, expectedText: string) {
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(expectedText)]);
}

test('prints its version, and help that lists each flag and its environment variable', () => {
  expect(runCommandSync(['--version']).stdout).toBe(`${manifest.version}\n`);
  const { stdout } = runCommandSync(['--help']);
  for (const flagName of ['port', 'host', 'data', 'public-url', 'database-url', 'keep-days', 'metrics-port']) {
    expect(stdout).toContain(`--${flagName}`);
    expect(stdout).toContain(`PERCEPTRON_LIVE_${flagName.toUpperCase().replace('-', '_')}`);
  }
});

test('prints its URL once it is ready, and exits with status 0 despite an unresponsive client', async () => {
  const server = await startBuiltServer({ data: join(createTempDirectory(), 'new', 'directory'), flags: [] });
  expect(server.startupMessage).toContain(`Open ${server.url} `);
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
  const proxy = await startTestProxy(server.url);
  await openLecture(proxy.url);
  proxy.freezeConnections();
  const onExit = vi.fn();
  void server.kill('SIGTERM').then(onExit);
  await expect.poll(() => onExit).toHaveBeenCalledWith(0);
});

test('prints --public-url as the address for students', async () => {
  const server = await startBuiltServer(await createTestStorage(), [
    '--port',
    '0',
    '--public-url',
    'https://class.example.edu/',
  ]);
  expect(server.startupMessage).toContain('Students: https://class.example.edu\n');
});

test('reports an unreachable database in one line, without its password', async () => {
  const result = runCommandSync([
    '--database-url',
    `postgres://rooms:s3cret-word@127.0.0.1:${await findFreePort()}/rooms`,
  ]);
  expectOneLineError(result, 'Cannot use PostgreSQL at 127.0.0.1');
  expect(result.stderr).not.toContain('s3cret');
});

test('stops when the parent "npm start" process is terminated', async () => {
  const port = await findFreePort();
  const flags = ['--port', String(port), '--host', '127.0.0.1', '--data', createTempDirectory()];
  const npmProcess = spawn('npm', ['start', '--ignore-scripts', '--', ...flags], { stdio: 'ignore' });
  const isServerHealthy = () =>
    fetch(`http://127.0.0.1:${port}/healthz`).then(
      ({ ok }) => ok,
      () => false,
    );
  await expect.poll(isServerHealthy).toBe(true);
  npmProcess.kill('SIGTERM');
  await expect.poll(isServerHealthy).toBe(false);
});

test('reports a port that is in use in one line', async () => {
  const { port } = new URL((await startBuiltServer(await createTestStorage())).url);
  const env = {
    ...process.env,
    PERCEPTRON_LIVE_PORT: port,
    PERCEPTRON_LIVE_HOST: '127.0.0.1',
    PERCEPTRON_LIVE_DATA: createTempDirectory(),
  };
  expectOneLineError(runCommandSync([], { env }), `Port ${port} is already in use`);
});

test('reports an unusable data directory in one line', () => {
  const directory = createTempDirectory();
  writeFileSync(join(directory, DATABASE_FILE), 'This is no database. '.repeat(50));
  mkdirSync(join(directory, 'taken', DATABASE_FILE), { recursive: true });
  for (const dataDirectory of [directory, join(directory, 'taken'), join(directory, DATABASE_FILE, 'below')]) {
    expectOneLineError(runCommandSync(['--data', dataDirectory, '--port', '0']), `data directory ${dataDirectory}`);
  }
});

test.each([
  ['--port', 'eighty'],
  ['--port', '70000'],
  ['--keep-days', '0'],
  ['--trust-proxy', 'everyone'],
  ['--database-url', 'mysql://class.example.edu/rooms'],
  ['--public-url', 'class.example.edu'],
  ['--public-url', 'https://example.edu/perceptron'],
])('reports the invalid option %s %s in one line', (flag, value) => {
  expectOneLineError(runCommandSync([flag, value]), flag);
});

test('serves compressed pages with a strict content security policy, and handles malformed requests', async () => {
  const { url } = await startBuiltServer(await createTestStorage());
  const response = await fetch(`${url}/k7m-2qx`, {
    headers: { 'Accept-Encoding': 'gzip', Range: 'bytes=9-1' },
  });
  expect(response.headers.get('content-encoding')).toBe('gzip');
  expect(response.headers.get('content-security-policy')).toMatch(/^default-src 'self'; script-src 'self' 'sha256-/);
  expect(response.headers.get('content-security-policy')).not.toMatch(/unsafe|\*/);
  expect(await response.text()).toContain('name="name"');

  for (const [path, method] of [['/'], ['/nothing'], ['/healthz'], ['/api/rooms', 'POST']]) {
    expect(Object.fromEntries((await fetch(url + path, { method })).headers)).toMatchObject({
      'content-security-policy': expect.stringContaining("frame-ancestors 'none'"),
      'x-content-type-options': 'nosniff',
      'x-frame-options': 'DENY',
      'referrer-policy': 'no-referrer',
      'cross-origin-resource-policy': 'same-origin',
    });
  }

  for (const path of ['/nothing/here', '/%E0%A4%A', '/..%2Fcli.js', '/api/rooms'])
    expect((await fetch(url + path)).status).toBe(404);
  expect((await fetch(`${url}/api/rooms`, { method: 'POST' })).status).toBe(400);
});
