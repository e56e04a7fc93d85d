// Minimal clients of the real socket protocol, cheap enough that one process can simulate a whole class.
import { io, type Socket } from 'socket.io-client';
import { type ClientEvents, type Handshake, PROTOCOL_VERSION, type ServerEvents } from '#lib/protocol/messages.ts';
import { sendCreateRoomRequest } from '#lib/client/network/create-room-request.ts';
import { isRejection } from '#lib/rejection.ts';
import { ASK_COMMAND, type HostCommandInput } from '#lib/client/host-commands.ts';
import type { Command, JoinCommand, VoteCommand } from '#lib/room/core/commands.ts';
import type { Update } from '#lib/room/core/slices.ts';
import { decodeWireUpdate, type WireUpdate } from '#lib/protocol/wire.ts';
import { generateRandomHex } from '#tests/support/device.ts';

export interface SocketClient {
  socket: Socket<ServerEvents, ClientEvents>;
  slices: Update;
}

export async function createRoom(url: string): Promise<{ room: string; token: string }> {
  const token = generateRandomHex(16);
  const reply = await sendCreateRoomRequest(url, { token });
  if (isRejection(reply)) throw new Error(reply.message);
  return { room: reply.code, token };
}

/**
 * Decodes the dataset only if `shouldDecodeSetup` is true. Real clients decode it in parallel, but this process would
 * do so serially.
 */
export function connectClient(
  url: string,
  handshake: Omit<Handshake, 'protocol'>,
  shouldDecodeSetup = false,
): Promise<SocketClient> {
  const decodeReceivedUpdate = (wireUpdate: WireUpdate): Update =>
    decodeWireUpdate(shouldDecodeSetup ? wireUpdate : { ...wireUpdate, setup: undefined });
  const auth = { ...handshake, protocol: PROTOCOL_VERSION };
  const socket: SocketClient['socket'] = io(url, {
    auth,
    query: { room: handshake.room },
    transports: ['websocket'],
    forceNew: true,
    reconnection: false,
    timeout: 60_000,
  });
  return new Promise((resolve, reject) => {
    socket.once('connect_error', reject);
    socket.once('snapshot', (snapshot) => {
      const slices = decodeReceivedUpdate(snapshot);
      socket.on('update', (update) => Object.assign(slices, decodeReceivedUpdate(update)));
      resolve({ socket, slices });
    });
  });
}

/** Creates a room and connects its stage. */
export async function openRoom(url: string): Promise<{ room: string; token: string; stageClient: SocketClient }> {
  const credentials = await createRoom(url);
  return { ...credentials, stageClient: await connectClient(url, { ...credentials, view: 'stage' }) };
}

export function disconnectClients(...clients: SocketClient[]): void {
  for (const { socket } of clients) socket.disconnect();
}

/** Resolves once the server has committed the command. Throws if the server rejects it, which aborts the benchmark. */
export async function sendCommand(
  client: SocketClient,
  commandFields: HostCommandInput | Omit<JoinCommand, 'id'> | Omit<VoteCommand, 'id'>,
): Promise<void> {
  const revision = client.slices.controls?.revision;
  const reply = await client.socket.emitWithAck('command', {
    ...commandFields,
    revision,
    id: generateRandomHex(8),
  } as Command);
  if (reply.rejected) throw new Error(`Command ${commandFields.type} was rejected: ${reply.message}`);
}

/** Resolves once `command` is committed and each of `recipients` has received an update. */
export async function broadcastCommand(
  hostClient: SocketClient,
  command: HostCommandInput,
  recipients: readonly SocketClient[],
): Promise<void> {
  const updatePromises = recipients.map(({ socket }) => new Promise((resolve) => socket.once('update', resolve)));
  await Promise.all([...updatePromises, sendCommand(hostClient, command)]);
}

/** Asks "Update or not?", awaits `submitVotes` and reveals. Waits for both updates to reach `recipients`. */
export async function runQuestion(
  hostClient: SocketClient,
  recipients: readonly SocketClient[],
  submitVotes: (roundId: number) => Promise<unknown>,
): Promise<void> {
  await broadcastCommand(hostClient, ASK_COMMAND, recipients);
  const { id: questionId = 0, roundId = 0 } = hostClient.slices.question ?? {};
  await submitVotes(roundId);
  await broadcastCommand(hostClient, { type: 'reveal', question: questionId }, recipients);
}

/** `roundId` increases from round to round, so it also serves as the vote's count. */
export function sendVote(student: SocketClient, roundId: number, choice = 'keep'): Promise<void> {
  return sendCommand(student, { type: 'vote', roundId, choice, count: roundId });
}

/** Connects `studentCount` students concurrently. Resolves once every join is committed. */
export function connectStudents(url: string, roomCode: string, studentCount: number): Promise<SocketClient[]> {
  return Promise.all(
    Array.from({ length: studentCount }, async (_, index) => {
      const client = await connectClient(url, {
        room: roomCode,
        view: 'student',
        token: generateRandomHex(16),
      });
      await sendCommand(client, { type: 'join', name: `Student ${index}` });
      return client;
    }),
  );
}
