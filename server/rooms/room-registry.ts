// The cache of rooms in memory. A room is loaded from the event store on demand, and evicted when idle.
import type { Rejection } from '#lib/rejection.ts';
import { NO_ROOM_REJECTION } from '#lib/room/core/room-code.ts';
import type { SliceName } from '#lib/room/core/slices.ts';
import { scheduleRecurringTask } from '../clock.ts';
import { UnreadableLogError } from '../storage/event-store.ts';
import { StorageHealth } from '../observability/storage-health.ts';
import { createSuspensionDetector, HEARTBEAT_INTERVAL_MS } from '../observability/suspension-detector.ts';
import { ROOM_DAMAGED, loadRoom } from './room-loader.ts';
import { RoomRunner, SERVER_STOPPING } from './room-runner.ts';
import type { RoomDependencies, RoomContext } from './room-dependencies.ts';
import { createRoomClock } from './room-clock.ts';
import { SendQueue } from './send-queue.ts';

export const IDLE_TIMEOUT_MS = 5 * 60_000;
/**
 * How often the event store is polled for other processes' commits, in case a notification was lost. SQLite sends none.
 */
const POLL_INTERVAL_MS = 500;

export class RoomRegistry {
  readonly health: StorageHealth;
  readonly #dependencies: RoomDependencies;
  readonly #countSuspensions: () => number;
  /** The load in progress for each room code, shared by concurrent callers. */
  readonly #pendingLoads = new Map<string, Promise<RoomRunner | Rejection>>();
  /** Clients identify a room by its code, and the event store by its ID. */
  readonly #runnersByCode = new Map<string, RoomRunner>();
  readonly #runnersById = new Map<number, RoomRunner>();
  /** Disposed when the registry stops. */
  readonly #timers = new DisposableStack();

  constructor(dependencies: RoomDependencies) {
    const { clock, eventStore } = dependencies;
    this.#dependencies = dependencies;
    this.health = new StorageHealth(dependencies, () => this.broadcastSlice('storageError'));
    this.#countSuspensions = createSuspensionDetector(clock, () => {
      for (const runner of this.loadedRunners) runner.resumeVote();
    });
    this.#timers.defer(scheduleRecurringTask(clock, HEARTBEAT_INTERVAL_MS, this.#countSuspensions));
    this.#timers.defer(scheduleRecurringTask(clock, IDLE_TIMEOUT_MS, () => this.#evictIdleRooms()));
    this.#timers.defer(scheduleRecurringTask(clock, POLL_INTERVAL_MS, () => this.#pollEventStore()));
    eventStore.onRoomChange((id) => this.#handleExternalWrite(this.#runnersById.get(id)));
  }

  async getRunner(code: string): Promise<RoomRunner | Rejection> {
    const runner = this.#runnersByCode.get(code);
    if (runner) {
      runner.wasAccessed = true;
      return runner;
    }
    const loadPromise =
      this.#pendingLoads.get(code) ?? this.#loadRunner(code).finally(() => this.#pendingLoads.delete(code));
    this.#pendingLoads.set(code, loadPromise);
    return loadPromise;
  }

  get loadedRunners(): RoomRunner[] {
    return [...this.#runnersById.values()];
  }

  /** Sends a slice that depends on the server's state to every room in memory. */
  broadcastSlice(sliceName: SliceName): void {
    for (const { publisher } of this.loadedRunners) publisher.broadcastSlices([sliceName]);
  }

  async stop(): Promise<void> {
    this.#timers.dispose();
    this.health.stop();
    await Promise.all(this.loadedRunners.map((runner) => runner.stop()));
  }

  async #loadRunner(code: string): Promise<RoomRunner | Rejection> {
    const { eventStore, clock, monitor } = this.#dependencies;
    const logError: RoomContext['logError'] = (message, error, fields) =>
      monitor.logError(message, error, { room: code, ...fields });
    try {
      const id = await eventStore.findRoomId(code);
      if (id === null) return NO_ROOM_REJECTION;
      const loadedRoom = await loadRoom(eventStore, id);
      if (this.#timers.disposed) return SERVER_STOPPING;
      const context = {
        ...this.#dependencies,
        ...loadedRoom,
        id,
        code,
        logError,
        clock: createRoomClock(clock, loadedRoom.lastEventAt),
        sendQueue: new SendQueue(clock),
        health: this.health,
        countSuspensions: this.#countSuspensions,
      };
      const runner: RoomRunner = new RoomRunner(context, () => {
        if (this.#runnersById.get(id) !== runner) return;
        this.#runnersByCode.delete(code);
        this.#runnersById.delete(id);
      });
      this.#runnersByCode.set(code, runner);
      this.#runnersById.set(id, runner);
      return runner;
    } catch (error) {
      if (!(error instanceof UnreadableLogError)) return this.health.recordFailure(error);
      logError('A room is damaged', error);
      return ROOM_DAMAGED;
    }
  }

  /**
   * Handles another process's write to a room. A room without subscribers here is evicted, leaving it to that process.
   * If that process crashes, the room is then loaded afresh, so a timed vote gets its grace period.
   */
  #handleExternalWrite(runner: RoomRunner | undefined): void {
    if (runner?.publisher.isEmpty) runner.evict();
    else void runner?.catchUp();
  }

  async #pollEventStore(): Promise<void> {
    const runners = this.loadedRunners;
    if (runners.length === 0) return;
    try {
      const latestCommitSeqs = await this.health.applyTimeout(
        this.#dependencies.eventStore.getLatestCommitSeqs(runners.map(({ id }) => id)),
      );
      for (const runner of runners) {
        const latestCommitSeq = latestCommitSeqs.get(runner.id);
        if (latestCommitSeq === undefined) runner.evict(NO_ROOM_REJECTION);
        else if (latestCommitSeq > runner.room.seq && !runner.isWriting) this.#handleExternalWrite(runner);
      }
    } catch (error) {
      if (!this.#timers.disposed) this.health.recordFailure(error);
    }
  }

  /** Evicts each room that has no subscribers and has not been accessed since the previous call. */
  #evictIdleRooms(): void {
    for (const runner of this.loadedRunners) {
      if (!runner.wasAccessed && runner.publisher.isEmpty) runner.evict();
      runner.wasAccessed = false;
    }
  }
}
