// Runs a long computation, written as a generator, in time slices so that it does not block input or rendering.

const TIME_SLICE_MS = 10;

/** Advances `task` for about `TIME_SLICE_MS`. Returns true if it completed. */
export function runTimeSlice(task: Iterator<unknown>): boolean {
  const deadline = performance.now() + TIME_SLICE_MS;
  while (!task.next().done) if (performance.now() > deadline) return false;
  return true;
}

/**
 * Runs `task` to completion, one time slice per macrotask, then calls `onComplete`. Returns a function that cancels it.
 */
export function runInTimeSlices(task: Iterator<unknown>, onComplete?: () => void): () => void {
  const runNextSlice = (): void => {
    if (runTimeSlice(task)) onComplete?.();
    else timer = setTimeout(runNextSlice);
  };
  let timer = setTimeout(runNextSlice);
  return () => clearTimeout(timer);
}
