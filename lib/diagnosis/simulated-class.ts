// The simulated class of a rehearsal.
import type { RandomBelow } from '../perceptron/random.ts';
import { type ResponseProfile, createResponseProfile } from './observations.ts';
import type { Choice } from '../questions/question-type.ts';
import type { Question } from '../questions/question.ts';
import { getFinalAnswer } from '../questions/rounds.ts';
import { simulateAnswer } from './simulated-student.ts';

const CLASS_COMPOSITION: [ResponseProfile, count: number][] = [
  [createResponseProfile('correct'), 28],
  [createResponseProfile('zero-is-correct'), 19],
  [createResponseProfile('forgets-b'), 9],
  [{ studentRule: null, errorRate: 1 }, 4],
];

/** Student n has the response profile at index n − 1. */
export const SIMULATED_CLASS: readonly ResponseProfile[] = CLASS_COMPOSITION.flatMap(([profile, count]) =>
  Array<ResponseProfile>(count).fill(profile),
);

const MIN_DELAY_MS = 400;
const JITTER_MS = 1800;

/**
 * Returns each simulated student's vote in the open round, and its delay. A student whose previous answer was incorrect
 * applies the correct rule with probability 2/3.
 */
export function simulateRound(
  question: Question,
  randomBelow: RandomBelow,
): { student: number; delayMs: number; choice: Choice }[] {
  return SIMULATED_CLASS.map((profile, index) => {
    const student = index + 1;
    const previousAnswer = getFinalAnswer(question, student);
    const adoptsCorrectRule = previousAnswer?.isCorrect === false && randomBelow(3) > 0;
    const choice = adoptsCorrectRule
      ? simulateAnswer({ studentRule: 'correct', errorRate: 0 }, question, randomBelow)
      : (previousAnswer?.choice ?? simulateAnswer(profile, question, randomBelow));
    return { student, choice, delayMs: MIN_DELAY_MS + randomBelow(JITTER_MS) + randomBelow(JITTER_MS) };
  });
}
