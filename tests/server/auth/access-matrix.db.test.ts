// Tries every route, view, query and command as every role, on a real server.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { REMEMBER_TOKEN_HEADER, SOURCE_TOKEN_HEADER } from '#lib/protocol/messages.ts';
import { isRejection } from '#lib/rejection.ts';
import { QUERIES } from '#lib/room/core/queries.ts';
import { SLICE_NAMES_BY_VIEW, VIEWS } from '#lib/room/core/slices.ts';
import { getOrCreatePassword } from '#server/auth/password.ts';
import { createApp } from '#server/http/routes.ts';
import { createStaticSite } from '#server/http/static-site.ts';
import { askQuestion, openRawSocket, openLecture, getSlices } from '#tests/support/clients.ts';
import { generateRandomHex } from '#tests/support/device.ts';
import { COMMAND_TYPES, createValidCommand } from '#tests/support/commands.ts';
import { readStoredEvents } from '#tests/support/lecture.ts';
import { createTempDirectory, startTestServer } from '#tests/support/servers.ts';

const ROLES = [
  'client without a token',
  'visitor',
  'student',
  'removed student',
  'device awaiting pairing',
  'revoked device',
  'host of another room',
  'room creator',
  'host',
  'paired device',
] as const;
type Role = (typeof ROLES)[number];

const DENIAL_CODES = ['bad-message', 'no-password', 'not-host', 'not-joined', 'removed'] as const;
type Outcome = 'allowed' | (typeof DENIAL_CODES)[number];
type Outcomes = Partial<Record<Role, Outcome>> & { default: Outcome };

const EVERYONE: Outcomes = { default: 'allowed' };
const BROWSERS: Outcomes = { default: 'allowed', 'client without a token': 'bad-message' };
const STUDENTS: Outcomes = { default: 'not-joined', student: 'allowed', 'removed student': 'removed' };
const HOSTS: Outcomes = { default: 'not-host', host: 'allowed', 'paired device': 'allowed' };
const ROOM_CREATORS: Outcomes = {
  default: 'no-password',
  'client without a token': 'bad-message',
  'room creator': 'allowed',
};

const HOST_COMMAND_TYPES = [
  ...['step', 'epoch', 'back', 'reset', 'finish', 'play', 'pause'],
  ...[
    'resample',
    'select-custom-dataset',
    'reseed-scene',
    'select-dataset',
    'load-custom-dataset',
    'set-options',
    'update-scene',
  ],
  ...['ask', 'close', 'reopen', 'reveal', 'cancel', 'score', 'dismiss'],
  ...['load-plan', 'rename-plan', 'add-stop', 'delete-stop', 'restore-stop', 'move-stop', 'edit-stop', 'go-to-stop'],
  ...['rename', 'remove', 'restore', 'adjust', 'undo-adjustment', 'pair', 'revoke'],
  ...['update-settings', 'lock', 'end'],
];

/** The expected outcome of each operation. Allowed operations run in this order, so those that change a role are last. */
const ACCESS_MATRIX: Record<string, Outcomes> = {
  'route ALL /healthz': EVERYONE,
  'route ALL /_next/static/*': EVERYONE,
  'route ALL /*': EVERYONE,
  'route POST /api/rooms': ROOM_CREATORS,
  'copy room': HOSTS,
  'view screen': EVERYONE,
  'view student': BROWSERS,
  'view stage': HOSTS,
  'view console': BROWSERS,
  'query history': EVERYONE,
  'query records': HOSTS,
  'query lecture-key': HOSTS,
  'command vote': STUDENTS,
  'command identify': STUDENTS,
  ...Object.fromEntries(HOST_COMMAND_TYPES.map((type) => [`command ${type}`, HOSTS])),
  'command request-pairing': BROWSERS,
  'command join': BROWSERS,
};

const PRIVATE_DATA_PATTERN = /Private Name|SECRET-ID|Private notes/;

function createSite() {
  const directory = createTempDirectory();
  for (const name of ['404.html', 'build.txt']) writeFileSync(join(directory, name), '');
  return createStaticSite(directory).pages;
}

/** Opens a room that contains private data and an open question, and creates a token for each role. */
async function openRoomWithRoles() {
  const { url, storage } = await startTestServer({ pages: createSite(), limits: { messagesPer5s: 1000 } });
  const { code, stage, hostDevice } = await openLecture(url);
  const otherLecture = await openLecture(url);
  const { rememberToken } = await getOrCreatePassword(await storage.openDatabase());
  const tokensByRole: Record<string, string | undefined> = {
    ...Object.fromEntries([...ROLES, 'classmate'].map((role) => [role, generateRandomHex(16)])),
    'client without a token': undefined,
    'host of another room': otherLecture.hostDevice.storage.get(`token:host:${otherLecture.code}`)!,
    host: hostDevice.storage.get(`token:host:${code}`)!,
  };
  async function connectAs(role: Role | 'classmate', view = 'screen') {
    const client = openRawSocket(url, { room: code, view, token: tokensByRole[role] });
    return { ...client, handshakeResult: await client.handshakeResult };
  }
  const sendAs = async (role: Role | 'classmate', command: object) => (await connectAs(role)).sendCommand(command);

  await stage.tryDispatch({ type: 'update-settings', change: { isForCredit: true } });
  await stage.tryDispatch({ type: 'load-plan', plan: { title: 'Private notes', stops: [] } });
  await sendAs('classmate', { type: 'join', name: 'Private Name', studentId: 'SECRET-ID' });
  for (const role of ['student', 'removed student'] as const) await sendAs(role, { type: 'join', name: role });
  await stage.tryDispatch({ type: 'remove', student: 3, includeLater: false });
  for (const role of ['revoked device', 'paired device', 'device awaiting pairing'] as const) {
    const { pairing } = await sendAs(role, { type: 'request-pairing' });
    if (role !== 'device awaiting pairing') await stage.tryDispatch({ type: 'pair', code: pairing!.code! });
  }
  await stage.tryDispatch({ type: 'revoke', device: 2 });
  await askQuestion(stage);
  const voteCommand = { type: 'vote', roundId: getSlices(stage).question!.roundId, choice: 'update', count: 1 };
  await sendAs('classmate', voteCommand);

  /** Sends a request that appears to come from another machine, and returns the rejection in its response, if any. */
  async function sendHttpRequest(role: Role, method: string, path: string, headers = {}) {
    const response = await fetch(url + path, {
      method,
      headers: {
        'X-Forwarded-For': '203.0.113.7',
        ...(tokensByRole[role] && { Authorization: `Bearer ${tokensByRole[role]}` }),
        ...(role === 'room creator' && { [REMEMBER_TOKEN_HEADER]: rememberToken }),
        ...headers,
      },
    });
    // A wildcard route answers 404, because the site has no files.
    if (response.status !== 200 && !(response.status === 404 && path.endsWith('*'))) return response.json();
    return response.text();
  }

  /** Performs `operation`, a key of `ACCESS_MATRIX`. A query or a command is sent on `client`. */
  async function performOperation(role: Role, operation: string, client: Awaited<ReturnType<typeof connectAs>>) {
    const [kind, name = '', path = ''] = operation.split(' ');
    switch (kind) {
      case 'route':
        return sendHttpRequest(role, name === 'ALL' ? 'GET' : name, path);
      case 'copy':
        return sendHttpRequest('room creator', 'POST', `/api/rooms?like=${code}`, {
          [SOURCE_TOKEN_HEADER]: tokensByRole[role] ?? '',
        });
      case 'view':
        return (await connectAs(role, name)).handshakeResult;
      case 'query':
        return client.sendQuery({ type: name, startIndex: 0 });
      default:
        return client.sendCommand(name === 'vote' ? voteCommand : createValidCommand(name));
    }
  }
  return { storage, code, connectAs, sendAs, performOperation };
}

test('the matrix has a row for every route, view, query and command', () => {
  // Registering the routes calls no dependency.
  const { routes } = createApp({ rooms: {} } as never, createSite());
  const operations = [
    ...routes.map(({ method, path }) => `route ${method} ${path}`),
    'copy room',
    ...VIEWS.map((view) => `view ${view}`),
    ...Object.keys(QUERIES).map((type) => `query ${type}`),
    ...COMMAND_TYPES.map((type) => `command ${type}`),
  ];
  expect(new Set(Object.keys(ACCESS_MATRIX))).toEqual(new Set(operations));
});

test.each(ROLES)('a %s can perform exactly the operations that the matrix allows', async (role) => {
  const { storage, code, connectAs, performOperation } = await openRoomWithRoles();
  const getOutcome = (operation: string) => ACCESS_MATRIX[operation]![role] ?? ACCESS_MATRIX[operation]!.default;
  const allowedOperations = Object.keys(ACCESS_MATRIX).filter((operation) => getOutcome(operation) === 'allowed');
  const deniedOperations = Object.keys(ACCESS_MATRIX).filter((operation) => getOutcome(operation) !== 'allowed');
  const isHost = HOSTS[role] === 'allowed';
  const storedEvents = await readStoredEvents(storage, code);
  const responses: unknown[] = [];

  for (const view of VIEWS.filter((name) => allowedOperations.includes(`view ${name}`))) {
    const client = await connectAs(role, view);
    const expectDenial = async (operation: string) => {
      const response = await performOperation(role, operation, client);
      const rejected = getOutcome(operation);
      // A home page of a protocol version below 6 reads an HTTP rejection's code from `refused`.
      const expected = {
        rejected,
        message: expect.any(String),
        ...(/^(route|copy)/.test(operation) && { refused: rejected }),
      };
      // The rejection of a student's command also carries the sender's own slices.
      if (expected.rejected === 'not-host') expect(response, `${operation} from ${view}`).toEqual(expected);
      else expect(response, `${operation} from ${view}`).toMatchObject(expected);
      responses.push(response);
    };
    await Promise.all(deniedOperations.map(expectDenial));

    const privateSlices = view === 'console' ? ['device'] : ['studentInfo', 'answer'];
    const permittedSlices =
      view === 'console' && !isHost ? ['pairing'] : [...SLICE_NAMES_BY_VIEW[view], ...privateSlices];
    // A throttled update may follow the snapshot, and carries a long slice such as `roster` as `rosterDelta`.
    const receivedSlices = client.receivedMessages.flatMap(Object.keys).map((key) => key.replace(/Delta$/, ''));
    expect(['seq', ...permittedSlices]).toEqual(expect.arrayContaining(receivedSlices));
    expect(PRIVATE_DATA_PATTERN.test(JSON.stringify(client.receivedMessages)), view).toBe(isHost && view === 'console');
    responses.push(client.receivedMessages);
  }
  expect(await readStoredEvents(storage, code)).toEqual(storedEvents);

  const client = await connectAs(role);
  for (const operation of allowedOperations) {
    const response = await performOperation(role, operation, client);
    // A sample command may be rejected for the room's state, but only after it has been authorized.
    if (operation.startsWith('command') && isHost)
      expect(DENIAL_CODES, operation).not.toContain((response as { rejected?: string }).rejected);
    else expect(isRejection(response), operation).toBe(false);
    responses.push(response);
  }
  if (!isHost) expect(JSON.stringify(responses)).not.toMatch(PRIVATE_DATA_PATTERN);
});

test('a reveal sends no private data to any view of any role but a host', async () => {
  const { connectAs, sendAs } = await openRoomWithRoles();
  const clients = await Promise.all(
    ROLES.filter((role) => !HOSTS[role]).flatMap((role) => VIEWS.map((view) => connectAs(role, view))),
  );
  const { question } = (await connectAs('host')).receivedMessages[0] as { question: { id: number } };
  expect(await sendAs('host', { type: 'reveal', question: question.id })).toEqual({});
  // A probe is answered after the updates that precede it.
  await Promise.all(clients.map(({ socket }) => socket.connected && socket.emitWithAck('probe')));
  const messagesJson = JSON.stringify(clients.map(({ receivedMessages }) => receivedMessages));
  expect(messagesJson).toContain('"revealed"');
  expect(messagesJson).not.toMatch(PRIVATE_DATA_PATTERN);
});

test('a host’s records list the students who were not removed', async () => {
  const { connectAs } = await openRoomWithRoles();
  for (const role of ['host', 'paired device'] as const) {
    expect(await (await connectAs(role)).sendQuery({ type: 'records', startIndex: 0 })).toMatchObject({
      result: { metadata: { students: [{ studentId: 'SECRET-ID' }, { name: 'student' }] } },
    });
  }
});

test('a removed student who joins again stays removed', async () => {
  const { sendAs } = await openRoomWithRoles();
  expect(await sendAs('removed student', { type: 'join', name: 'Back again' })).toMatchObject({
    studentInfo: { isRemoved: true },
  });
});
