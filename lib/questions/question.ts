import type { Setup } from '../perceptron/setup.ts';
import type { AnswerKey, Choice, PublicQuestion, QuestionData } from './question-type.ts';
import { QUESTION_TYPES, type QuestionPrompt } from './registry.ts';
import type { StepState } from './step-state.ts';

/**
 * Everything that marking needs. It is recorded when the question is asked, so that a later version of the engine
 * cannot change it.
 */
export interface QuestionDefinition extends QuestionPrompt, AnswerKey, Omit<StepState, 'setup'> {
  /** A hypothetical point, weights and η, as a one-point setup that replaces the run's. */
  whatIf?: Setup;
}

/** A question as it is rendered. It includes its answer key once it has been revealed. */
export type DisplayedQuestion<Data extends QuestionData = QuestionData> = PublicQuestion<Data> &
  Partial<AnswerKey & Data> &
  Pick<QuestionDefinition, 'questionType' | 'whatIf'>;

/** Copies only the public fields, so that any other field is concealed until the reveal. */
export function pickPublicFields({
  questionType,
  prompt,
  t,
  whatIf,
}: QuestionDefinition): Pick<QuestionDefinition, 'questionType' | 'prompt' | 't' | 'whatIf'> {
  return { questionType, prompt, t, whatIf };
}

export interface Answer {
  choice: Choice;
  /**
   * A sequence number that increases with each vote from any of a student's tabs, so that a delayed vote never replaces
   * a later one.
   */
  count: number;
}

export interface MarkedAnswer extends Answer {
  roundId: number;
  isCorrect: boolean;
}

/** One round of voting. `answers` is keyed by student number. */
export interface Round {
  roundId: number;
  answers: Map<number, MarkedAnswer>;
}

export interface Question extends QuestionDefinition, StepState {
  id: number;
  /** The number of the run in which it was asked. */
  run: number;
  /** The ID of the plan stop that asked it. */
  stop?: string;
  /** False if the class has already seen the answer. */
  scored: boolean;
  state: 'open' | 'closed' | 'revealed' | 'cancelled';
  /** Newest first. */
  rounds: [Round, ...Round[]];
}

/** Until a question is revealed or cancelled, the run is frozen and the answer hidden, even once voting has closed. */
export function isPending<T extends Pick<Question, 'state'>>(
  question: T | null | undefined,
): question is T & { state: 'open' | 'closed' } {
  return question?.state === 'open' || question?.state === 'closed';
}

/** Only revealed questions count. A question's one-based index in the result is its displayed number. */
export function listRevealedQuestions<T extends Pick<Question, 'state'>>(questions: readonly T[]): T[] {
  return questions.filter(({ state }) => state === 'revealed');
}

/** Returns the step that Reveal advances the run to, Infinity for the end of the run, or null if it does not move. */
export function getStepAfterReveal(question: Question): number | null {
  if (question.whatIf) return null;
  if (question.row) return question.row.t + 1;
  return QUESTION_TYPES[question.questionType].getStepAfterReveal?.(question) ?? null;
}
