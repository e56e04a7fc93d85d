import type { Clock } from '#lib/clock.ts';
import type { RandomBelow } from '#lib/perceptron/random.ts';
import type { decideCommand } from '#lib/room/core/decide-command.ts';
import type { Address } from '#lib/room/core/join-address.ts';
import type { Update } from '#lib/room/core/slices.ts';
import type { Limits } from '../limits.ts';
import type { EventStore } from '../storage/event-store.ts';
import type { StorageHealth } from '../observability/storage-health.ts';
import type { Monitor } from '../observability/monitor.ts';
import type { RoomClock } from './room-clock.ts';
import type { LoadedRoom } from './room-loader.ts';
import type { SendQueue } from './send-queue.ts';

/** The rules, I/O and system services that rooms use. They are injected, so that a test can replace any of them. */
export interface RoomDependencies {
  decideCommand: typeof decideCommand;
  eventStore: EventStore;
  clock: Clock;
  limits: Limits;
  monitor: Monitor;
  randomBelow: RandomBelow;
  getAddresses: () => readonly Address[];
  /** Encodes `update` once, and sends it to every subscriber in the group `groupName`. */
  broadcast: (groupName: string, update: Update) => void;
}

/** A room in memory, with everything that its runner, writer and publisher share. */
export interface RoomContext extends RoomDependencies, LoadedRoom {
  id: number;
  code: string;
  clock: RoomClock;
  sendQueue: SendQueue;
  health: StorageHealth;
  countSuspensions: () => number;
  /** Logs `error` with the room's code. */
  logError: Monitor['logError'];
}
