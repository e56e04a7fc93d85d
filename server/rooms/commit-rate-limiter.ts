// Limits how often students' commands are committed. Each commit syncs the disk, regardless of its size.

/** The longest that a vote waits for its batch. The student's page has already displayed the choice. */
export const MAX_BATCH_DELAY_MS = 200;
/** A batch of this many commands is committed immediately. */
const COMMANDS_PER_TOKEN = 100;
const BUCKET_CAPACITY = 8;

/**
 * A token bucket that gains one token per `MAX_BATCH_DELAY_MS` and one per `COMMANDS_PER_TOKEN` commands. A commit
 * costs one token. So a single vote and a burst are committed immediately, and only a steady low rate is delayed.
 */
export class CommitRateLimiter {
  #tokenCount = BUCKET_CAPACITY;
  #lastRefillTime = 0;

  /** Counts one command received at `now`. Returns how long its commit may be delayed, in milliseconds. */
  recordCommand(now: number): number {
    this.#refillBucket(now, 1 / COMMANDS_PER_TOKEN);
    return Math.max(0, Math.ceil((1 - this.#tokenCount) * MAX_BATCH_DELAY_MS));
  }

  recordCommit(now: number): void {
    this.#refillBucket(now, 0);
    this.#tokenCount = Math.max(0, this.#tokenCount - 1);
  }

  #refillBucket(now: number, extraTokens: number): void {
    const elapsedMs = Math.max(0, now - this.#lastRefillTime);
    this.#tokenCount = Math.min(BUCKET_CAPACITY, this.#tokenCount + extraTokens + elapsedMs / MAX_BATCH_DELAY_MS);
    this.#lastRefillTime = now;
  }
}
