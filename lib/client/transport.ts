import type { Handshake, Reply, RequestEvent } from '../protocol/messages.ts';
import type { Rejection } from '../rejection.ts';
import type { Command } from '../room/core/commands.ts';
import type { Query } from '../room/core/queries.ts';
import type { Update } from '../room/core/slices.ts';

/** A connection to the server that reconnects automatically until it is closed or rejected. */
interface Transport {
  /** Calls `onReply` exactly once: with the reply, or with null if none arrived and the outcome is unknown. */
  sendRequest(event: RequestEvent, message: Command | Query, onReply: (reply: Reply | null) => void): void;
  /**
   * Verifies immediately that the connection is alive. A device that wakes from sleep can have a dead socket that
   * appears connected.
   */
  checkLiveness(options: { forceReconnect: boolean }): void;
  close(): void;
}

export interface TransportListener {
  onSnapshot(snapshot: Update): void;
  onUpdate(update: Update): void;
  onDisconnect(): void;
  onRejected(rejection: Rejection): void;
}

/** The transport reads `handshake` again for each connection attempt, because `handshake.join` changes. */
export type TransportFactory = (handshake: Handshake, listener: TransportListener) => Transport;
