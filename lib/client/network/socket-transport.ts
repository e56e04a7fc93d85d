import { io, type Socket } from 'socket.io-client';
import type { ClientEvents, ServerEvents } from '../../protocol/messages.ts';
import { isRejection, type Rejection } from '../../rejection.ts';
import { decodeWireUpdate } from '../../protocol/wire.ts';
import type { TransportFactory } from '../transport.ts';

const REPLY_TIMEOUT_MS = 4000;
/** Short enough that a device that wakes with a dead socket is synchronized again within two seconds. */
const WAKE_PROBE_TIMEOUT_MS = 800;
const RECONNECT_DELAY_MS = 1000;
/** The one-time delay when a proxy lets the WebSocket upgrade hang. */
const UPGRADE_TIMEOUT_MS = 5000;
const CONNECT_TIMEOUT_MS = 15_000;

export function createSocketTransportFactory(origin: string, build?: string): TransportFactory {
  return (handshake, listener) => {
    const socket: Socket<ServerEvents, ClientEvents> = io(origin, {
      auth: (sendAuth) => sendAuth({ ...handshake, build }),
      // Lets a load balancer route a room to one process. The room code is not secret.
      query: { room: handshake.room },
      transports: ['websocket', 'polling'],
      tryAllTransports: true,
      forceNew: true,
      timeout: UPGRADE_TIMEOUT_MS,
      reconnectionDelay: 300,
      reconnectionDelayMax: 2000,
    });
    let isClosed = false;

    function reconnectSocket(): void {
      if (!isClosed) socket.disconnect().connect();
    }

    function probeConnection(timeoutMs: number): void {
      const { id } = socket;
      socket.timeout(timeoutMs).emit('probe', (error: Error | null) => {
        if (error && socket.id === id) reconnectSocket();
      });
    }

    function handleRejection(rejection: Rejection): void {
      isClosed = true;
      socket.disconnect();
      listener.onRejected(rejection);
    }

    socket.on('rejected', handleRejection);
    socket.on('snapshot', (snapshot) => listener.onSnapshot(decodeWireUpdate(snapshot)));
    socket.on('update', (update) => listener.onUpdate(decodeWireUpdate(update)));
    socket.on('disconnect', (reason) => {
      listener.onDisconnect();
      if (reason === 'io server disconnect') setTimeout(reconnectSocket, RECONNECT_DELAY_MS);
    });
    socket.on('connect_error', (error) => {
      const rejection = 'data' in error && isRejection(error.data) ? error.data : null;
      if (rejection && rejection.rejected !== 'unavailable') {
        handleRejection(rejection);
        return;
      }
      if (error.message === 'timeout') {
        // Long-polling works through a proxy that stalls the upgrade, and still upgrades if a WebSocket opens.
        socket.io.opts.transports = ['polling', 'websocket'];
        socket.io.timeout(CONNECT_TIMEOUT_MS);
      }
      listener.onDisconnect();
      // Socket.IO reconnects automatically, except after the server has rejected the connection.
      if (!socket.active) setTimeout(reconnectSocket, RECONNECT_DELAY_MS);
    });

    return {
      // Takes a callback, not a promise, so that a reply is handled in order with the surrounding updates.
      sendRequest(event, message, onReply) {
        socket.timeout(REPLY_TIMEOUT_MS).emit(event, message, (error: Error | null, reply) => {
          if (error && socket.connected) probeConnection(REPLY_TIMEOUT_MS);
          onReply(error ? null : reply);
        });
      },
      checkLiveness({ forceReconnect }) {
        if (socket.connected && !forceReconnect) probeConnection(WAKE_PROBE_TIMEOUT_MS);
        else reconnectSocket();
      },
      close() {
        isClosed = true;
        socket.disconnect();
      },
    };
  };
}
