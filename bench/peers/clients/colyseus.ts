import type { Room } from '@colyseus/sdk';
import type { Tally } from '../mock-lecture.ts';
import { type ServerEventType, getTcpBytesRead, type ClientFactory, type ClientListener } from './client.ts';

// On import the SDK prefers the global WebSocket to `ws`. Every other client uses `ws`, and `getTcpBytesRead` needs its
// TCP socket.
Reflect.deleteProperty(globalThis, 'WebSocket');
const { Client } = await import('@colyseus/sdk');

let roomId: string | undefined;

export function createClientFactory({ hasSchema }: { hasSchema: boolean }): ClientFactory {
  return async (address, identity, { onEvent, onFailure }) => {
    const client = new Client(`ws://${address}`);
    const room = await (roomId ? client.joinById(roomId, identity) : client.create('classroom', identity));
    roomId = room.roomId;
    room.reconnection.enabled = false;
    room.onLeave(onFailure);
    room.onMessage('tally', () => undefined);
    for (const event of ['state', 'step', 'ask', 'ack', 'reveal'] as const)
      room.onMessage(event, (tally: Tally) => onEvent(event, tally));
    if (hasSchema) (identity.role === 'student' ? scanStatePatches : decodeState)(room, onEvent);
    return {
      sendHostCommand: (commandType) => room.send(commandType),
      sendVote: (vote) => room.send('vote', vote),
      getBytesRead: () => getTcpBytesRead(room.connection.transport),
    };
  };
}

function decodeState(room: Room, onEvent: ClientListener['onEvent']): void {
  let lastPhase: string | undefined;
  room.onStateChange((state: Tally & { phase: string }) => {
    if (state.phase === lastPhase) return;
    onEvent(lastPhase ? (state.phase.split(':')[1] as ServerEventType) : 'state', state);
    lastPhase = state.phase;
  });
}

/**
 * Scans each patch's bytes for the phase without decoding it. Real clients decode in parallel, but one driver process
 * would hold N copies of N players.
 */
function scanStatePatches({ serializer }: Room, onEvent: ClientListener['onEvent']): void {
  serializer.setState = () => onEvent('state');
  serializer.patch = (bytes: Uint8Array) => {
    const patch = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    const phaseOffset = patch.indexOf('phase:');
    if (phaseOffset >= 0)
      onEvent(patch.toString('latin1', phaseOffset, phaseOffset + 16).split(':')[1] as ServerEventType);
    return [];
  };
}
