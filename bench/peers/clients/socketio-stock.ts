import { io } from 'socket.io-client';
import type { Tally } from '../mock-lecture.ts';
import { getTcpBytesRead, type ClientFactory } from './client.ts';

export const connectClient: ClientFactory = async (address, identity, { onEvent, onFailure }) => {
  const socket = io(`http://${address}`, { forceNew: true, reconnection: false });
  socket.on('connect', () => socket.emit('join', identity));
  for (const event of ['state', 'step', 'ask', 'reveal'] as const)
    socket.on(event, (tally: Tally) => onEvent(event, tally));
  socket.on('connect_error', onFailure).on('disconnect', onFailure);

  const { engine } = socket.io;
  await new Promise((resolve) => engine.once('upgrade', resolve));
  return {
    sendHostCommand: (commandType) => socket.emit(commandType),
    sendVote: (vote) => socket.emit('vote', vote, () => onEvent('ack')),
    getBytesRead: () => getTcpBytesRead(engine.transport),
  };
};
