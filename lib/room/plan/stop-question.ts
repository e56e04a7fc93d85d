// Checks whether a stop's question can be asked. The result depends only on the stop, so the console can compute it.
import { fillEpochCache } from '../../perceptron/epoch-cache.ts';
import { getProblem } from '../../perceptron/problem.ts';
import { createRandomBelow } from '../../perceptron/random.ts';
import { generateQuestion } from '../../questions/generation.ts';
import { needsWholeRun, usesRoomSetup } from '../../questions/question-formats.ts';
import { isRejection } from '../../rejection.ts';
import { applyMove, startRun, advanceToStep } from '../../perceptron/run/run.ts';
import type { Stop } from './plan.ts';

/** Returns the reason why the question of `stop` cannot be asked, or null if it can or if there is none. */
export function* findQuestionError({ setup, t, question }: Stop): Generator<void, string | null> {
  if (question === null || !usesRoomSetup(question)) return null;

  yield* fillEpochCache(getProblem(setup), needsWholeRun(question) ? Infinity : t);
  const initialRun = startRun(setup);
  const run = applyMove(initialRun, { type: 'advance', to: advanceToStep(initialRun, t) });
  const result = generateQuestion(question, run, createRandomBelow(0));
  // Keeps only the first sentence. Any other is advice for a live run, such as to press Reset.
  return isRejection(result) ? result.message.replace(/\. .*/, '.') : null;
}
