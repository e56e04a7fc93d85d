import { useCallback, useEffect, useReducer } from 'react';
import { extendUpdateHistory, type UpdateHistory, getUpdateHistory } from '#lib/perceptron/update-history.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import type { Setup } from '#lib/perceptron/setup.ts';
import { runInTimeSlices, runTimeSlice } from '#app/_browser/time-slicing.ts';

/**
 * Computes the update history of `setup` up to `endStep` in the browser. Returns null only while a long run is still
 * being computed.
 */
export function useUpdateHistory(setup: Setup, endStep: number): UpdateHistory | null {
  const updateHistory = getUpdateHistory(getProblem(setup));
  const createTask = useCallback(() => extendUpdateHistory(updateHistory, endStep), [updateHistory, endStep]);
  return useTimeSlicedTask(createTask) ? updateHistory : null;
}

/**
 * Runs a task in time slices, and returns whether it has completed. Each iterator from `createTask` must resume where
 * the previous one stopped. The first slice is synchronous, so a short task completes during this call.
 */
export function useTimeSlicedTask(createTask: () => Iterator<unknown>): boolean {
  const [, forceRender] = useReducer((renderCount: number) => renderCount + 1, 0);
  const isDone = runTimeSlice(createTask());
  useEffect(() => (isDone ? undefined : runInTimeSlices(createTask(), forceRender)), [isDone, createTask]);
  return isDone;
}
