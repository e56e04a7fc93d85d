// Runs one room: groups commands into batches, and sends no reply or update until a batch is committed.
import { isAuthorized } from '#lib/auth/authorize.ts';
import type { Principal } from '#lib/auth/principal.ts';
import type { Reply } from '#lib/protocol/messages.ts';
import { type Rejection, createRejection } from '#lib/rejection.ts';
import { NO_ROOM_REJECTION } from '#lib/room/core/room-code.ts';
import { getCommandDefinition } from '#lib/room/core/decide-command.ts';
import { type Query, resolveQuery } from '#lib/room/core/queries.ts';
import { getPendingQuestion, type Room } from '#lib/room/core/state.ts';
import { computeTick } from '#lib/perceptron/run/play-speed.ts';
import { UnreadableLogError } from '../storage/event-store.ts';
import { DatabaseReplacedError } from '../storage/sqlite-file-guard.ts';
import { RoomPublisher } from './room-publisher.ts';
import { ROOM_DAMAGED } from './room-loader.ts';
import { CommitRateLimiter } from './commit-rate-limiter.ts';
import type { Subscriber } from './subscriber-registry.ts';
import { createRehearsalSimulator, type RehearsalSimulator } from './rehearsal-simulator.ts';
import type { RoomContext } from './room-dependencies.ts';
import { RoomDeletedError, LogTruncatedError, type CommandRequest, RoomWriter } from './room-writer.ts';

/** Resolving a query takes about as long as this many socket writes. A whole class sends one when its room ends. */
const QUERY_SEND_COUNT = 20;

/**
 * The batch delay limit for a join, whose sender sees no feedback meanwhile, and for a vote that another process's
 * Reveal could precede.
 */
const SHORT_BATCH_DELAY_MS = 25;
const RETRY_DELAY_MS = 500;

export const SERVER_STOPPING = createRejection('unavailable', 'The server is stopping.');
const ROOM_RELOADING = createRejection('unavailable', 'The room is being reloaded from the database.');

export class RoomRunner {
  readonly id: number;
  /** The committed state. Subscribers see only this. */
  readonly room: Room;
  readonly publisher: RoomPublisher;
  /** While true, the event log may be ahead of `room` because of this process's own commit. */
  isWriting = false;
  /** Set by the registry at each lookup, and cleared by its sweep for idle rooms. */
  wasAccessed = true;
  readonly #context: RoomContext;
  readonly #writer: RoomWriter;
  readonly #rateLimiter = new CommitRateLimiter();

  readonly #rehearsalSimulator: RehearsalSimulator | null;
  readonly #onEvict: () => void;
  readonly #pendingRequests: CommandRequest[] = [];
  /** Called once the next flush has read the event log. */
  readonly #catchUpCallbacks: ((rejection: Rejection | null) => void)[] = [];
  /** Whether the latest flush found the database's files gone, which leaves `room` as the only copy. */
  #isDatabaseReplaced = false;
  #flushPromise: Promise<void> = Promise.resolve();
  #flushTimer: { deadline: number; cancel: () => void } | null = null;
  #tickTimer: { dueAt: number; cancel: () => void } | null = null;
  #isStopped = false;

  /** `onEvict` is called when this runner must be removed from the registry. */
  constructor(context: RoomContext, onEvict: () => void) {
    this.id = context.id;
    this.room = context.room;
    this.#context = context;
    this.#onEvict = onEvict;

    this.publisher = new RoomPublisher(context);
    this.#writer = new RoomWriter(context, this.publisher);
    this.#rehearsalSimulator = this.room.rehearsal
      ? createRehearsalSimulator(context, (request) => this.submitCommand(request))
      : null;
    // Timers are scheduled after the first commit, so a vote whose deadline passed during a crash is extended, not
    // closed.
    this.#scheduleFlush(0);
  }

  addSubscriber(subscriber: Subscriber): void {
    if (this.#isStopped) subscriber.close();
    else this.publisher.addSubscriber(subscriber);
  }

  submitCommand(request: CommandRequest): void {
    if (this.#isStopped) {
      request.reply?.(SERVER_STOPPING);
      return;
    }
    this.#pendingRequests.push(request);
    this.#scheduleFlush(this.#computeBatchDelay(request));
  }

  /**
   * Answers `query` from the committed state, once that includes what other processes have written. If the database's
   * files are gone, it answers from memory, so that a host can still download the report.
   */
  submitQuery(query: Query, principal: Principal, reply: (reply: Reply) => void): void {
    if (this.#isStopped) {
      reply(SERVER_STOPPING);
      return;
    }
    // Catching up also commits the pending votes, so a student's query must not trigger it immediately.
    const delayMs = isAuthorized(principal, 'use-host-limits', this.room) ? 0 : SHORT_BATCH_DELAY_MS;
    void this.catchUp(delayMs).then((rejection) => {
      const failure = this.#isDatabaseReplaced ? null : rejection;
      this.#context.sendQueue.enqueue(() => reply(failure ?? this.#resolveQuery(query, principal)), QUERY_SEND_COUNT);
    });
  }

  /**
   * Resolves to null once `room` includes every event stored before this call, or to a rejection if that fails. The
   * event log is read within `delayMs`.
   */
  catchUp(delayMs = 0): Promise<Rejection | null> {
    if (this.#isStopped) return Promise.resolve(null);
    this.#scheduleFlush(delayMs);
    return new Promise((resolve) => this.#catchUpCallbacks.push(resolve));
  }

  /**
   * After a suspension of the process: commits the grace period of an open vote, and corrects every subscriber's
   * countdown.
   */
  resumeVote(): void {
    if (getPendingQuestion(this.room)?.state !== 'open') return;
    void this.catchUp().then(() => this.publisher.broadcastSlices(['question']));
  }

  /** Commits the commands already accepted, and rejects new ones. */
  async stop(): Promise<void> {
    if (!this.#isStopped) {
      this.#isStopped = true;
      this.#rehearsalSimulator?.stop();
      this.#tickTimer?.cancel();
      this.#flushTimer?.cancel();
      const hasPendingWork = (): boolean => this.#pendingRequests.length + this.#catchUpCallbacks.length > 0;
      this.#flushPromise = this.#flushPromise.then(() => (hasPendingWork() ? this.#flushBatch() : undefined));
    }
    await this.#flushPromise;
    this.#context.sendQueue.flush();
  }

  /**
   * Removes the room from memory. Without a `rejection`, its subscribers reconnect and it is reloaded from the event
   * store.
   */
  evict(rejection?: Rejection): void {
    this.#onEvict();
    void this.stop();
    this.publisher.closeSubscribers(rejection);
  }

  #resolveQuery(query: Query, principal: Principal): Reply {
    try {
      return resolveQuery(this.room, query, principal);
    } catch (error) {
      this.#context.logError('A query could not be resolved', error);
      return ROOM_DAMAGED;
    }
  }

  /**
   * Returns how many milliseconds a command may wait for others to share its commit: 0 for host and server commands.
   */
  #computeBatchDelay({ principal, command }: CommandRequest): number {
    if (!principal || isAuthorized(principal, 'use-host-limits', this.room)) return 0;
    const delayMs = this.#rateLimiter.recordCommand(this.#context.clock.monotonicNow());
    return command.type === 'vote' && !this.#writer.isShared ? delayMs : Math.min(delayMs, SHORT_BATCH_DELAY_MS);
  }

  /**
   * Schedules a flush in `delayMs`. Each vote shortens the delay slightly, so the timer is reset only if that more than
   * halves the remaining time.
   */
  #scheduleFlush(delayMs: number): void {
    const { clock } = this.#context;
    const deadline = clock.monotonicNow() + delayMs;
    if (this.#isStopped || (this.#flushTimer && this.#flushTimer.deadline <= deadline + delayMs)) return;

    this.#flushTimer?.cancel();
    const cancel = clock.scheduleTask(delayMs, () => {
      this.#flushTimer = null;
      this.#flushPromise = this.#flushPromise.then(() => this.#flushBatch());
    });
    this.#flushTimer = { deadline: delayMs === 0 ? -Infinity : deadline, cancel };
  }

  async #flushBatch(): Promise<void> {
    const batch = this.#pendingRequests.splice(0);
    const catchUpCallbacks = this.#catchUpCallbacks.splice(0);
    // Ticks go last. After a stall, the timer that closes a vote fires before the votes that arrived meanwhile are
    // read.
    batch.sort((left, right) => Number(left.command.type === 'tick') - Number(right.command.type === 'tick'));

    const { seq: previousSeq } = this.room;

    let batchRejection: Rejection | null = null;
    this.isWriting = true;
    try {
      for (const { request, rejection } of await this.#writer.commitBatch(batch, catchUpCallbacks.length > 0)) {
        const { command, principal } = request;
        const slices = getCommandDefinition(command).buildReply?.(this.room, command, principal?.token ?? '');
        this.#enqueueReply(request, rejection ? { ...rejection, ...slices } : { ...slices });
      }
      this.#isDatabaseReplaced = false;
      this.#scheduleTick();
      if (!this.#isStopped) this.#rehearsalSimulator?.syncWithRoom();
    } catch (error) {
      batchRejection = this.#handleCommitError(error);
      this.#isDatabaseReplaced = error instanceof DatabaseReplacedError;
      for (const request of batch) this.#enqueueReply(request, batchRejection);
    }
    this.isWriting = false;
    if (this.room.seq > previousSeq) this.#rateLimiter.recordCommit(this.#context.clock.monotonicNow());
    for (const resolve of catchUpCallbacks) resolve(batchRejection);
  }

  /** Queues the reply behind pending updates. Otherwise a reveal could clear the "too late" message that it caused. */
  #enqueueReply({ reply }: CommandRequest, message: Reply): void {
    if (reply) this.#context.sendQueue.enqueue(() => reply(message));
  }

  #handleCommitError(error: unknown): Rejection {
    const { logError, health } = this.#context;
    if (error instanceof RoomDeletedError) {
      this.evict(NO_ROOM_REJECTION);
      return NO_ROOM_REJECTION;
    }
    if (error instanceof UnreadableLogError) {
      logError('A room is damaged', error);
      this.evict(ROOM_DAMAGED);
      return ROOM_DAMAGED;
    }
    if (error instanceof LogTruncatedError) {
      logError('The database has lost a room’s latest events', error);
      this.evict();
      return ROOM_RELOADING;
    }
    // The outcome of the write is unknown until the next flush reads the event log.
    this.#scheduleFlush(RETRY_DELAY_MS);
    return health.recordFailure(error);
  }

  /** Keeps a single timer scheduled for the room's `dueAt`. */
  #scheduleTick(): void {
    const { dueAt, settings, seq } = this.room;
    if (this.#tickTimer?.dueAt === dueAt) return;
    this.#tickTimer?.cancel();
    this.#tickTimer = null;
    if (dueAt === null || this.#isStopped) return;

    // The delay for Play is capped, in case `dueAt` was stored before the system clock was set back.
    const maxDelayMs = getPendingQuestion(this.room) ? Infinity : computeTick(settings.speed).intervalMs;
    const delayMs = Math.min(dueAt - this.#context.clock.now(), maxDelayMs);
    const cancel = this.#context.clock.scheduleTask(Math.max(0, delayMs), () => {
      this.#tickTimer = null;
      this.submitCommand({ command: { type: 'tick', id: `tick:${seq}`, dueAt } });
    });
    this.#tickTimer = { dueAt, cancel };
  }
}
