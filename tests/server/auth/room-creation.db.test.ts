// Authentication and origin checks for room creation.
import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { REMEMBER_TOKEN_HEADER, PASSWORD_HEADER } from '#lib/protocol/messages.ts';
import { generatePassword, getOrCreatePassword, hashCustomPassword, savePassword } from '#server/auth/password.ts';
import { isLocalRequest } from '#server/auth/request-origin.ts';
import { LIMITS } from '#server/limits.ts';
import { readSetting } from '#server/storage/settings.ts';
import { openRawSocket, createInstructorDevice, openLecture } from '#tests/support/clients.ts';
import { generateRandomHex } from '#tests/support/device.ts';
import { createTestStorage, startTestServer } from '#tests/support/servers.ts';

const REMOTE_HEADERS = { 'X-Forwarded-For': '203.0.113.7' };
const PUBLIC_URL = 'https://class.example.edu';

/** Sends POST /api/rooms with `headers`. Uses node:http because `fetch` cannot set the Host header. */
async function requestRoom(url: string, headers: Record<string, string> = {}) {
  const httpRequest = request(`${url}/api/rooms`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${generateRandomHex(16)}`, ...headers },
  }).end();
  const [response] = await once(httpRequest, 'response');
  return { status: response.statusCode, ...JSON.parse(await text(response)) };
}

const buildPasswordHeaders = (password: string, sourceHeaders = REMOTE_HEADERS) => ({
  ...sourceHeaders,
  [PASSWORD_HEADER]: encodeURIComponent(password),
});

test('a loopback request creates a room without a password, under any loopback host name', async () => {
  const { url } = await startTestServer();
  for (const Host of ['localhost:3000', '127.0.0.1', '[::1]:3000']) {
    expect(await requestRoom(url, { Host, Origin: `http://${Host}` })).toEqual({
      status: 200,
      code: expect.any(String),
    });
  }
});

test('a request that may have come through a proxy or tunnel requires the password', async () => {
  const { url, storage } = await startTestServer();
  const password = (await storage.runSubcommand(['password'])).stdout.trim();
  const proxyHeaderSets: Record<string, string>[] = [
    ...[
      'X-Forwarded-For',
      'X-Forwarded-Host',
      'X-Forwarded-Proto',
      'Forwarded',
      'Via',
      'X-Real-IP',
      'CF-Connecting-IP',
    ].map((name) => ({ [name]: '127.0.0.1' })),
    { Host: 'class.example.edu' },
    { Host: 'localhost.example.edu' },
    { Host: '192.0.2.1:3000', Origin: 'http://192.0.2.1:3000' },
  ];
  for (const proxyHeaders of proxyHeaderSets) {
    expect(await requestRoom(url, proxyHeaders)).toMatchObject({ status: 401, rejected: 'no-password' });
    expect(await requestRoom(url, { ...proxyHeaders, [PASSWORD_HEADER]: password })).toHaveProperty('code');
  }

  const http10Socket = connect(Number(new URL(url).port), '127.0.0.1');
  http10Socket.write(
    `POST /api/rooms HTTP/1.0\r\nHost: 127.0.0.1\r\nAuthorization: Bearer ${generateRandomHex(16)}\r\n\r\n`,
  );
  expect(await text(http10Socket)).toMatch(/^HTTP\/1.1 401/);
});

test('a non-loopback address is not local, regardless of its headers', () => {
  const isLocalAddress = (remoteAddress: string) =>
    isLocalRequest(
      { socket: { remoteAddress }, headers: { host: 'localhost' }, httpVersion: '1.1' } as never,
      undefined,
    );
  expect(['127.0.0.1', '::1', '::ffff:127.0.0.1'].map(isLocalAddress)).toEqual([true, true, true]);
  expect(['192.0.2.1', '::ffff:192.0.2.1', '2001:db8::1', ''].map(isLocalAddress)).toEqual([
    false,
    false,
    false,
    false,
  ]);
});

test('with --public-url, a loopback request requires the password, and joining does not', async () => {
  const { url, storage } = await startTestServer({ publicUrl: PUBLIC_URL });
  expect(await requestRoom(url)).toHaveProperty('rejected', 'no-password');
  await (await openLecture(url, {}, await createInstructorDevice(storage))).joinStudent();
});

test('an operator can set and regenerate the password while the server runs, which invalidates every remember token', async () => {
  const { url, storage } = await startTestServer();
  const generatedPassword = (await storage.runSubcommand(['password'])).stdout.trim();
  const { rememberToken } = await requestRoom(
    url,
    buildPasswordHeaders(generatedPassword.toUpperCase().replaceAll('-', ' ')),
  );
  expect(await requestRoom(url, { ...REMOTE_HEADERS, [REMEMBER_TOKEN_HEADER]: rememberToken })).toHaveProperty('code');

  expect(await storage.runSubcommand(['password', '--set'], 'short\n')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('12 to 200'),
  });
  const customPassword = 'Größe 100% 学生 staple';
  expect(await storage.runSubcommand(['password', '--set'], `${customPassword}\r\n`)).toMatchObject({
    status: 0,
    stdout: '',
  });
  expect(await requestRoom(url, buildPasswordHeaders(customPassword.normalize('NFD')))).toHaveProperty('code');
  expect(await requestRoom(url, buildPasswordHeaders(generatedPassword))).toHaveProperty('rejected', 'bad-password');
  expect(await requestRoom(url, { ...REMOTE_HEADERS, [REMEMBER_TOKEN_HEADER]: rememberToken })).toHaveProperty(
    'rejected',
    'no-password',
  );
  expect(await storage.runSubcommand(['password'])).toMatchObject({ status: 1, stdout: '' });
  expect(
    JSON.stringify(await (await storage.openDatabase()).db.selectFrom('settings').selectAll().execute()),
  ).not.toContain('staple');

  const regeneratedPassword = (await storage.runSubcommand(['password', '--new'])).stdout.trim();
  expect(await requestRoom(url, buildPasswordHeaders(regeneratedPassword))).toHaveProperty('code');
  expect(await requestRoom(url, buildPasswordHeaders(customPassword))).toHaveProperty('rejected', 'bad-password');
});

test('stores a password under the keys that the released version reads', async () => {
  const database = await (await createTestStorage()).openDatabase();
  for (const [password, expectedKeys] of [
    [generatePassword(), ['made', 'pass']],
    [await hashCustomPassword('a custom password'), ['salt', 'hash', 'pass']],
  ] as const) {
    await savePassword(database, password);
    expect(Object.keys(JSON.parse((await readSetting(database.db, 'password'))!))).toEqual(expectedKeys);
    expect(await getOrCreatePassword(database)).toEqual(password);
  }
});

test('wrong passwords are rate-limited by address, without locking out the instructor', async () => {
  const { url, storage } = await startTestServer();
  const responses = await Promise.all(
    Array.from({ length: 50 }, (_, index) => requestRoom(url, buildPasswordHeaders(`guess ${index}%`))),
  );
  expect(responses.filter(({ status }) => status === 401)).toHaveLength(LIMITS.wrongPasswordsPerMin);
  expect(responses.filter(({ status }) => status === 429)).toHaveLength(50 - LIMITS.wrongPasswordsPerMin);
  expect(
    await requestRoom(url, buildPasswordHeaders((await storage.runSubcommand(['password'])).stdout.trim())),
  ).toHaveProperty('code');

  // A custom password may be guessable, so the server does not verify it for a rate-limited address.
  const customPassword = 'a guessable password';
  await storage.runSubcommand(['password', '--set'], customPassword);
  expect(await requestRoom(url, buildPasswordHeaders(customPassword))).toHaveProperty('status', 429);
  expect(
    await requestRoom(url, buildPasswordHeaders(customPassword, { 'X-Forwarded-For': '198.51.100.1, 203.0.113.7' })),
  ).toHaveProperty('status', 429);
  const { rememberToken } = await requestRoom(
    url,
    buildPasswordHeaders(customPassword, { 'X-Forwarded-For': '203.0.113.8' }),
  );
  expect(await requestRoom(url, { ...REMOTE_HEADERS, [REMEMBER_TOKEN_HEADER]: rememberToken })).toHaveProperty('code');
});

test('the Origin must match the request’s Host, which may be any name, or --public-url', async () => {
  const { url, storage } = await startTestServer({ publicUrl: PUBLIC_URL });
  const { code } = await openLecture(url, {}, await createInstructorDevice(storage));
  for (const transport of ['websocket', 'polling']) {
    const connectFromOrigin = (Origin: string, additionalHeaders = {}) =>
      openRawSocket(
        url,
        { room: code, view: 'screen' },
        { extraHeaders: { Origin, ...additionalHeaders }, transports: [transport] },
      ).handshakeResult;
    for (const origin of [url, PUBLIC_URL]) expect(await connectFromOrigin(origin)).toBe('admitted');
    for (const origin of ['http://elsewhere.test', 'null', `${PUBLIC_URL}.elsewhere.test`, 'http://127.0.0.1:1']) {
      expect(await connectFromOrigin(origin)).toBe('connect-error');
    }
  }
  const extraHeaders = { Origin: 'http://hall.test', Host: 'hall.test' };
  expect(await openRawSocket(url, { room: code, view: 'screen' }, { extraHeaders }).handshakeResult).toBe('admitted');
  expect((await fetch(`${url}/socket.io/?EIO=4&transport=polling&j=0`)).status).toBe(403);
  expect(await requestRoom(url, { Origin: 'http://elsewhere.test' })).toHaveProperty('status', 403);
});
