// Indexes a room's subscribers by token, and by view and broadcast group.
import type { Principal } from '#lib/auth/principal.ts';
import type { Rejection } from '#lib/rejection.ts';
import type { Update, View } from '#lib/room/core/slices.ts';
import { MAX_SENDS_PER_TICK } from './send-queue.ts';

/** One connected client. */
export interface Subscriber {
  view: View;
  principal: Principal;
  /** The client address, for quotas. */
  address: string;
  /** Whether the page was opened at `localhost`, on the server's own machine. */
  isLocal?: boolean;
  joinGroup(groupName: string): void;
  send(event: 'snapshot' | 'update', update: Update): void;
  /** Disconnects the client immediately. Without a `rejection`, the client reconnects. */
  close(rejection?: Rejection): void;
}

/**
 * Up to `MAX_SENDS_PER_TICK` subscribers of one view, so that a broadcast to them fits in one tick of the send queue.
 */
interface BroadcastGroup {
  name: string;
  subscribers: Set<Subscriber>;
}

export class SubscriberRegistry {
  readonly all = new Set<Subscriber>();
  readonly groups: Record<View, BroadcastGroup[]> = { student: [], screen: [], stage: [], console: [] };
  /** A student page at `localhost` does not show that phones can reach the server, so it is not in this set. */
  readonly remoteStudents = new Set<Subscriber>();
  readonly #subscribersByToken = new Map<string | null, Subscriber[]>();
  readonly #roomCode: string;

  constructor(roomCode: string) {
    this.#roomCode = roomCode;
  }

  add(subscriber: Subscriber): void {
    const { token } = subscriber.principal;
    this.all.add(subscriber);
    if (token) this.#subscribersByToken.set(token, [...this.getByToken(token), subscriber]);
  }

  /** Adds `subscriber` to a broadcast group of its view, so that it receives that view's updates. */
  assignToGroup(subscriber: Subscriber): void {
    const groups = this.groups[subscriber.view];
    let group = groups.find(({ subscribers }) => subscribers.size < MAX_SENDS_PER_TICK);
    if (!group) {
      group = { name: `${this.#roomCode}/${subscriber.view}/${groups.length}`, subscribers: new Set() };
      groups.push(group);
    }
    group.subscribers.add(subscriber);
    subscriber.joinGroup(group.name);
    if (subscriber.view === 'student' && !subscriber.isLocal) this.remoteStudents.add(subscriber);
  }

  remove(subscriber: Subscriber): void {
    const { token } = subscriber.principal;
    this.all.delete(subscriber);
    this.remoteStudents.delete(subscriber);
    for (const { subscribers } of this.groups[subscriber.view]) subscribers.delete(subscriber);
    const otherSubscribers = this.getByToken(token).filter((candidate) => candidate !== subscriber);
    if (otherSubscribers.length > 0) this.#subscribersByToken.set(token, otherSubscribers);
    else this.#subscribersByToken.delete(token);
  }

  getByToken(token: string | null): readonly Subscriber[] {
    return this.#subscribersByToken.get(token) ?? [];
  }

  countSubscribers(view: View): number {
    return this.groups[view].reduce((sum, { subscribers }) => sum + subscribers.size, 0);
  }
}
