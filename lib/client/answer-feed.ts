// Keeps the console's cache of revealed questions and their answers up to date. A reveal fetches only the new
// questions. A join, a vote or an adjustment fetches nothing.
import type { Question } from '../questions/question.ts';
import { isRejection, type Rejection } from '../rejection.ts';
import type { ConsoleSlices } from '../room/core/slices.ts';
import type { Connection } from './connection.ts';
import { fetchRecords } from './records.ts';

/** Calls `onChange` with the room's questions up to the last revealed one. Returns a function that unsubscribes. */
export function subscribeToAnswers(
  connection: Connection,
  onChange: (questions: readonly Question[] | Rejection) => void,
): () => void {
  let cachedQuestions: readonly Question[] = [];
  /** The `grading` slice at the start of the latest fetch. */
  let lastFetchedSlice: ConsoleSlices['grading'] | undefined;
  let state: 'idle' | 'fetching' | 'unsubscribed' = 'idle';

  function refreshQuestions(): void {
    const grading = connection.store.getState().slices?.grading;
    if (!grading || state !== 'idle') return;
    if (grading.lastRemovalSeq !== lastFetchedSlice?.lastRemovalSeq) cachedQuestions = [];
    else if (grading.revealedCount === lastFetchedSlice.revealedCount) return;

    lastFetchedSlice = grading;
    state = 'fetching';
    void fetchRecords(connection, { cachedQuestions, omitStudents: true }).then((records) => {
      if (state === 'unsubscribed') return;
      state = 'idle';
      // Questions after the last revealed one can still receive votes, so they are not cached.
      if (!isRejection(records))
        cachedQuestions = records.questions.slice(
          0,
          records.questions.findLastIndex((question) => question.state === 'revealed') + 1,
        );
      onChange(isRejection(records) ? records : cachedQuestions);
      refreshQuestions();
    });
  }

  const unsubscribe = connection.store.subscribe(refreshQuestions);
  refreshQuestions();
  return () => {
    state = 'unsubscribed';
    unsubscribe();
  };
}
