import type { Clock } from '#lib/clock.ts';

/** The number of socket writes that a room may make before it yields to other rooms. They take a few milliseconds. */
export const MAX_SENDS_PER_TICK = 100;

/**
 * FIFO send queue. Yields to the event loop after `MAX_SENDS_PER_TICK` socket writes, so that a large class does not
 * delay other rooms.
 */
export class SendQueue {
  readonly #clock: Clock;
  readonly #pendingTasks = new Set<{ send: () => void; sendCount: number }>();
  #remainingSendCount = MAX_SENDS_PER_TICK;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Queues `send`, which writes to `sendCount` sockets. It runs synchronously unless the queue has yielded. */
  enqueue(send: () => void, sendCount = 1): void {
    this.#pendingTasks.add({ send, sendCount });
    if (this.#remainingSendCount > 0) this.#processTasks();
  }

  /** Runs all pending tasks synchronously. */
  flush(): void {
    this.#remainingSendCount = Infinity;
    this.#processTasks();
  }

  #processTasks(): void {
    for (const task of this.#pendingTasks) {
      this.#pendingTasks.delete(task);
      task.send();
      this.#remainingSendCount -= task.sendCount;
      if (this.#remainingSendCount > 0) continue;

      this.#clock.scheduleTask(0, () => {
        this.#remainingSendCount = Math.max(this.#remainingSendCount, MAX_SENDS_PER_TICK);
        this.#processTasks();
      });
      return;
    }
  }
}
