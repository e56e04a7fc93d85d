// Models answers as evidence of the rule that a student applies.
import { type StudentRule, STUDENT_RULES } from '../questions/misconceptions.ts';
import type { Choice, SolvedQuestion } from '../questions/question-type.ts';
import { listConcealedItems, QUESTION_TYPES, type QuestionPrompt } from '../questions/registry.ts';
import { type Question, listRevealedQuestions } from '../questions/question.ts';
import { getFirstRoundAnswers } from '../questions/rounds.ts';
import { predictUpdate } from '../questions/step-state.ts';

/** The answers to one question, as evidence. */
export interface Observation {
  questionNumber: number;
  isMistake: boolean;
  /**
   * Each student rule's answer, in the order of `STUDENT_RULES`. Null if it is not among the choices, so that the
   * student must guess.
   */
  expectedAnswers: (Choice | null)[];
  /** The number of answers that a random error or a guess can produce. */
  choiceCount: number;
  answers: ReadonlyMap<number, { choice: Choice }>;
}

/**
 * The rule that a student applies, and their rate of random errors. `studentRule` is null for a student who guesses.
 */
export interface ResponseProfile {
  studentRule: StudentRule | null;
  errorRate: number;
}

const DEFAULT_ERROR_RATE = 0.1;

/**
 * The profiles without a misconception. The one with the higher `errorRate` prevents a hard question from being
 * attributed to a misconception.
 */
export const BASELINE_PROFILES: readonly ResponseProfile[] = [
  { studentRule: 'correct', errorRate: DEFAULT_ERROR_RATE },
  { studentRule: 'correct', errorRate: 0.3 },
  { studentRule: null, errorRate: 1 },
];

export function createResponseProfile(studentRule: StudentRule): ResponseProfile {
  return { studentRule, errorRate: DEFAULT_ERROR_RATE };
}

/** Returns the answer of a student who applies `studentRule` without error. */
export function predictAnswer(studentRule: StudentRule, question: SolvedQuestion & QuestionPrompt): Choice {
  const questionType = QUESTION_TYPES[question.questionType];
  return (
    questionType.predictAnswer?.(studentRule, question) ??
    questionType.diagnostic?.getAnswer(predictUpdate(studentRule, question), question) ??
    question.correctAnswer
  );
}

export function createObservation(
  question: SolvedQuestion & QuestionPrompt,
  questionNumber: number,
  answers: Observation['answers'],
): Observation {
  const choices = QUESTION_TYPES[question.questionType].listChoices?.(question);
  const predictedAnswers = STUDENT_RULES.map((studentRule) => predictAnswer(studentRule, question));
  return {
    questionNumber,
    isMistake: question.row?.updated === true,
    expectedAnswers: predictedAnswers.map((choice) => (choices?.includes(choice) === false ? null : choice)),
    // All typed answers that no rule predicts count as one more option.
    choiceCount: choices?.length ?? new Set(predictedAnswers).size + 1,
    answers,
  };
}

/**
 * Collects first-round answers to the questions that are solved from numbers, and whose answer the class had not seen.
 */
export function collectObservations(questions: readonly Question[]): Observation[] {
  return listRevealedQuestions(questions).flatMap((question, index) => {
    const answers = getFirstRoundAnswers(question);
    const isNumeric =
      QUESTION_TYPES[question.questionType].diagnostic && !listConcealedItems(question).includes('numbers');
    return isNumeric && question.scored && answers.size > 0 ? [createObservation(question, index + 1, answers)] : [];
  });
}

export function getExpectedAnswer(studentRule: StudentRule, { expectedAnswers }: Observation): Choice | null {
  return expectedAnswers[STUDENT_RULES.indexOf(studentRule)] ?? null;
}

/** Returns the probability that a student with the given profile answers `choice`. */
export function computeAnswerProbability(
  choice: Choice,
  { studentRule, errorRate }: ResponseProfile,
  observation: Observation,
): number {
  const expectedAnswer = studentRule && getExpectedAnswer(studentRule, observation);
  if (expectedAnswer === null) return 1 / observation.choiceCount;
  return choice === expectedAnswer ? 1 - errorRate : errorRate / (observation.choiceCount - 1);
}
