import { expect, onTestFinished, test } from 'vitest';
import { createSocketTransportFactory } from '#lib/client/network/socket-transport.ts';
import { startNewProfile } from '#lib/client/profiles.ts';
import { connectStudent } from '#lib/client/student-client.ts';
import { openStudentSession } from '#lib/client/student-session.ts';
import type { TransportFactory, TransportListener } from '#lib/client/transport.ts';
import type { Handshake, Reply } from '#lib/protocol/messages.ts';
import { buildStudentInfoSlice } from '#lib/room/core/private-slices.ts';
import { openLecture } from '#tests/support/clients.ts';
import { createDevice } from '#tests/support/device.ts';
import { createTestRoom } from '#tests/support/room.ts';
import { startTestServer } from '#tests/support/servers.ts';

const ROOM_CODE = 'ABCDEF';
const studentInfo = buildStudentInfoSlice(createTestRoom().room, 'first');

function openMockSession() {
  const transports: { handshake: Handshake; listener: TransportListener; isClosed: boolean }[] = [];
  const replyCallbacks: ((reply: Reply | null) => void)[] = [];
  const createTransport: TransportFactory = (handshake, listener) => {
    const transport = { handshake, listener, isClosed: false };
    transports.push(transport);
    return {
      sendRequest: (_event, _message, onReply) => replyCallbacks.push(onReply),
      checkLiveness() {},
      close() {
        transport.isClosed = true;
      },
    };
  };
  const device = createDevice();
  const session = openStudentSession(device, ROOM_CODE, () => connectStudent(createTransport, device, ROOM_CODE));
  return { session, device, transports, replyCallbacks, ...transports[0]! };
}

test('holds every update and the join reply for a subscriber that arrives later', async () => {
  const { session, transports, replyCallbacks, listener } = openMockSession();
  const joinPromise = session.joinRoom('first');
  expect(replyCallbacks).toHaveLength(0);
  listener.onSnapshot({ seq: 1, ended: false, studentInfo: null });
  replyCallbacks[0]!({ studentInfo });
  listener.onUpdate({ seq: 3, ended: true });
  await joinPromise;

  const { slices, joinAttempt } = session.store.getState();
  expect(slices).toEqual({ seq: 3, ended: true, studentInfo });
  expect(joinAttempt).toEqual({ isPending: false, rejection: null, hadIdField: false });
  expect(transports).toHaveLength(1);
});

test('sends a join that is submitted before the connection opens in the handshake, and only once', async () => {
  const { url } = await startTestServer();
  const { code } = await openLecture(url);
  const device = createDevice();
  const sentMessages: unknown[] = [];
  const createTransport: TransportFactory = (handshake, listener) => ({
    ...createSocketTransportFactory(url)(handshake, listener),
    sendRequest: (_event, message) => sentMessages.push(message),
  });
  const client = connectStudent(createTransport, device, code);
  onTestFinished(() => client.close());

  expect(await client.joinRoom('Ada')).toBeNull();
  expect(client.store.getState().slices?.studentInfo?.name).toBe('Ada');
  expect(sentMessages).toEqual([]);
});

test('reports a rejected join, and omits it from later handshakes', async () => {
  const { session, handshake, replyCallbacks, listener } = openMockSession();
  const joinPromise = session.joinRoom('first');
  expect(handshake.join).toMatchObject({ name: 'first' });
  listener.onSnapshot({ seq: 1, studentInfo: null });
  replyCallbacks[0]!({ rejected: 'room-locked', message: 'Locked.', studentInfo: null });
  await joinPromise;
  expect(session.store.getState().joinAttempt?.rejection?.rejected).toBe('room-locked');
  expect(handshake.join).toBeUndefined();
});

test('resends a join after a disconnect loses its reply', async () => {
  const { session, replyCallbacks, listener } = openMockSession();
  listener.onSnapshot({ seq: 1, studentInfo: null });
  const joinPromise = session.joinRoom('first');
  listener.onDisconnect();
  replyCallbacks[0]!(null);
  listener.onSnapshot({ seq: 1, studentInfo: null });
  replyCallbacks[1]!({ studentInfo });
  await joinPromise;
  expect(replyCallbacks).toHaveLength(2);
  expect(session.store.getState().slices?.studentInfo).toEqual(studentInfo);
});

test('clears the storage error of a join that then succeeds in a handshake', async () => {
  const { session, replyCallbacks, listener } = openMockSession();
  listener.onSnapshot({ seq: 1, studentInfo: null });
  const joinPromise = session.joinRoom('first');
  replyCallbacks[0]!({ rejected: 'unavailable', message: 'No database.' });
  expect(session.store.getState().storageError).toBe('No database.');
  listener.onDisconnect();
  listener.onSnapshot({ seq: 2, studentInfo });
  await joinPromise;
  expect(session.store.getState().storageError).toBeNull();
});

test('replaces the client and its state only when the selected profile changes', () => {
  const { session, device, transports, listener } = openMockSession();
  listener.onSnapshot({ seq: 1, studentInfo });
  session.syncProfile();
  expect(transports).toHaveLength(1);

  // Another tab selects a new profile.
  startNewProfile(device, ROOM_CODE, 0);
  session.syncProfile();
  listener.onDisconnect();
  expect(transports.map(({ isClosed }) => isClosed)).toEqual([true, false]);
  expect(session.store.getState()).toMatchObject({
    connectionStatus: 'connecting',
    slices: null,
    canUndoNewProfile: true,
    profileChangeCount: 1,
  });

  session.undoNewProfile();
  expect(transports[2]!.handshake.token).toBe(transports[0]!.handshake.token);
});
