// Keeps one room synchronized with its event log, to which other processes may also append.
import { isAuthorized } from '#lib/auth/authorize.ts';
import type { Principal } from '#lib/auth/principal.ts';
import type { Clock } from '#lib/clock.ts';
import type { Reply } from '#lib/protocol/messages.ts';
import { isRejection, type Rejection, createRejection } from '#lib/rejection.ts';
import { applyEvent, type RoomEvent } from '#lib/room/core/events.ts';
import type { Command, ServerCommand } from '#lib/room/core/commands.ts';
import { getCommandDefinition } from '#lib/room/core/decide-command.ts';
import type { Decision } from '#lib/room/core/command-definition.ts';
import { cloneRoom } from '#lib/room/core/clone-room.ts';
import { getPendingQuestion, type Room } from '#lib/room/core/state.ts';
import { wrapReplayErrors } from './room-loader.ts';
import type { RoomPublisher } from './room-publisher.ts';
import type { RoomContext } from './room-dependencies.ts';
import type { Subscriber } from './subscriber-registry.ts';

const TIME_SLICE_MS = 5;
const MAX_ATTEMPTS = 50;
/** Long enough for every client to reconnect and resend its vote. */
export const RESEND_WINDOW_MS = 4000;

export interface CommandRequest {
  command: Command | ServerCommand;
  /** Absent if the server issued the command. */
  principal?: Principal;
  sender?: Subscriber;
  reply?: (reply: Reply) => void;
}

interface CommandOutcome {
  request: CommandRequest;
  event?: RoomEvent;
  rejection?: Rejection;
}

/** The room has been deleted. */
export class RoomDeletedError extends Error {}

/** The event log has lost commits that this process has seen, as after a restore or a failover to a lagging standby. */
export class LogTruncatedError extends Error {}

/** Commits batches of commands to one room. Calls to `commitBatch` must not overlap. */
export class RoomWriter {
  /** Whether any events have been read that another process may have written. */
  isShared = false;
  readonly #context: RoomContext;
  readonly #publisher: RoomPublisher;
  /** A copy of the room that commands are decided against. Null while it may contain uncommitted events. */
  #draft: Room | null = null;
  /** True after a crash, a failed commit or a suspension, any of which may have delayed votes. */
  #needsResume = true;
  #hasFailed = false;
  #suspensionCount: number;
  #resendWindow: { questionId?: number; deadline: number } = { deadline: 0 };

  /** Each event is passed to `publisher` once it is durable, immediately after it is applied to the room. */
  constructor(context: RoomContext, publisher: RoomPublisher) {
    this.#context = context;
    this.#publisher = publisher;
    this.#suspensionCount = context.countSuspensions();
    this.#startResendWindow();
  }

  /**
   * Executes `batch` in one commit. Resolves only when every outcome, including a rejection, was decided against the
   * complete event log. If `isStale`, or after a failure, it reads the event log first.
   */
  async commitBatch(batch: CommandRequest[], isStale: boolean): Promise<CommandOutcome[]> {
    try {
      if (isStale || this.#hasFailed) await this.#applyNewEvents();
      this.#hasFailed = false;
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        const outcomes = await this.#tryCommit(batch);
        if (!outcomes) continue;
        this.#needsResume = false;
        return outcomes;
      }
      throw new Error(
        `Commit to room ${this.#context.code} failed: sequence conflict in all ${MAX_ATTEMPTS} attempts.`,
      );
    } catch (error) {
      this.#hasFailed = true;
      this.#startResendWindow();
      throw error;
    }
  }

  /**
   * Starts a window in which delayed votes can arrive, so that a Reveal that was delayed with them does not precede
   * them.
   */
  #startResendWindow(): void {
    this.#needsResume = true;
    const { room, clock } = this.#context;
    this.#resendWindow = { questionId: room.displayedQuestion?.id, deadline: clock.monotonicNow() + RESEND_WINDOW_MS };
  }

  /** Votes cast during a suspension arrive after it, as they do after a restart. */
  #checkSuspension(): void {
    const suspensionCount = this.#context.countSuspensions();
    if (suspensionCount === this.#suspensionCount) return;
    this.#suspensionCount = suspensionCount;
    this.#startResendWindow();
  }

  /** Returns null if the event log has advanced, in which case `batch` must be decided again. */
  async #tryCommit(batch: CommandRequest[]): Promise<CommandOutcome[] | null> {
    const { id, code, room, eventStore, clock } = this.#context;
    const draft = this.#draft ?? cloneRoom(room);
    this.#draft = null;
    for (const { command, principal } of batch) {
      if (principal && isAuthorized(principal, 'run-room', draft))
        await runInTimeSlices(getCommandDefinition(command).precompute?.(draft, command) ?? [], clock);
    }

    this.#checkSuspension();
    const resumeRequest: CommandRequest = { command: { type: 'resume', id: `resume:${room.seq}` } };
    const requests = this.#needsResume ? [resumeRequest, ...batch] : batch;
    const outcomes = requests.map((request) => this.#decideOnDraft(draft, request));
    const events = outcomes.flatMap(({ event }) => event ?? []);
    if (events.length === 0) {
      this.#draft = draft;
      return batch.length > 0 && (await this.#applyNewEvents()) ? null : outcomes;
    }

    const appendedSize = await eventStore.append(id, room.seq, events);
    if (appendedSize === null) {
      if (await this.#applyNewEvents()) return null;
      if ((await eventStore.findRoomId(code)) !== id) throw new RoomDeletedError();
      throw new LogTruncatedError(`Event log is truncated: it ends before seq ${room.seq}.`);
    }
    this.#draft = draft;
    this.#context.logSize += appendedSize;
    for (const { event, request } of outcomes) {
      if (!event) continue;
      applyEvent(room, event);
      this.#publisher.publishEvent(event, request.sender);
    }
    return outcomes;
  }

  #decideOnDraft(draft: Room, request: CommandRequest): CommandOutcome {
    const { command, principal = { token: null } } = request;
    const { decideCommand, clock, randomBelow, limits, logSize, logError } = this.#context;
    this.#synchronizeClock(draft);
    const now = clock.now();
    const { questionId, deadline } = this.#resendWindow;
    const isAwaitingVotes =
      draft.displayedQuestion?.state === 'open' &&
      draft.displayedQuestion.id === questionId &&
      clock.monotonicNow() < deadline;
    let decision: Decision;
    try {
      decision = decideCommand(draft, command, {
        principal,
        now,
        randomBelow,
        isLogFull: logSize >= limits.logSize,
        isAwaitingVotes,
      });
    } catch (error) {
      // An exception in one command must not fail the rest of its batch.
      logError('A command could not be decided', error, { command: command.type });
      decision = createRejection('bad-message', 'The server could not perform that action.');
    }

    if (decision === null) return { request };
    if (isRejection(decision)) return { request, rejection: decision };
    const event = { ...decision, id: command.id, timestamp: now };
    applyEvent(draft, event);
    return { request, event };
  }

  /** The room's clock follows the system clock, except during a timed vote. */
  #synchronizeClock(room: Room): void {
    if (room.dueAt === null || !getPendingQuestion(room)) this.#context.clock.synchronize();
  }

  /** Applies the events after `room.seq` to `room` and `#draft`. Returns true if any were read. */
  async #applyNewEvents(): Promise<boolean> {
    const { id, room, eventStore, clock } = this.#context;
    const { events, size } = await eventStore.read(id, room.seq);
    this.#context.logSize += size;
    for (const event of events) {
      const { dueAt: previousDueAt } = room;
      this.#synchronizeClock(room);
      wrapReplayErrors(() => {
        applyEvent(room, event);
        if (this.#draft) applyEvent(this.#draft, event);
      });
      if (room.dueAt !== previousDueAt) clock.synchronizeWithEvent(event.timestamp, this.#needsResume);
      this.#publisher.publishEvent(event);
    }
    this.isShared ||= events.length > 0;
    return events.length > 0;
  }
}

async function runInTimeSlices(steps: Iterable<void>, clock: Clock): Promise<void> {
  const iterator = steps[Symbol.iterator]();
  for (let yieldTime = clock.monotonicNow() + TIME_SLICE_MS; !iterator.next().done;) {
    if (clock.monotonicNow() < yieldTime) continue;
    await new Promise<void>((resolve) => clock.scheduleTask(0, resolve));
    yieldTime = clock.monotonicNow() + TIME_SLICE_MS;
  }
}
