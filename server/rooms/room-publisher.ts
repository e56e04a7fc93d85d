// Sends each subscriber of a room the slices that its view may see. It reads committed state only.
import { isAuthorized } from '#lib/auth/authorize.ts';
import { type Rejection, createRejection } from '#lib/rejection.ts';
import { getChangedSlices, type EventPayload, getEventDefinition } from '#lib/room/core/events.ts';
import { type Baseline, encodeDeltas } from '#lib/room/core/deltas.ts';
import { buildPrivateSlices, type PrivateSliceName } from '#lib/room/core/private-slices.ts';
import {
  buildSlices,
  type SliceName,
  SLICE_NAMES_BY_VIEW,
  type Update,
  type View,
  VIEWS,
} from '#lib/room/core/slices.ts';
import { splitEvent } from '#lib/room/core/command-definition.ts';
import { ROOM_DAMAGED } from './room-loader.ts';
import { SubscriberRegistry, type Subscriber } from './subscriber-registry.ts';
import type { RoomContext } from './room-dependencies.ts';

const HOST_REVOKED = createRejection('not-host', 'This device is no longer one of the room’s hosts.');

/** The broadcast delay for counts that a join or a vote changes. */
const COUNT_BROADCAST_DELAY_MS = 100;
/**
 * The cost of these slices grows with the class or dataset size, so each is broadcast after a delay and never blocks a
 * host command.
 */
const EXPENSIVE_SLICE_DELAYS_MS: Partial<Record<SliceName, number>> = {
  roster: 500,
  diagnosis: 300,
  separable: 1,
};

const PRIVATE_SLICE_NAMES_BY_VIEW: Partial<Record<View, PrivateSliceName[]>> = {
  student: ['studentInfo', 'answer'],
  console: ['device'],
};

export class RoomPublisher {
  readonly #context: RoomContext;

  readonly #subscribers: SubscriberRegistry;
  /** The slices most recently sent to each view. */
  readonly #baselines: Record<View, Baseline> = { student: {}, screen: {}, stage: {}, console: {} };
  readonly #scheduledSlices = new Set<SliceName>();

  constructor(context: RoomContext) {
    this.#context = context;

    this.#subscribers = new SubscriberRegistry(context.code);
  }

  get isEmpty(): boolean {
    return this.#subscribers.all.size === 0;
  }

  addSubscriber(subscriber: Subscriber): void {
    const rejection = this.#checkSubscriberLimits(subscriber);
    if (rejection) {
      subscriber.close(rejection);
      return;
    }
    this.#subscribers.add(subscriber);
    this.#subscribeToView(subscriber);
  }

  closeSubscribers(rejection?: Rejection): void {
    for (const subscriber of this.#subscribers.all) subscriber.close(rejection);
  }

  /**
   * Returns a rejection if a limit is reached. Hosts and joined students are exempt from `subscribersPerRoom`, so they
   * can always reconnect.
   */
  #checkSubscriberLimits({ principal }: Subscriber): Rejection | null {
    const { tabsPerDevice, subscribersPerRoom } = this.#context.limits;
    if (this.#subscribers.getByToken(principal.token).length >= tabsPerDevice) {
      return createRejection(
        'too-many',
        `This browser has the room open in ${tabsPerDevice} tabs. Close some, then reload.`,
      );
    }
    if (
      this.#subscribers.all.size < subscribersPerRoom ||
      isAuthorized(principal, 'bypass-admission-limits', this.#context.room)
    )
      return null;
    return createRejection('too-many', `This room has ${subscribersPerRoom} pages open, which is its limit.`);
  }

  /** Subscribes and sends the snapshot in the same tick, so that no update is missed between the two. */
  #subscribeToView(subscriber: Subscriber): void {
    const { room } = this.#context;
    const { view, principal } = subscriber;
    const token = principal.token ?? '';
    if (view === 'console' && !isAuthorized(principal, 'view-console', room)) {
      subscriber.send('snapshot', { seq: room.seq, ...buildPrivateSlices(room, token, ['pairing']) });
      return;
    }

    // Send any scheduled roster update to the other consoles now, so that all consoles share this snapshot as their
    // baseline.
    if (view === 'console' && this.#scheduledSlices.has('roster')) this.broadcastSlices(['roster']);
    const snapshot = this.#buildUpdate(SLICE_NAMES_BY_VIEW[view]);
    if (!snapshot) {
      subscriber.close(ROOM_DAMAGED);
      return;
    }
    this.#subscribers.assignToGroup(subscriber);
    Object.assign(this.#baselines[view], snapshot);
    subscriber.send('snapshot', {
      ...snapshot,
      ...buildPrivateSlices(room, token, PRIVATE_SLICE_NAMES_BY_VIEW[view] ?? []),
    });
    if (view === 'student') this.#scheduleBroadcast('tally');
  }

  removeSubscriber(subscriber: Subscriber): void {
    this.#subscribers.remove(subscriber);
    if (subscriber.view === 'student') this.#scheduleBroadcast('tally');
  }

  /**
   * Publishes `event`, which has just been applied to the room. `sender` receives its private slices in the reply
   * instead.
   */
  publishEvent(event: EventPayload, sender?: Subscriber): void {
    for (const payload of splitEvent(event)) this.#publishToDevices(payload, sender);
    const sliceNames = getChangedSlices(event, this.#context.room);
    const isDelayed = (name: SliceName): boolean =>
      getEventDefinition(event).isBroadcastDelayed ?? name in EXPENSIVE_SLICE_DELAYS_MS;
    this.broadcastSlices(sliceNames.filter((name) => !isDelayed(name)));
    for (const name of sliceNames.filter(isDelayed)) this.#scheduleBroadcast(name);
  }

  #publishToDevices(payload: EventPayload, sender?: Subscriber): void {
    const { room, sendQueue } = this.#context;
    const { privateUpdate, getChangedHost } = getEventDefinition(payload);
    if (privateUpdate) {
      for (const token of privateUpdate.listTokens(room, payload)) {
        for (const subscriber of this.#subscribers.getByToken(token)) {
          if (subscriber === sender) continue;
          const update = { seq: room.seq, ...buildPrivateSlices(room, token, privateUpdate.sliceNames) };
          sendQueue.enqueue(() => subscriber.send('update', update));
        }
      }
    }
    if (!getChangedHost) return;
    for (const subscriber of this.#subscribers.getByToken(getChangedHost(payload))) {
      if (!isAuthorized(subscriber.principal, 'view-console', room)) subscriber.close(HOST_REVOKED);
      else if (subscriber.view === 'console') this.#subscribeToView(subscriber);
    }
  }

  /** Sends each view the slices in `sliceNames` that it is permitted to see. */
  broadcastSlices(sliceNames: readonly SliceName[]): void {
    const { sendQueue, broadcast } = this.#context;
    // Host views go first, because they have far fewer subscribers than the student view.
    for (const view of VIEWS.toReversed()) {
      const permittedNames = sliceNames.filter((sliceName) => SLICE_NAMES_BY_VIEW[view].includes(sliceName));
      if (permittedNames.length === 0 || this.#subscribers.countSubscribers(view) === 0) continue;
      const slices = this.#buildUpdate(permittedNames);
      if (!slices) continue;
      const update = encodeDeltas(this.#baselines[view], slices);
      Object.assign(this.#baselines[view], slices);
      for (const { name: groupName, subscribers } of this.#subscribers.groups[view])
        sendQueue.enqueue(() => broadcast(groupName, update), subscribers.size);
    }
  }

  #scheduleBroadcast(sliceName: SliceName): void {
    if (this.#scheduledSlices.has(sliceName)) return;
    this.#scheduledSlices.add(sliceName);
    this.#context.clock.scheduleTask(EXPENSIVE_SLICE_DELAYS_MS[sliceName] ?? COUNT_BROADCAST_DELAY_MS, () => {
      this.#scheduledSlices.delete(sliceName);
      this.broadcastSlices([sliceName]);
    });
  }

  /**
   * Returns null if invalid room data makes a slice throw. That must not affect the other views or crash the process.
   */
  #buildUpdate(sliceNames: readonly SliceName[]): Update | null {
    const { room, getAddresses, clock, health, logError } = this.#context;
    const sliceContext = {
      addresses: getAddresses(),
      now: clock.now(),
      remoteStudentCount: this.#subscribers.remoteStudents.size,
      storageError: health.storageError,
    };
    try {
      return buildSlices(room, sliceNames, sliceContext);
    } catch (error) {
      logError('A view of a room could not be built', error);
      return null;
    }
  }
}
