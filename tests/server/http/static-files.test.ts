import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { systemClock } from '#server/clock.ts';
import { createStaticSite } from '#server/http/static-site.ts';
import { createTempDirectory, startTestServer } from '#tests/support/servers.ts';

const SCRIPT_PATH = '/_next/static/app.js';
const FILE_PATHS = [
  ...['/build.txt', '/404.html', '/index.html', '/learn.html', '/room.html', '/room/stage.html', '/.hidden'],
  ...[SCRIPT_PATH, `${SCRIPT_PATH}.gz`, `${SCRIPT_PATH}.br`],
];

/** Serves a site in which the content of each file is its own path. */
async function serveSite(options: Parameters<typeof startTestServer>[0] = {}) {
  const directory = createTempDirectory();
  for (const path of FILE_PATHS) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), path);
  }
  const server = await startTestServer({ ...createStaticSite(directory), ...options });
  /** Unlike `fetch`, it neither normalizes `path` nor decodes the body. */
  async function sendRequest(path: string, headers = {}, method = 'GET') {
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      get(server.url, { path, headers, method, agent: false }, resolve).on('error', reject),
    );
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  return { ...server, directory, sendRequest };
}

test('resolves a path to its page, and a room code to the room pages', async () => {
  const { sendRequest } = await serveSite();
  for (const [path, status, body] of [
    ['/', 200, '/index.html'],
    ['/learn?part=2', 200, '/learn.html'],
    ['/learn/', 200, '/learn.html'],
    ['/K7M2QX', 200, '/room.html'],
    [encodeURI('/Ｋ７Ｍ２ＱＸ'), 200, '/room.html'],
    ['/k7m%202qx/', 200, '/room.html'],
    ['/k7m-2qx/STAGE?x=1', 200, '/room/stage.html'],
    ['/K7M2QX/other', 404, '/404.html'],
    ['/_next/static/missing.js', 404, '/404.html'],
    ['/.hidden', 404, '/404.html'],
    ['/%E0%A4%A', 404, '/404.html'],
    ['/%00', 404, '/404.html'],
  ] as const)
    expect(await sendRequest(path), path).toMatchObject({ status, body });
});

test('sends the smallest precompressed variant that the client accepts', async () => {
  const { sendRequest } = await serveSite();
  for (const [acceptEncoding, encoding, suffix] of [
    ['gzip, deflate, br, zstd', 'br', '.br'],
    ['gzip;q=0.8, br;q=1.0', 'br', '.br'],
    ['gzip, br;q=0', 'gzip', '.gz'],
    ['gzip, deflate', 'gzip', '.gz'],
    ['identity', undefined, ''],
  ] as const) {
    const { headers, body } = await sendRequest(SCRIPT_PATH, { 'Accept-Encoding': acceptEncoding });
    expect([headers['content-encoding'], body]).toEqual([encoding, SCRIPT_PATH + suffix]);
    expect(headers).toMatchObject({
      vary: 'Accept-Encoding',
      'content-type': expect.stringMatching(/^text\/javascript/),
      'cache-control': 'public, max-age=31536000, immutable',
      'x-content-type-options': 'nosniff',
    });
  }
});

test('revalidates a page by an ETag that is the same on every process', async () => {
  const [firstServer, secondServer] = [await serveSite(), await serveSite()];
  const { headers } = await firstServer.sendRequest('/');
  expect(headers['cache-control']).toBe('no-cache');
  for (const ifNoneMatch of [headers.etag, `"other", W/${headers.etag}`])
    expect(await secondServer.sendRequest('/', { 'If-None-Match': ifNoneMatch })).toMatchObject({
      status: 304,
      body: '',
    });
  expect(await secondServer.sendRequest('/learn', { 'If-None-Match': headers.etag })).toHaveProperty('status', 200);
});

test('responds to HEAD with the file length, and to a Range request with the whole file', async () => {
  const { sendRequest } = await serveSite();
  expect(await sendRequest(SCRIPT_PATH, {}, 'HEAD')).toMatchObject({
    status: 200,
    headers: { 'content-length': String(SCRIPT_PATH.length) },
    body: '',
  });
  expect(await sendRequest(SCRIPT_PATH, { Range: 'bytes=9-1' })).toMatchObject({
    status: 200,
    body: SCRIPT_PATH,
  });
});

test('fails only the request for an unreadable file, and serves the file once it is readable', async () => {
  const { sendRequest, directory, errorReports } = await serveSite();
  const path = join(directory, SCRIPT_PATH);
  rmSync(path);
  expect(await sendRequest(SCRIPT_PATH)).toHaveProperty('status', 404);
  mkdirSync(path);
  const { status, headers } = await sendRequest(SCRIPT_PATH);
  expect([status, headers['cache-control'], errorReports]).toEqual([500, 'no-store', ['A request failed']]);
  expect(await sendRequest('/')).toHaveProperty('status', 200);

  rmSync(path, { recursive: true });
  writeFileSync(path, 'restored');
  expect(await sendRequest(SCRIPT_PATH)).toMatchObject({ status: 200, body: 'restored' });
});

test('serves four files per event loop iteration, and does not queue a health check behind them', async () => {
  const pendingTasks: (() => void)[] = [];
  const scheduleTask: typeof systemClock.scheduleTask = (delayMs, task) =>
    delayMs === 0 ? (pendingTasks.push(task), () => undefined) : systemClock.scheduleTask(delayMs, task);
  const { sendRequest } = await serveSite({ clock: { ...systemClock, scheduleTask } });
  let servedCount = 0;
  const requests = Array.from({ length: 6 }, () => sendRequest(SCRIPT_PATH).then(() => servedCount++));
  await expect.poll(() => servedCount).toBe(4);
  expect(await sendRequest('/healthz')).toHaveProperty('status', 200);
  expect(servedCount).toBe(4);
  pendingTasks.shift()!();
  await Promise.all(requests);
});

test('responds to a health check that has no Host header', async () => {
  const { url } = await serveSite();
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  socket.write('OPTIONS /healthz HTTP/1.0\r\n\r\n');
  expect(await text(socket)).toMatch(/^HTTP\/1.1 200 [^]*ok\n$/);
});
