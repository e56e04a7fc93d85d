import type { RunSnapshot } from '../../perceptron/run/run-snapshot.ts';

export type LoopStage = 'pick' | 'predict' | 'update' | 'repeat';

/**
 * Returns the stage of the training loop that a run snapshot shows. While `isQuestionPending` it is `predict`, whatever
 * the step's outcome.
 */
export function getLoopStage({ setup, rows, visitedCount }: RunSnapshot, isQuestionPending: boolean): LoopStage {
  const lastRow = rows.at(-1);
  if (isQuestionPending) return 'predict';
  if (!lastRow) return 'pick';
  if (lastRow.updated) return 'update';
  return visitedCount === setup.dataset.points.length ? 'repeat' : 'predict';
}
