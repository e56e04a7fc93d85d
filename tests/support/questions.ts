import * as fc from 'fast-check';
import { createRandomBelow } from '#lib/perceptron/random.ts';
import { advanceToStep, isRunOver, type Run, startRun } from '#lib/perceptron/run/run.ts';
import type { Setup } from '#lib/perceptron/setup.ts';
import type { Exercise } from '#lib/diagnosis/practice.ts';
import type { QuestionFormatName } from '#lib/questions/question-formats.ts';
import { isRejection } from '#lib/rejection.ts';
import { createQuestion } from '#lib/room/voting/question-factory.ts';
import { setupArbitrary } from './setups.ts';

export const runArbitrary = fc
  .tuple(setupArbitrary, fc.nat(12))
  .map(([setup, t]) => ({ setup, position: advanceToStep(startRun(setup), t), previous: null }))
  .filter((run) => !isRunOver(run));

/** Returns null if `format` cannot be asked in `run`. `Data` is the data of the question's type. */
export function tryCreateQuestion<Data>(format: QuestionFormatName, run: Run, seed = 1) {
  const result = createQuestion(format, run, { earlierQuestions: [], displayedStepCount: 0 }, createRandomBelow(seed));
  if (isRejection(result)) return null;
  return { ...result.question, setup: result.question.whatIf ?? result.run.setup } as Exercise & Data;
}

/** Returns a step of `setup` at which `format` can be asked. It is 2 if possible, so that there is a history to hide. */
export function findAskableStep(format: QuestionFormatName, setup: Setup) {
  const step = [2, ...Array(50).keys()].find((t) =>
    tryCreateQuestion(format, { setup, position: advanceToStep(startRun(setup), t), previous: null }),
  );
  if (step === undefined) throw new Error(`Format "${format}" rejects the first 50 steps of ${setup.dataset.name}.`);
  return step;
}
