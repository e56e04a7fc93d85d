// The simulated student that rehearsals, tests and the benchmark share.
import type { RandomBelow } from '../perceptron/random.ts';
import type { Choice, SolvedQuestion } from '../questions/question-type.ts';
import { QUESTION_TYPES, type QuestionPrompt } from '../questions/registry.ts';
import { predictAnswer, type ResponseProfile } from './observations.ts';

/** Bounds the search for an erroneous answer, because a question may have only one valid answer. */
const MAX_GUESS_COUNT = 100;

/**
 * Answers by `studentRule`, with random errors at `errorRate`. Guesses if the rule's answer is not among the choices.
 */
export function simulateAnswer(
  { studentRule, errorRate }: ResponseProfile,
  question: SolvedQuestion & QuestionPrompt,
  randomBelow: RandomBelow,
): Choice {
  const questionType = QUESTION_TYPES[question.questionType];
  const intendedAnswer = studentRule && predictAnswer(studentRule, question);
  if (intendedAnswer === null || !questionType.isValidAnswer(intendedAnswer, question))
    return questionType.guessAnswer(question, randomBelow);
  if (randomBelow(1000) >= 1000 * errorRate)
    return questionType.addInputNoise?.(intendedAnswer, question, randomBelow) ?? intendedAnswer;

  for (let guessCount = 0; guessCount < MAX_GUESS_COUNT; guessCount++) {
    const erroneousAnswer = questionType.guessAnswer(question, randomBelow);
    if (erroneousAnswer !== intendedAnswer) return erroneousAnswer;
  }
  return intendedAnswer;
}
