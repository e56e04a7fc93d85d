// A client of the product's real protocol, over the transport that its pages use. A student counts as joined once the
// join is committed and the client has the room's state.
import { randomBytes } from 'node:crypto';
import { io, type Socket } from 'socket.io-client';
import { sendCreateRoomRequest } from '../../../lib/client/network/create-room-request.ts';
import { type ClientEvents, PROTOCOL_VERSION, type Reply, type ServerEvents } from '../../../lib/protocol/messages.ts';
import { isRejection } from '../../../lib/rejection.ts';
import type { Command } from '../../../lib/room/core/commands.ts';
import type { Update } from '../../../lib/room/core/slices.ts';
import { decodeWireUpdate } from '../../../lib/protocol/wire.ts';
import { getTcpBytesRead, type ClientFactory } from './client.ts';

const VIEW_BY_ROLE = { host: 'stage', projector: 'screen', student: 'student' } as const;

let roomCode = '';
/**
 * Real clients generate random IDs. These are sliced from one pregenerated pool, to exclude that work from the driver's
 * timing.
 */
const randomHexPool = randomBytes(1 << 21).toString('hex');
let poolOffset = 0;
const takeRandomHex = (byteCount: number): string => randomHexPool.slice(poolOffset, (poolOffset += 2 * byteCount));

/**
 * Most students click Join after their page has connected. With `shouldJoinInHandshake`, the join command is sent in
 * the handshake instead.
 */
export const createClientFactory =
  ({ shouldJoinInHandshake }: { shouldJoinInHandshake: boolean }): ClientFactory =>
  async (address, { role, id }, { onEvent, onFailure }) => {
    const url = `http://${address}`;
    const token = takeRandomHex(16);
    if (role === 'host') {
      const createReply = await sendCreateRoomRequest(url, { token });
      if (isRejection(createReply)) throw new Error(createReply.message);
      roomCode = createReply.code;
    }

    const joinCommand =
      shouldJoinInHandshake && role === 'student' ? { type: 'join', id: takeRandomHex(8), name: id } : undefined;
    const socket: Socket<ServerEvents, ClientEvents> = io(url, {
      auth: {
        protocol: PROTOCOL_VERSION,
        room: roomCode,
        view: VIEW_BY_ROLE[role],
        token,
        join: joinCommand,
      },
      query: { room: roomCode },
      transports: ['websocket'],
      forceNew: true,
      reconnection: false,
    });
    socket.on('connect_error', onFailure).on('disconnect', onFailure);
    const slices: Partial<Update> = {};
    let voteCount = 0;

    function sendCommand(command: object, onAcknowledged?: () => void): void {
      socket.emit('command', { ...command, id: takeRandomHex(8) } as Command, (reply: Reply) =>
        reply.rejected ? onFailure(reply.message) : onAcknowledged?.(),
      );
    }

    socket.on('snapshot', (snapshot) => {
      Object.assign(slices, decodeWireUpdate(snapshot));
      const notifyJoined = (): void => onEvent('state');
      if (role === 'student' && !slices.studentInfo) sendCommand({ type: 'join', name: id }, notifyJoined);
      // The default dataset converges after 12 steps. XOR has as many points and never converges.
      else if (role === 'host') sendCommand({ type: 'select-dataset', name: 'XOR', revision: 0 }, notifyJoined);
      else notifyJoined();
    });
    socket.on('update', (wireUpdate) => {
      const update = decodeWireUpdate(wireUpdate);
      Object.assign(slices, update);
      const { question, run, outcome } = update;
      const [updateBar, keepBar] = outcome?.bars ?? [];
      if (question?.state === 'revealed')
        onEvent('reveal', updateBar && keepBar && { update: updateBar.count, keep: keepBar.count });
      else if (question) onEvent('ask');
      else if (run) onEvent('step');
    });

    return {
      sendHostCommand: (type) =>
        sendCommand({ type, revision: slices.controls?.revision, question: slices.question?.id }),
      sendVote: ({ update }) =>
        sendCommand(
          {
            type: 'vote',
            roundId: slices.question?.roundId,
            choice: update ? 'update' : 'keep',
            count: ++voteCount,
          },
          () => onEvent('ack'),
        ),
      getBytesRead: () => getTcpBytesRead(socket.io.engine.transport),
    };
  };
