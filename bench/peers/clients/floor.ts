import WebSocket from 'ws';
import { OPCODES, OPCODE_NAMES } from '../mock-lecture.ts';
import { type ServerEventType, getTcpBytesRead, type ClientFactory } from './client.ts';

export const connectClient: ClientFactory = (address, { role, id }, { onEvent, onFailure }) => {
  const ws = new WebSocket(`ws://${address}/${role}/${id}`, { perMessageDeflate: false });
  ws.on('error', onFailure).on('close', onFailure);
  ws.on('message', (message: Buffer) => {
    if (message[0] === OPCODES.reveal)
      onEvent('reveal', { update: message.readDoubleLE(1), keep: message.readDoubleLE(9) });
    else onEvent(OPCODE_NAMES[message[0] ?? 0] as ServerEventType);
  });
  return Promise.resolve({
    sendHostCommand: (commandType) => ws.send(Buffer.of(OPCODES[commandType])),
    sendVote: ({ question, update }) => ws.send(Buffer.of(OPCODES.vote, question, Number(update))),
    getBytesRead: () => getTcpBytesRead({ ws }),
  });
};
