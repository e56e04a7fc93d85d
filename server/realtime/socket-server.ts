// Connects Socket.IO clients to rooms.
import type { IncomingMessage, Server as HttpServer } from 'node:http';
import { Server, type Socket } from 'socket.io';
import { isAuthorized } from '#lib/auth/authorize.ts';
import { MAX_MESSAGE_BYTES } from '#lib/message-limit.ts';
import type { Reply, ServerEvents } from '#lib/protocol/messages.ts';
import { isRejection, type Rejection, createRejection } from '#lib/rejection.ts';
import { encodeWireUpdate } from '#lib/protocol/wire.ts';
import { hasLoopbackOrigin, isSameOrigin } from '../auth/request-origin.ts';
import type { Subscriber } from '../rooms/subscriber-registry.ts';
import { admitClient, type AdmittedClient, handleRequest } from '../rooms/admission.ts';
import type { RequestContext } from '../http/create-room-handler.ts';
import { ConnectionLimiter, type EngineConnection } from './connection-limiter.ts';

/** Client messages are `unknown` until they are validated. */
type UnvalidatedEvents = Record<string, (...args: unknown[]) => void>;
type SocketData = AdmittedClient & { limiter: ConnectionLimiter; address: string };
type ClientSocket = Socket<UnvalidatedEvents, ServerEvents, UnvalidatedEvents, SocketData>;
type SocketServer = Server<UnvalidatedEvents, ServerEvents, UnvalidatedEvents, SocketData>;

const UPGRADE_TIMEOUT_MS = 1000;

/** A client retries a command that is rejected as unavailable, so a rate-limited vote is delayed, not lost. */
const RATE_LIMITED = createRejection(
  'unavailable',
  'Too many actions were sent at once. Your last one will be sent in a moment.',
);
const DUPLICATE_HANDSHAKE = createRejection('bad-message', 'A connection takes one handshake.');

/**
 * Closes the connection of an upgrade to another path, unless a listener such as the Next.js development server answers
 * it. Engine.IO would only half-close it, and would ignore a keep-alive connection that has carried a response.
 */
function closeUnansweredUpgrade(connection: IncomingMessage['socket']): void {
  const { bytesWritten } = connection;
  setTimeout(() => {
    if (connection.bytesWritten === bytesWritten) connection.destroy();
  }, UPGRADE_TIMEOUT_MS).unref();
}

export function createSocketServer(httpServer: HttpServer, context: RequestContext): SocketServer {
  httpServer.on('upgrade', (request, connection) => {
    if (!request.url?.startsWith('/socket.io/')) closeUnansweredUpgrade(request.socket);
    // Corking sends the upgrade response and Engine.IO's first packet in one write, which saves about a tenth of the CPU
    // time of a connection.
    connection.cork();
    setImmediate(() => connection.uncork());
  });
  const io: SocketServer = new Server(httpServer, {
    serveClient: false,
    maxHttpBufferSize: MAX_MESSAGE_BYTES,
    connectTimeout: 20_000,
    pingInterval: 15_000,
    pingTimeout: 10_000,
    allowRequest: (request, callback) => {
      // The parameter `j` requests JSONP, which a cross-site script tag could use without sending an Origin header.
      const isJsonp = parseSearchParams(request).has('j');
      callback('That page is not from this server.', !isJsonp && isSameOrigin(request, context.publicUrl));
    },
  });

  const limitersBySessionId = new Map<string, ConnectionLimiter>();
  io.engine.on('connection', (connection: EngineConnection) => {
    const { sid } = connection.transport;
    limitersBySessionId.set(sid, new ConnectionLimiter(connection, context));
    connection.once('close', () => limitersBySessionId.delete(sid));
  });
  io.engine.use((request: IncomingMessage, _response: unknown, next: (error?: Error) => void) => {
    const limiter =
      request.method === 'POST' ? limitersBySessionId.get(parseSearchParams(request).getAll('sid').at(-1) ?? '') : null;
    next(limiter?.limitBodySize(request));
  });

  io.use((socket, next) => {
    void admitSocket(socket, limitersBySessionId.get(socket.conn.transport.sid), context).then((rejection) => {
      if (rejection) context.monitor.countRejection(rejection);
      next(rejection && Object.assign(new Error(rejection.message), { data: rejection }));
    });
  });
  io.on('connection', (socket) => handleConnection(socket, context));
  return io;
}

/** Sets `socket.data`, or returns a rejection. `limiter` is undefined if the connection has already closed. */
async function admitSocket(
  socket: ClientSocket,
  limiter: ConnectionLimiter | undefined,
  context: RequestContext,
): Promise<Rejection | undefined> {
  if (!limiter || limiter.hasReceivedHandshake) return DUPLICATE_HANDSHAKE;
  limiter.hasReceivedHandshake = true;
  const address = context.getClientAddress(socket.request);
  const client = await admitClient(context, socket.handshake.auth, address);
  if (isRejection(client)) return client;
  socket.data = { ...client, limiter, address };
}

function parseSearchParams({ url = '' }: IncomingMessage): URLSearchParams {
  return new URLSearchParams(/\?([^#]*)/.exec(url)?.[1]);
}

function handleConnection(socket: ClientSocket, context: RequestContext): void {
  const { runner, view, principal, limiter, address } = socket.data;
  const subscriber: Subscriber = {
    view,
    principal,
    address,
    isLocal: hasLoopbackOrigin(socket.request),
    joinGroup: (groupName) => void socket.join(groupName),
    send: (event, update) => socket.emit(event, encodeWireUpdate(update)),
    close(rejection) {
      if (rejection && socket.connected) {
        context.monitor.countRejection(rejection);
        socket.emit('rejected', rejection);
      }
      socket.disconnect(true);
    },
  };
  limiter.hasHostLimits = () => isAuthorized(principal, 'use-host-limits', runner.room);
  limiter.closeSubscriber = (rejection) => subscriber.close(rejection);

  socket.onAny((event: unknown, ...args: unknown[]) => {
    const acknowledge = args.at(-1);
    // A message without an acknowledgement callback is not part of the protocol, and cannot be sent a rejection.
    if (typeof acknowledge !== 'function') return;
    const reply = (message?: Reply): void => {
      if (message?.rejected) context.monitor.countRejection(message);
      (acknowledge as (message?: Reply) => void)(message);
    };

    if (event === 'probe') reply();
    else if (limiter.isRateLimited) reply(RATE_LIMITED);
    else handleRequest(context, runner, subscriber, event, args[0], reply);
  });
  socket.on('disconnect', () => {
    // A client can leave the namespace and keep its connection, which `subscriber.close` would then no longer close.
    limiter.closeSubscriber = null;
    runner.publisher.removeSubscriber(subscriber);
  });
  runner.addSubscriber(subscriber);
}
