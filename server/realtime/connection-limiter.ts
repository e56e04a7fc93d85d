// Enforces per-connection limits at the Engine.IO layer, so that Socket.IO never parses a rejected message.
import type { IncomingMessage } from 'node:http';
import type { Socket } from 'socket.io';
import { type Rejection, createRejection } from '#lib/rejection.ts';
import type { RoomDependencies } from '../rooms/room-dependencies.ts';

export type EngineConnection = Socket['conn'];

interface Packet {
  data?: { length: number };
}

const MAX_MESSAGES_PER_BODY = 8;
const RATE_WINDOW_MS = 5000;
/** A client that exceeds its message limit by this factor is ignoring the rate limit replies, and is disconnected. */
const FLOOD_MULTIPLIER = 5;

const MESSAGE_TOO_LARGE = createRejection(
  'too-large',
  'This page sent a message that is longer than the server accepts.',
);
const MESSAGE_FLOOD = createRejection('too-many', 'This page sent far more messages than the server accepts.');
const SLOW_CONSUMER = createRejection('too-large', 'This page does not read what it is sent.');

export class ConnectionLimiter {
  /** `hasHostLimits` and `closeSubscriber` are set once the client is admitted. */
  hasHostLimits: () => boolean = () => false;
  closeSubscriber: ((rejection: Rejection) => void) | null = null;
  /** Only one handshake is allowed per connection. */
  hasReceivedHandshake = false;
  readonly #connection: EngineConnection;
  readonly #context: RoomDependencies;
  #windowStartTime = -Infinity;
  #messageCount = 0;
  #bufferedLength = 0;

  constructor(connection: EngineConnection, context: RoomDependencies) {
    this.#connection = connection;
    this.#context = context;
    connection.on('packet', (packet: Packet) => this.#handleIncomingPacket(packet));
    connection.on('packetCreate', (packet: Packet) => this.#handleOutgoingPacket(packet));
    connection.on('flush', () => (this.#bufferedLength = 0));
  }

  /** Whether the client has exceeded its message limit in the current window. */
  get isRateLimited(): boolean {
    return this.#messageCount > this.#messageLimit;
  }

  /**
   * Limits the body of a long-polling `request`, which may contain several messages. Returns an error if its declared
   * length is too large. A chunked body is counted as it arrives.
   */
  limitBodySize(request: IncomingMessage): Error | undefined {
    const declaredLength = request.headers['content-length'];
    if (declaredLength !== undefined) return this.#checkBodyLength(Number(declaredLength));

    let receivedLength = 0;
    // Unlike `on`, this does not start the stream before Engine.IO listens to it.
    request.prependListener('data', (chunk: Buffer) => {
      const error = this.#checkBodyLength((receivedLength += chunk.length));
      // A stream that is destroyed with an error emits no `end`, so Engine.IO parses none of the body.
      if (error) request.destroy(error);
    });
    return undefined;
  }

  #checkBodyLength(length: number): Error | undefined {
    if (length <= MAX_MESSAGES_PER_BODY * this.#context.limits.messageSize || this.hasHostLimits()) return undefined;
    this.#rejectConnection(MESSAGE_TOO_LARGE);
    return new Error(`A request body of ${length} bytes exceeds the size limit.`);
  }

  get #messageLimit(): number {
    return this.#context.limits[this.hasHostLimits() ? 'hostMessagesPer5s' : 'messagesPer5s'];
  }

  #handleIncomingPacket({ data }: Packet): void {
    const now = this.#context.clock.monotonicNow();
    if (now - this.#windowStartTime >= RATE_WINDOW_MS) [this.#windowStartTime, this.#messageCount] = [now, 0];
    this.#messageCount++;

    if ((data?.length ?? 0) > this.#context.limits.messageSize && !this.hasHostLimits())
      this.#rejectConnection(MESSAGE_TOO_LARGE);
    else if (this.#messageCount > FLOOD_MULTIPLIER * this.#messageLimit) this.#rejectConnection(MESSAGE_FLOOD);
  }

  /** Closing detaches Socket.IO's decoder synchronously, so it does not receive the packet that is being handled. */
  #rejectConnection(rejection: Rejection): void {
    if (this.closeSubscriber) this.closeSubscriber(rejection);
    else this.#connection.close(true);
  }

  /**
   * Engine.IO flushes its write buffer only once the previous write has drained, and does not limit the buffer's size.
   */
  #handleOutgoingPacket({ data }: Packet): void {
    this.#bufferedLength += data?.length ?? 0;
    if (this.#bufferedLength <= this.#context.limits.backlog) return;
    this.#bufferedLength = 0;
    this.#context.monitor.countRejection(SLOW_CONSUMER);
    // Deferred, because a broadcast may be in progress. A live client reconnects and receives a snapshot.
    process.nextTick(() => this.#connection.close(true));
  }
}
