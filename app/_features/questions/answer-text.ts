import { isFormula } from '#lib/notation/formula-text.ts';
import { formatShortNumber } from '#lib/notation/notation.ts';
import type { Choice } from '#lib/questions/question-type.ts';
import type { DisplayedQuestion } from '#lib/questions/question.ts';
import { QUESTION_TYPES } from '#lib/questions/registry.ts';

export function formatAnswer(choice: Choice, question: DisplayedQuestion): string {
  return QUESTION_TYPES[question.questionType].formatAnswer(formatShortNumber, choice, question);
}

/** Returns the correct answer to `question` as display text, or '' before the reveal. */
export function formatCorrectAnswer(question: DisplayedQuestion): string {
  if (question.correctAnswer === undefined) return '';
  return (
    QUESTION_TYPES[question.questionType].describeCorrectAnswer?.(question) ??
    formatAnswer(question.correctAnswer, question)
  );
}

/** Returns the choices of `question` with their text. The list is empty unless it is a multiple-choice question. */
export function listChoiceTexts(question: DisplayedQuestion): { choice: Choice; text: string }[] {
  const choices = QUESTION_TYPES[question.questionType].listChoices?.(question) ?? [];
  return choices.map((choice) => ({ choice, text: formatAnswer(choice, question) }));
}

/** False for two choices in words, such as Yes and No, which the question's title implies. */
export function needsChoiceList(choices: readonly { text: string }[]): boolean {
  return choices.length > 2 || choices.some(({ text }) => isFormula(text));
}
