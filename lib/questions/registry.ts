// The only list of question types in lib. Type names, formats, schemas and stored names derive from it.
import { CONVERGE_QUESTION_TYPE } from './converge/converge.ts';
import { NEW_WEIGHTS_QUESTION_TYPE } from './new-weights/new-weights.ts';
import { NEXT_MISTAKE_QUESTION_TYPE } from './next-mistake/next-mistake.ts';
import type { AnswerKey, Choice, ConcealedItem, QuestionData, QuestionType } from './question-type.ts';
import { SEPARATING_LINE_QUESTION_TYPE } from './separating-line/separating-line.ts';
import type { StepState } from './step-state.ts';
import { UPDATE_OR_NOT_QUESTION_TYPE } from './update-or-not/update-or-not.ts';
import { WHERE_LINE_QUESTION_TYPE } from './where-line/where-line.ts';
import { WHICH_SIDE_QUESTION_TYPE } from './which-side/which-side.ts';

/** In menu order. */
const REGISTRY = {
  'update-or-not': UPDATE_OR_NOT_QUESTION_TYPE,
  'new-weights': NEW_WEIGHTS_QUESTION_TYPE,
  'next-mistake': NEXT_MISTAKE_QUESTION_TYPE,
  'where-line': WHERE_LINE_QUESTION_TYPE,
  converge: CONVERGE_QUESTION_TYPE,
  'separating-line': SEPARATING_LINE_QUESTION_TYPE,
  'which-side': WHICH_SIDE_QUESTION_TYPE,
};

export type QuestionTypeName = keyof typeof REGISTRY;
type FormatNameOf<Name extends QuestionTypeName> = keyof (typeof REGISTRY)[Name]['formats'] & string;
export type RegisteredFormatName = { [Name in QuestionTypeName]: FormatNameOf<Name> }[QuestionTypeName];
export type RegisteredData<Name extends QuestionTypeName> =
  (typeof REGISTRY)[Name] extends QuestionType<FormatNameOf<Name>, infer Data> ? Data : never;

/** Each type's `Data` is erased here, so pass a type only the questions whose `questionType` names it. */
export const QUESTION_TYPES = REGISTRY as Record<QuestionTypeName, QuestionType>;
export const QUESTION_TYPE_NAMES = Object.keys(REGISTRY) as QuestionTypeName[];

/** The public part of a question, apart from its step state. */
export interface QuestionPrompt extends Pick<QuestionData, 'prompt'> {
  questionType: QuestionTypeName;
}

export function isCorrect(choice: Choice, question: QuestionPrompt & AnswerKey & Pick<StepState, 'setup'>): boolean {
  return QUESTION_TYPES[question.questionType].markAnswer?.(choice, question) ?? choice === question.correctAnswer;
}

export function listConcealedItems(question: QuestionPrompt): readonly ConcealedItem[] {
  return QUESTION_TYPES[question.questionType].listConcealedItems(question);
}

/** Scenes can display only whether the run's next step updates the weights, and can conceal only that step. */
export function needsDedicatedScene(question: QuestionPrompt & { whatIf?: unknown }): boolean {
  return (
    question.whatIf !== undefined ||
    !QUESTION_TYPES[question.questionType].asksWhetherStepUpdates ||
    listConcealedItems(question).some((item) => item !== 'step')
  );
}
