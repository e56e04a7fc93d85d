// Test clients: the real client stores, connected over real sockets.
import { isDeepStrictEqual } from 'node:util';
import { io } from 'socket.io-client';
import { expect, onTestFinished } from 'vitest';
import { computeRunningScore, getVoteStatus } from '#lib/client/vote-state.ts';
import { connectToRoom, type Connection } from '#lib/client/connection.ts';
import type { Device } from '#lib/client/device.ts';
import { connectHost, type HostClient } from '#lib/client/host-client.ts';
import { ASK_COMMAND } from '#lib/client/host-commands.ts';
import { type StartRoomOptions, startRoom } from '#lib/client/identity.ts';
import { sendCreateRoomRequest } from '#lib/client/network/create-room-request.ts';
import { createSocketTransportFactory } from '#lib/client/network/socket-transport.ts';
import { connectStudent, type StudentClient } from '#lib/client/student-client.ts';
import { PROTOCOL_VERSION, type Reply } from '#lib/protocol/messages.ts';
import type { Choice } from '#lib/questions/question-type.ts';
import { isRejection } from '#lib/rejection.ts';
import { decodeWireUpdate } from '#lib/protocol/wire.ts';
import { createDevice, generateRandomHex } from './device.ts';
import { getOrCreatePassword } from '#server/auth/password.ts';
import { WAIT_TIMEOUT_MS } from './timeouts.ts';
import type { TestStorage } from './servers.ts';

/** Creates a device that has the remember token in its storage. */
export async function createInstructorDevice(storage: TestStorage) {
  const device = createDevice();
  device.storage.set('instructor-pass', (await getOrCreatePassword(await storage.openDatabase())).rememberToken);
  return device;
}

export const getSlices = (client: Connection) => client.store.getState().slices!;
export const getConnectionStatus = (client: Connection) => client.store.getState().connectionStatus;
export const getStudentScore = (studentClient: StudentClient) =>
  computeRunningScore(studentClient.voteState.getState());

export function getCurrentVoteStatus(studentClient: StudentClient) {
  const { question } = getSlices(studentClient);
  return question && getVoteStatus(question, studentClient.voteState.getState());
}

/**
 * Waits until `getActual` returns `expected`. It re-evaluates only when one of `stores` changes, because polling from
 * thousands of clients would starve an in-process server.
 */
async function waitUntilEqual(
  stores: { subscribe(listener: () => void): () => void }[],
  getActual: () => unknown,
  expected: unknown,
) {
  await new Promise<void>((resolve) => {
    const timer = setTimeout(stopWaiting, WAIT_TIMEOUT_MS);
    const unsubscribers = stores.map((store) => store.subscribe(checkCondition));
    checkCondition();

    function checkCondition() {
      if (isDeepStrictEqual(getActual(), expected)) stopWaiting();
    }
    function stopWaiting() {
      clearTimeout(timer);
      for (const unsubscribe of unsubscribers) unsubscribe();
      resolve();
    }
  });
  expect(getActual()).toEqual(expected);
}

async function waitUntilConnected<Client extends Connection>(client: Client) {
  onTestFinished(() => client.close());
  await waitUntilEqual([client.store], () => getConnectionStatus(client), 'connected');
  return client;
}

export async function openLecture(url: string, roomOptions?: StartRoomOptions, hostDevice = createDevice()) {
  const reply = await startRoom(hostDevice, (request) => sendCreateRoomRequest(url, request), roomOptions);
  if (isRejection(reply)) throw new Error(reply.message);
  const { code } = reply;

  const openHostClient = (view: 'stage' | 'console', device = hostDevice, serverUrl = url) =>
    waitUntilConnected(connectHost(createSocketTransportFactory(serverUrl), device, code, view));
  const openStudentClient = (device: Device, serverUrl = url) =>
    waitUntilConnected(connectStudent(createSocketTransportFactory(serverUrl), device, code));

  return {
    code,
    hostDevice,
    stage: await openHostClient('stage'),
    openHostClient,
    openStudentClient,
    openScreenClient: () =>
      waitUntilConnected(
        connectToRoom(createSocketTransportFactory(url), createDevice(), { room: code, view: 'screen' }),
      ),
    async joinStudent({ name = 'Student', device = createDevice(), serverUrl = url } = {}) {
      const studentClient = await openStudentClient(device, serverUrl);
      expect(await studentClient.joinRoom(name)).toBeNull();
      return studentClient;
    },
  };
}

export async function askQuestion(host: HostClient, ...studentClients: StudentClient[]) {
  expect(await host.tryDispatch(ASK_COMMAND)).toBeNull();
  const { id } = getSlices(host).question!;
  for (const studentClient of studentClients)
    await waitUntilEqual([studentClient.store], () => getSlices(studentClient).question?.id, id);
}

export async function submitVote(studentClient: StudentClient, choice: Choice) {
  studentClient.submitVote(choice);
  await waitUntilEqual([studentClient.store, studentClient.voteState], () => getCurrentVoteStatus(studentClient), {
    status: 'saved',
    choice,
  });
}

/** Reveals an "Update or not?" question, and returns its answer distribution. */
export async function revealAnswer(host: HostClient) {
  expect(await host.tryDispatch({ type: 'reveal', question: getSlices(host).question!.id })).toBeNull();
  const [update, keep] = getSlices(host).outcome!.bars.map(({ count }) => count);
  return { update, keep };
}

/**
 * Opens a Socket.IO client without the client stores. It can send any message, and records every event in
 * `receivedMessages`.
 */
export function openRawSocket(url: string, handshake: object, options: Parameters<typeof io>[1] = {}) {
  const socket = io(url, {
    auth: { protocol: PROTOCOL_VERSION, ...handshake },
    transports: ['websocket'],
    forceNew: true,
    reconnection: false,
    ...options,
  });
  onTestFinished(() => void socket.disconnect());

  const receivedMessages: Record<string, unknown>[] = [];
  socket.onAny((_event, wireMessage) => receivedMessages.push({ ...decodeWireUpdate(wireMessage) }));
  const handshakeResult = new Promise<unknown>((resolve) => {
    socket.once('snapshot', () => resolve('admitted'));
    socket.once('rejected', resolve);
    socket.once('connect_error', (error) => resolve('data' in error ? error.data : 'connect-error'));
  });
  const sendCommand = (command: object): Promise<Reply> =>
    socket.emitWithAck('command', { id: generateRandomHex(8), ...command });
  const sendQuery = (query: object): Promise<Reply> => socket.emitWithAck('query', query);
  return { socket, receivedMessages, handshakeResult, sendCommand, sendQuery };
}
