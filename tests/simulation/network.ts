// Simulated server processes and their client connections. Like TCP, a connection preserves message order until it
// drops.
import type { TransportFactory } from '#lib/client/transport.ts';
import type { Reply } from '#lib/protocol/messages.ts';
import { isRejection } from '#lib/rejection.ts';
import type { Command } from '#lib/room/core/commands.ts';
import type { Update } from '#lib/room/core/slices.ts';
import { decodeWireUpdate, encodeWireUpdate } from '#lib/protocol/wire.ts';
import { LIMITS } from '#server/limits.ts';
import type { Subscriber } from '#server/rooms/subscriber-registry.ts';
import { admitClient, handleRequest } from '#server/rooms/admission.ts';
import type { RoomDependencies } from '#server/rooms/room-dependencies.ts';
import { RoomRegistry } from '#server/rooms/room-registry.ts';
import { createRoom, type RoomCreationContext } from '#server/rooms/room-creation.ts';
import type { SimulatedDatabase } from './database.ts';
import type { Scheduler } from './scheduler.ts';

const REPLY_TIMEOUT_MS = 4000;
const UNLIMITED_QUOTA = {
  tryConsume: async () => true,
  refund: async () => null,
  isExceeded: async () => false,
};

const cloneMessage = <Message>(message: Message) => JSON.parse(JSON.stringify(message)) as Message;

export function createSimulatedNetwork(
  scheduler: Scheduler,
  database: SimulatedDatabase,
  processCount: number,
  createProcessDependencies: (isAlive: () => boolean) => Pick<RoomDependencies, 'eventStore' | 'decideCommand'>,
) {
  const { clock, randomBelow, pickRandom } = scheduler;
  const { shouldInjectFault } = database;
  const errorReports: string[] = [];
  /** Every command that a client has sent, and every final reply that a client has received, by command id. */
  const sentCommands = new Map<string, Command>();
  const finalReplies = new Map<string, Reply>();

  function startProcess() {
    const groups = new Map<string, Set<Subscriber>>();
    const serverProcess = {
      isAlive: true,
      groups,
      dropCallbacks: new Set<() => void>(),
      admissionContext: null as unknown as RoomCreationContext,
    };
    const dependencies: RoomDependencies = {
      ...createProcessDependencies(() => serverProcess.isAlive),
      clock: scheduler.createScopedClock(() => serverProcess.isAlive),
      limits: LIMITS,
      monitor: {
        logInfo: () => undefined,
        countRejection: () => undefined,
        logError: (message, error) =>
          message === 'The database cannot be used' || errorReports.push(`${message}: ${(error as Error).stack}`),
      },
      randomBelow,
      getAddresses: () => [],
      broadcast: (group, update) => groups.get(group)?.forEach((subscriber) => subscriber.send('update', update)),
    };
    serverProcess.admissionContext = {
      ...dependencies,
      rooms: new RoomRegistry(dependencies),
      newRoomQuota: UNLIMITED_QUOTA,
      wrongCodeQuota: UNLIMITED_QUOTA,
      pairingQuota: UNLIMITED_QUOTA,
    };
    return serverProcess;
  }
  const processes = Array.from({ length: processCount }, startProcess);

  /**
   * Creates one direction of a connection: a function that schedules `deliverMessage` after a random delay, in FIFO
   * order.
   */
  function createChannel() {
    let lastDeliveryTime = 0;
    return (deliverMessage: () => void) => {
      lastDeliveryTime = Math.max(
        lastDeliveryTime,
        clock.now() + (shouldInjectFault('message delayed', 3) ? randomBelow(5000) : randomBelow(30)),
      );
      clock.scheduleTask(lastDeliveryTime - clock.now(), deliverMessage);
    };
  }

  const createTransport: TransportFactory = (handshake, listener) => {
    let connection: ReturnType<typeof openConnection> | null = null;
    let isClosed = false;

    function openConnection() {
      const serverProcess = pickRandom(processes);
      const [sendUpstream, sendDownstream] = [createChannel(), createChannel()];
      const pendingRequests = new Set<(reply: Reply | null) => void>();
      let handleCommand: ((command: Command, reply?: (reply: Reply) => void) => void) | null = null;
      let removeSubscriber = () => {};
      let isConnected = true;

      const sendToClient = (deliverMessage: () => void) =>
        sendDownstream(
          () => isConnected && (shouldInjectFault('connection dropped', 0.5) ? dropConnection() : deliverMessage()),
        );

      /** Drops the connection. The server detects this up to 6 s later, and messages in flight may still reach it. */
      function dropConnection() {
        if (!isConnected) return;
        isConnected = false;
        connection = null;
        serverProcess.dropCallbacks.delete(dropConnection);
        clock.scheduleTask(randomBelow(6000), () => removeSubscriber());
        if (isClosed) return;
        listener.onDisconnect();
        for (const onReply of pendingRequests) onReply(null);
        clock.scheduleTask(300 + randomBelow(1500), () => isClosed || (connection = openConnection()));
      }
      serverProcess.dropCallbacks.add(dropConnection);

      function rejectConnection(rejection: Parameters<typeof listener.onRejected>[0] | undefined) {
        sendToClient(() => {
          isClosed ||= rejection !== undefined && rejection.rejected !== 'unavailable';
          dropConnection();
          if (rejection && isClosed) listener.onRejected(rejection);
        });
      }

      async function handleHandshake() {
        const admittedClient = await admitClient(serverProcess.admissionContext, { ...handshake }, '');
        if (isRejection(admittedClient)) return rejectConnection(admittedClient);
        if (!isConnected) return;
        const subscriber: Subscriber = {
          ...admittedClient,
          address: '',
          joinGroup: (group) =>
            void serverProcess.groups.set(
              group,
              (serverProcess.groups.get(group) ?? new Set<Subscriber>()).add(subscriber),
            ),
          send(event, update: Update) {
            const wireJson = JSON.stringify(encodeWireUpdate(update));
            const deliverUpdate = () =>
              listener[event === 'snapshot' ? 'onSnapshot' : 'onUpdate'](decodeWireUpdate(JSON.parse(wireJson)));
            sendToClient(deliverUpdate);
            if (event === 'update' && shouldInjectFault('update repeated', 2)) sendToClient(deliverUpdate);
          },
          close(rejection) {
            removeSubscriber();
            rejectConnection(rejection);
          },
        };
        // A duplicate that arrives out of order belongs to an earlier connection, so it gets no reply.
        handleCommand = (command, sendReply) =>
          handleRequest(
            serverProcess.admissionContext,
            admittedClient.runner,
            sendReply ? subscriber : { ...subscriber },
            'command',
            cloneMessage(command),
            sendReply ?? (() => undefined),
          );
        removeSubscriber = () => {
          handleCommand = null;
          for (const group of serverProcess.groups.values()) group.delete(subscriber);
          admittedClient.runner.publisher.removeSubscriber(subscriber);
        };
        admittedClient.runner.addSubscriber(subscriber);
      }
      sendUpstream(() => (serverProcess.isAlive ? void handleHandshake() : dropConnection()));

      function sendRequest(command: Command, onReply: (reply: Reply | null) => void) {
        const settleRequest = (reply: Reply | null) => {
          if (!pendingRequests.delete(settleRequest)) return;
          if (reply && reply.rejected !== 'unavailable') finalReplies.set(command.id, reply);
          onReply(reply);
        };
        pendingRequests.add(settleRequest);
        clock.scheduleTask(REPLY_TIMEOUT_MS, () => isClosed || settleRequest(null));
        if (shouldInjectFault('command dropped', 2)) return;

        const deliverCommand = (reply?: (reply: Reply) => void) =>
          serverProcess.isAlive && handleCommand?.(command, reply);
        sendUpstream(() =>
          deliverCommand((reply) => {
            const replyCopy = cloneMessage(reply);
            // Losing a reply also drops the connection. Otherwise the client could not detect the missed message.
            sendToClient(() => (shouldInjectFault('reply dropped', 3) ? dropConnection() : settleRequest(replyCopy)));
          }),
        );
        if (shouldInjectFault('command repeated', 8)) clock.scheduleTask(randomBelow(6000), () => deliverCommand());
      }
      return { sendRequest, dropConnection };
    }

    connection = openConnection();
    return {
      sendRequest(event, message, onReply) {
        if (event !== 'command') throw new Error(`The simulated network carries only commands, but got a ${event}.`);
        const command = message as Command;
        sentCommands.set(command.id, command);
        if (connection) connection.sendRequest(command, onReply);
        else clock.scheduleTask(0, () => onReply(null));
      },
      checkLiveness: () => connection?.dropConnection(),
      close() {
        isClosed = true;
        connection?.dropConnection();
      },
    };
  };

  return {
    createTransport,
    sentCommands,
    finalReplies,
    errorReports,
    startRoom: (hostTokenHash: string) =>
      createRoom(processes[0]!.admissionContext, {
        principal: { token: hostTokenHash, isRoomCreator: true },
        address: '',
        origin: null,
        rehearsal: false,
      }) as Promise<string>,

    /**
     * Restarts a random process. If `isGraceful`, it first completes the commands that it has accepted; otherwise it
     * crashes.
     */
    restartProcess(isGraceful: boolean) {
      const index = randomBelow(processCount);
      const serverProcess = processes[index]!;
      const killProcess = () => {
        if (!serverProcess.isAlive) return;
        serverProcess.isAlive = false;
        for (const dropConnection of serverProcess.dropCallbacks) clock.scheduleTask(randomBelow(300), dropConnection);
        clock.scheduleTask(randomBelow(3000), () => (processes[index] = startProcess()));
      };
      if (isGraceful) void serverProcess.admissionContext.rooms.stop().then(killProcess);
      else killProcess();
    },
  };
}
export type SimulatedNetwork = ReturnType<typeof createSimulatedNetwork>;
