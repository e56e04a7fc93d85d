import type { Socket as TcpSocket } from 'node:net';
import type { Tally, Vote, ClientIdentity } from '../mock-lecture.ts';

export type HostCommandType = 'step' | 'ask' | 'reveal';
/** `state` signals that the client has joined. */
export type ServerEventType = HostCommandType | 'state' | 'ack';

export interface ClientListener {
  /** `tally` is passed with the host's `reveal` event. */
  onEvent: (event: ServerEventType, tally?: Tally) => void;
  onFailure: (reason: unknown) => void;
}

export interface Client {
  sendHostCommand: (commandType: HostCommandType) => void;
  sendVote: (vote: Vote) => void;
  /** Returns the number of TCP payload bytes received. */
  getBytesRead: () => number;
}

/** Connects through the target server's own client library. The host must connect first. */
export type ClientFactory = (address: string, identity: ClientIdentity, listener: ClientListener) => Promise<Client>;

/** No client library exposes its TCP socket, so this reads the private `_socket` of `transport.ws`. */
export function getTcpBytesRead(transport: unknown): number {
  return (transport as { ws: { _socket: TcpSocket } }).ws._socket.bytesRead;
}
