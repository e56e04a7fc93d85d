// Tracks whether the database is writable, and the message that users see while it is not.
import type { Clock } from '#lib/clock.ts';
import { type Rejection, createRejection } from '#lib/rejection.ts';
import type { EventStore } from '../storage/event-store.ts';
import { getSqliteErrorCode } from '../storage/sqlite-adapter.ts';
import { DatabaseReplacedError } from '../storage/sqlite-file-guard.ts';
import type { Monitor } from './monitor.ts';

const RECHECK_INTERVAL_MS = 500;
/** `isHealthy` caches its result for this long, which limits the rate of its test writes. */
const CHECK_CACHE_TTL_MS = 1000;
const QUERY_TIMEOUT_MS = 3000;

/** Patterns of SQLite and PostgreSQL error codes, each with its user-facing description. */
const MESSAGES_BY_ERROR_CODE: [RegExp, string][] = [
  [/^(SQLITE_FULL|53100)$/, 'The server’s disk is full'],
  [/^(SQLITE_IOERR|SQLITE_READONLY|SQLITE_CANTOPEN|25006|58)/, 'The server’s disk is full or cannot be written'],
  [/^(SQLITE_BUSY|55P03)/, 'Another program has locked the server’s database'],
  [/^(SQLITE_CORRUPT|XX00[12])/, 'The server’s database is damaged'],
];

export class StorageHealth {
  /** The user-facing error message, or null while the database is healthy. */
  storageError: string | null = null;
  readonly #eventStore: EventStore;
  readonly #clock: Clock;
  readonly #monitor: Monitor;
  readonly #onChange: () => void;
  #lastCheck: { timestamp: number; result: Promise<boolean> } | null = null;
  #cancelRecheck: (() => void) | null = null;
  #isStopped = false;

  constructor(
    { eventStore, clock, monitor }: { eventStore: EventStore; clock: Clock; monitor: Monitor },
    onChange: () => void,
  ) {
    this.#eventStore = eventStore;
    this.#clock = clock;
    this.#monitor = monitor;
    this.#onChange = onChange;
  }

  /** Sets `storageError` until a write succeeds. Returns the rejection for the request that failed with `error`. */
  recordFailure(error: unknown): Rejection {
    const advice =
      error instanceof DatabaseReplacedError
        ? 'Nothing new can be saved. Download the report now, then move the files back or restart the server.'
        : 'Nothing is lost: votes and actions will be saved once the problem is resolved.';
    const storageError = `${describeStorageFailure(error)}. ${advice}`;
    if (storageError !== this.storageError) {
      this.#monitor.logError('The database cannot be used', error);
      this.storageError = storageError;
      this.#onChange();
    }
    this.#scheduleRecheck();
    return createRejection('unavailable', storageError);
  }

  /**
   * Rejects if `promise` does not settle within `QUERY_TIMEOUT_MS`, so that a hung database is detected long before its
   * connection times out.
   */
  applyTimeout<Result>(promise: Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      const cancelTimeout = this.#clock.scheduleTask(QUERY_TIMEOUT_MS, () =>
        reject(new Error(`Database query timed out after ${QUERY_TIMEOUT_MS} ms.`)),
      );
      void promise.then(resolve, reject).finally(cancelTimeout);
    });
  }

  async isHealthy(): Promise<boolean> {
    if (this.#isStopped || this.storageError) return false;
    const now = this.#clock.monotonicNow();
    if (!this.#lastCheck || now - this.#lastCheck.timestamp >= CHECK_CACHE_TTL_MS)
      this.#lastCheck = { timestamp: now, result: this.#checkWritable() };
    return this.#lastCheck.result;
  }

  stop(): void {
    this.#isStopped = true;
    this.#cancelRecheck?.();
  }

  async #checkWritable(): Promise<boolean> {
    try {
      await this.applyTimeout(this.#eventStore.checkWritable());
    } catch (error) {
      this.recordFailure(error);
      return false;
    }
    if (this.storageError) {
      this.#monitor.logInfo('The database is available again');
      this.storageError = this.#lastCheck = null;
      this.#onChange();
    }
    return true;
  }

  #scheduleRecheck(): void {
    if (this.#isStopped) return;
    this.#cancelRecheck ??= this.#clock.scheduleTask(RECHECK_INTERVAL_MS, () => {
      this.#cancelRecheck = null;
      void this.#checkWritable();
    });
  }
}

export function describeStorageFailure(error: unknown): string {
  if (error instanceof DatabaseReplacedError) return 'The server’s data files were removed or replaced';
  // Kysely wraps the error that ended a transaction.
  const codes = [error, error instanceof Error && error.cause].map(
    (candidate) =>
      getSqliteErrorCode(candidate) ??
      (candidate instanceof Error && 'code' in candidate ? String(candidate.code) : ''),
  );
  const match = MESSAGES_BY_ERROR_CODE.find(([pattern]) => codes.some((code) => pattern.test(code)));
  return match?.[1] ?? 'The server cannot reach its database';
}
