// An approximate lower bound for Node: plain ws, with each frame encoded once and written directly to the TCP sockets.
// Votes are not persisted.
import type { Socket } from 'node:net';
import { WebSocketServer } from 'ws';
import { BACKLOG, HOST, MockLecture, OPCODES, PORT, createThrottledCallback } from '../mock-lecture.ts';

const BINARY_FRAME_HEADER = 0x82;

const lecture = new MockLecture();
const allSockets = new Set<Socket>();
const instructorSockets = new Set<Socket>();

/** Every payload is under 126 bytes, so its length fits the frame's second byte. */
function encodeFrame(opcode: number, fields: Record<string, number>): Buffer {
  const values = Object.values(fields);
  const bytes = Buffer.alloc(3 + 8 * values.length);
  bytes.set([BINARY_FRAME_HEADER, bytes.length - 2, opcode]);
  values.forEach((value, index) => bytes.writeDoubleLE(value, 3 + 8 * index));
  return bytes;
}

function broadcastFrame(recipients: Set<Socket>, opcode: number, fields: Record<string, number>): void {
  const bytes = encodeFrame(opcode, fields);
  for (const tcpSocket of recipients) tcpSocket.write(bytes);
}

const ACK_FRAME = encodeFrame(OPCODES.ack, {});
const scheduleTallyBroadcast = createThrottledCallback(() =>
  broadcastFrame(instructorSockets, OPCODES.tally, lecture.tally),
);

new WebSocketServer({ host: HOST, port: PORT, backlog: BACKLOG }).on('connection', (ws, request) => {
  const tcpSocket = request.socket;
  const [, role, id = ''] = String(request.url).split('/');
  allSockets.add(tcpSocket);
  if (role !== 'student') instructorSockets.add(tcpSocket);
  tcpSocket.write(encodeFrame(OPCODES.state, lecture.state));

  ws.on('message', (message: Buffer) => {
    const opcode = message[0];
    if (opcode === OPCODES.vote && lecture.recordVote(id, message[1], message[2] === 1)) {
      tcpSocket.write(ACK_FRAME);
      scheduleTallyBroadcast();
    }
    if (role !== 'host') return;
    if (opcode === OPCODES.step) broadcastFrame(allSockets, opcode, lecture.advanceStep());
    if (opcode === OPCODES.ask) broadcastFrame(allSockets, opcode, lecture.askQuestion());
    if (opcode === OPCODES.reveal) broadcastFrame(allSockets, opcode, lecture.tally);
  });
  ws.on('close', () => {
    allSockets.delete(tcpSocket);
    instructorSockets.delete(tcpSocket);
  });
});
