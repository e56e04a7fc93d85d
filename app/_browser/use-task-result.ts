import { useEffect, useState } from 'react';
import { runInTimeSlices } from './time-slicing.ts';

/**
 * Runs a task in time slices. Returns its result, or null until it completes. The task restarts when `createTask`
 * changes.
 */
export function useTaskResult<T>(createTask: () => Generator<unknown, T>): T | null {
  const [completion, setCompletion] = useState<{ createTask: typeof createTask; result: T } | null>(null);
  useEffect(() => {
    function* runAndStoreResult(): Generator {
      setCompletion({ createTask, result: yield* createTask() });
    }
    return runInTimeSlices(runAndStoreResult());
  }, [createTask]);
  return completion?.createTask === createTask ? completion.result : null;
}
