/**
 * A long computation is a generator that yields often. Runs `task` synchronously to its end, and returns its result.
 */
export function runToCompletion<T>(task: Iterator<unknown, T>): T {
  for (;;) {
    const result = task.next();
    if (result.done) return result.value;
  }
}
