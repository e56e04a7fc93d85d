// A client's connection to a room: stores the received slices, and delivers commands and queries with retries.
import { createStore, type StoreApi } from 'zustand/vanilla';
import { type Handshake, PROTOCOL_VERSION, type Reply, type RequestEvent } from '../protocol/messages.ts';
import type { Rejection } from '../rejection.ts';
import type { Command, JoinCommand } from '../room/core/commands.ts';
import { decodeDeltas } from '../room/core/deltas.ts';
import type { Query, QueryResult } from '../room/core/queries.ts';
import type { Update } from '../room/core/slices.ts';
import { type Device, generateCommandId } from './device.ts';
import type { TransportFactory } from './transport.ts';

export type ConnectionStatus = 'connecting' | 'connected' | 'reconnecting' | Rejection;

export interface ConnectionState {
  connectionStatus: ConnectionStatus;
  /** The server's error message while it cannot save a pending command, or null. */
  storageError: string | null;
  /** Null until the first snapshot. */
  slices: Update | null;
}

/** `Omit` for each member of a union. */
export type WithoutKeys<Union, Key extends string> = Union extends unknown ? Omit<Union, Key> : never;

export interface Connection {
  code: string;
  store: StoreApi<ConnectionState>;
  /**
   * Resends `command`, across reconnects, until the server sends a final reply. Returns a function that cancels the
   * retries.
   */
  deliverCommand(command: Command, onReply: (reply: Reply) => void): () => void;
  /** Delivers `input` under a new command ID. Resolves with the rejection, or with null once it is accepted. */
  sendCommand(input: WithoutKeys<Command, 'id'>): Promise<Rejection | null>;
  /** Like `deliverCommand`, for a read. The result includes every write that was acknowledged before this call. */
  deliverQuery<Request extends Query>(
    query: Request,
    onResult: (result: QueryResult<Request> | Rejection) => void,
  ): () => void;
  checkLiveness(): void;
  close(): void;
}

/** Called with the received slices just before they are written to the store. */
export type SliceListener = (slices: Partial<Update>, source: 'snapshot' | 'update' | 'reply') => void;

interface Delivery {
  event: RequestEvent;
  message: Command | Query;
  onReply: (reply: Reply) => void;
  isInFlight: boolean;
}

type JoinDelivery = Delivery & { message: JoinCommand };

const RETRY_DELAY_MS = 500;
/** The wall clock gains more than this on the monotonic clock only if the device slept or its clock was set. */
const MAX_CLOCK_DRIFT_MS = 1000;

export function connectToRoom(
  createTransport: TransportFactory,
  device: Device,
  handshake: Omit<Handshake, 'protocol' | 'join'>,
  onSlices?: SliceListener,
): Connection {
  const store = createStore<ConnectionState>(() => ({
    connectionStatus: 'connecting',
    storageError: null,
    slices: null,
  }));
  const deliveries = new Set<Delivery>();
  const getClockOffsetMs = (): number => device.clock.now() - device.clock.monotonicNow();
  let clockOffsetMs = getClockOffsetMs();

  const transport = createTransport(
    {
      ...handshake,
      protocol: PROTOCOL_VERSION,
      // A join that is pending when the transport connects is sent in the handshake, which saves a round trip.
      get join() {
        return findPendingJoin()?.message;
      },
    },
    {
      onSnapshot(snapshot) {
        const slices = addLocalDeadline(snapshot);
        onSlices?.(slices, 'snapshot');
        store.setState({ connectionStatus: 'connected', slices });
        // If the join in the handshake failed, it is resent as a command, whose reply gives the reason.
        const pendingJoin = findPendingJoin();
        if (pendingJoin && slices.studentInfo) finishDelivery(pendingJoin, {});
        sendPendingDeliveries();
      },
      onUpdate(update) {
        const { slices } = store.getState();
        if (slices && update.seq >= slices.seq) mergeSlices(addLocalDeadline(decodeDeltas(slices, update)), 'update');
      },
      onDisconnect: () => store.setState({ connectionStatus: 'reconnecting' }),
      onRejected: (rejection) => store.setState({ connectionStatus: rejection }),
    },
  );

  /**
   * Converts `msLeft` to `endsAt` on the local monotonic clock. Only a duration is transmitted, so a wrong device clock
   * does not affect the countdown.
   */
  function addLocalDeadline(update: Update): Update {
    const { question } = update;
    if (question?.state !== 'open' || question.msLeft === undefined) return update;
    return { ...update, question: { ...question, endsAt: device.clock.monotonicNow() + question.msLeft } };
  }

  function mergeSlices(update: Partial<Update>, source: 'update' | 'reply'): void {
    onSlices?.(update, source);
    store.setState(({ slices }) => ({ slices: slices && { ...slices, ...update } }));
  }

  function sendPendingDeliveries(): void {
    if (store.getState().connectionStatus !== 'connected') return;
    for (const delivery of deliveries) if (!delivery.isInFlight) sendDelivery(delivery);
  }

  function sendDelivery(delivery: Delivery): void {
    delivery.isInFlight = true;
    transport.sendRequest(delivery.event, delivery.message, (reply) => {
      delivery.isInFlight = false;
      if (!reply || reply.rejected === 'unavailable') {
        if (reply) store.setState({ storageError: reply.message });
        device.clock.scheduleTask(RETRY_DELAY_MS, sendPendingDeliveries);
        return;
      }

      const { studentInfo, answer, pairing } = reply;
      mergeSlices(
        { ...(studentInfo && { studentInfo }), ...(answer && { answer }), ...(pairing && { pairing }) },
        'reply',
      );
      finishDelivery(delivery, reply);
    });
  }

  function finishDelivery(delivery: Delivery, reply: Reply): void {
    store.setState({ storageError: null });
    if (deliveries.delete(delivery)) delivery.onReply(reply);
  }

  function findPendingJoin(): JoinDelivery | undefined {
    return [...deliveries].find((delivery): delivery is JoinDelivery => delivery.message.type === 'join');
  }

  function startDelivery(event: RequestEvent, message: Command | Query, onReply: Delivery['onReply']): () => void {
    const delivery = { event, message, onReply, isInFlight: false };
    deliveries.add(delivery);
    sendPendingDeliveries();
    return () => deliveries.delete(delivery);
  }

  return {
    code: handshake.room,
    store,
    deliverCommand: (command, onReply) => startDelivery('command', command, onReply),
    sendCommand: (input) =>
      new Promise((resolve) => {
        const command = { ...input, id: generateCommandId(device) };
        startDelivery('command', command, (reply) => resolve(reply.rejected ? reply : null));
      }),
    deliverQuery: (query, onResult) =>
      startDelivery('query', query, (reply) =>
        onResult(reply.rejected ? reply : (reply.result as QueryResult<typeof query>)),
      ),
    checkLiveness: () => {
      // A monotonic clock may stop during sleep, so only a new snapshot can correct a countdown.
      const previousOffsetMs = clockOffsetMs;
      clockOffsetMs = getClockOffsetMs();
      transport.checkLiveness({ forceReconnect: clockOffsetMs - previousOffsetMs > MAX_CLOCK_DRIFT_MS });
    },
    close() {
      deliveries.clear();
      transport.close();
    },
  };
}
