// The question formats that an instructor can choose: those of every registered type, and the diagnostic format.
import type { QuestionFormat, QuestionType } from './question-type.ts';
import {
  QUESTION_TYPE_NAMES,
  QUESTION_TYPES,
  type QuestionPrompt,
  type QuestionTypeName,
  type RegisteredFormatName,
} from './registry.ts';

export type QuestionFormatName = RegisteredFormatName | 'diagnostic';

export const DEFAULT_FORMAT: QuestionFormatName = 'update';

/** `questionType` is null for the diagnostic format, which selects among the types that have that capability. */
export const QUESTION_FORMATS = Object.fromEntries([
  ...QUESTION_TYPE_NAMES.flatMap((questionType) =>
    Object.entries(QUESTION_TYPES[questionType].formats).map(([name, format]) => [name, { ...format, questionType }]),
  ),
  ['diagnostic', { label: 'A diagnostic question', storedName: 'telling', questionType: null }],
]) as Record<QuestionFormatName, QuestionFormat & { questionType: QuestionTypeName | null }>;

export const QUESTION_FORMAT_NAMES = Object.keys(QUESTION_FORMATS) as QuestionFormatName[];

/** Returns the format that produces `question`. */
export function getQuestionFormat(question: QuestionPrompt): RegisteredFormatName {
  const questionType = QUESTION_TYPES[question.questionType];
  return (questionType.getFormat?.(question) ?? Object.keys(questionType.formats)[0]) as RegisteredFormatName;
}

/** Returns the type that `format` asks, or null for the diagnostic format. */
export function getFormatType(format: QuestionFormatName): QuestionType | null {
  const { questionType } = QUESTION_FORMATS[format];
  return questionType && QUESTION_TYPES[questionType];
}

/** False for a format that generates its own data, and so does not depend on the room's run. */
export function usesRoomSetup(format: QuestionFormatName): boolean {
  return getFormatType(format) !== null && !QUESTION_FORMATS[format].usesNewSample;
}

/** Whether `format` can be asked only until the room's run finishes. */
export function needsNextStep(format: QuestionFormatName): boolean {
  return usesRoomSetup(format) && getFormatType(format)?.subject !== 'dataset';
}

/** Whether asking `format` computes the room's run to its end. */
export function needsWholeRun(format: QuestionFormatName | null): boolean {
  return format !== null && needsNextStep(format) && getFormatType(format)?.subject === 'run';
}
