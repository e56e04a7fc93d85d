import { useCallback } from 'react';
import { findQuestionError } from '#lib/room/plan/stop-question.ts';
import type { ConsoleSlices } from '#lib/room/core/slices.ts';
import { useTaskResult } from '#app/_browser/use-task-result.ts';

type StopEntry = ConsoleSlices['plan']['stops'][number];

/** A stop's setup and position never change, so its id and question determine the result within one page. */
const errorCache = new Map<string, string | null>();
const getCacheKey = ({ id, stop }: StopEntry): string => `${id} ${stop.question ?? ''}`;

function* checkStops(stops: readonly StopEntry[]): Generator<void, typeof errorCache> {
  for (const entry of stops) {
    const key = getCacheKey(entry);
    if (!errorCache.has(key)) errorCache.set(key, yield* findQuestionError(entry.stop));
    yield;
  }
  return errorCache;
}

/** Checks `stops` in the background. The returned function gives the reason why a stop's question cannot be asked. */
export function useQuestionErrors(stops: readonly StopEntry[]): (entry: StopEntry) => string | null {
  const errors = useTaskResult(useCallback(() => checkStops(stops), [stops]));
  return (entry) => (errors ?? errorCache).get(getCacheKey(entry)) ?? null;
}
