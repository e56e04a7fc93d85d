// The composition root: serves HTTP and Socket.IO on one port, backed by one event store.
import { randomInt } from 'node:crypto';
import type { AddressInfo, Socket } from 'node:net';
import { networkInterfaces } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Hono } from 'hono';
import type { Address } from '#lib/room/core/join-address.ts';
import { decideCommand } from '#lib/room/core/decide-command.ts';
import { encodeWireUpdate } from '#lib/protocol/wire.ts';
import { getOrCreatePassword } from './auth/password.ts';
import { createQuota } from './auth/quota.ts';
import { createAddressResolver } from './auth/request-origin.ts';
import { type NetworkInterfaces, listAddresses, isWildcardAddress, formatOrigin } from './network-addresses.ts';
import { systemClock } from './clock.ts';
import { type AppEnv, createHttpServer, startListening } from './http/http-server.ts';
import { createApp } from './http/routes.ts';
import { type Limits, LIMITS } from './limits.ts';
import type { ServerStatus, Monitor } from './observability/monitor.ts';
import { RoomRegistry } from './rooms/room-registry.ts';
import type { RoomDependencies } from './rooms/room-dependencies.ts';
import { createSocketServer } from './realtime/socket-server.ts';
import type { Database } from './storage/database.ts';
import type { EventStore } from './storage/event-store.ts';
import { startRetentionJob } from './rooms/retention-job.ts';

export interface ServerOptions {
  port: number;
  host?: string;
  publicUrl?: string;
  /** The proxies whose X-Forwarded-For header is trusted. */
  trustProxy?: string[];
  /** The retention period. If it is omitted, rooms are never deleted. */
  keepDays?: number;
  database: Database;
  eventStore: EventStore;
  pages: Hono<AppEnv>;
  /** The build ID of `pages`. */
  build?: string;
  monitor: Monitor;
  limits?: Partial<Limits>;
  getNetworkInterfaces?: () => NetworkInterfaces;
  clock?: RoomDependencies['clock'];
}

export interface RunningServer {
  /** The URL to open on this machine. */
  url: string;
  addresses: readonly Address[];
  getStatus: () => ServerStatus;
  /** Commits the commands already accepted, then closes the port and the database. */
  stop(): Promise<void>;
}

/** Sized for a whole class that connects within a second of the QR code appearing. */
const LISTEN_BACKLOG = 4096;
/** How often the network addresses and the database's files are checked. */
const POLL_INTERVAL_MS = 2000;
/** How long shutdown waits for the last replies to be sent. A sleeping phone would never complete a graceful close. */
const SHUTDOWN_TIMEOUT_MS = 300;

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { port, host, publicUrl, keepDays, database, eventStore, pages, build, monitor } = options;
  const { trustProxy = ['loopback'], getNetworkInterfaces = networkInterfaces, clock = systemClock } = options;
  const limits = { ...LIMITS, ...options.limits };
  let addresses: Address[] = [];

  const dependencies: RoomDependencies = {
    eventStore,
    monitor,
    limits,
    clock,
    decideCommand,
    randomBelow: randomInt,
    getAddresses: () => addresses,
    broadcast: (groupName, update) => io.to(groupName).emit('update', encodeWireUpdate(update)),
  };
  const rooms = new RoomRegistry(dependencies);
  const context = {
    ...dependencies,
    rooms,
    build,
    publicUrl,
    getClientAddress: createAddressResolver(trustProxy),
    getPassword: () => getOrCreatePassword(database),
    wrongCodeQuota: createQuota(limits.wrongCodesPer10Min, 10),
    pairingQuota: createQuota(limits.pairingsPer10Min, 10),
    wrongPasswordQuota: createQuota(limits.wrongPasswordsPerMin, 1),
    newRoomQuota: createQuota(limits.newRoomsPerMin, 1),
  };
  const httpServer = createHttpServer(createApp(context, pages));
  const io = createSocketServer(httpServer, context);

  const connections = new Set<Socket>();
  httpServer.on('connection', (connection) => {
    connections.add(connection.once('close', () => connections.delete(connection)));
  });

  await startListening(httpServer, { port, host, backlog: LISTEN_BACKLOG }, monitor);
  const listenAddress = httpServer.address() as AddressInfo;

  function refreshAddresses(): void {
    let currentAddresses: Address[];
    try {
      currentAddresses = publicUrl
        ? [{ url: publicUrl, kind: 'public' }]
        : listAddresses(getNetworkInterfaces(), listenAddress);
    } catch {
      // Listing the interfaces needs a file descriptor. If none is free, keep the previous addresses until the next
      // poll.
      return;
    }
    if (isDeepStrictEqual(currentAddresses, addresses)) return;
    addresses = currentAddresses;
    rooms.broadcastSlice('addresses');
  }
  /** Reports removed or replaced database files to the instructor without waiting for a write to fail. */
  function checkDatabaseFiles(): void {
    try {
      database.checkFiles?.();
    } catch (error) {
      rooms.health.recordFailure(error);
    }
  }
  refreshAddresses();
  const pollTimer = setInterval(() => {
    refreshAddresses();
    checkDatabaseFiles();
  }, POLL_INTERVAL_MS);
  const stopRetentionJob = startRetentionJob(keepDays ?? Infinity, database, clock, monitor);

  return {
    url: formatOrigin(
      isWildcardAddress(listenAddress.address) ? 'localhost' : listenAddress.address,
      listenAddress.port,
    ),
    addresses,
    getStatus: () => ({
      roomCount: rooms.loadedRunners.length,
      connectionCount: io.engine.clientsCount,
      isHealthy: !rooms.health.storageError,
    }),
    async stop() {
      clearInterval(pollTimer);
      stopRetentionJob();
      await rooms.stop();
      // Queued replies are sent before the close packet.
      io.disconnectSockets(true);
      const closePromise = new Promise((resolve) => httpServer.close(resolve));
      await Promise.race([closePromise, sleep(SHUTDOWN_TIMEOUT_MS)]);
      for (const connection of connections) connection.destroy();
      await io.close();
      await database.close();
    },
  };
}
