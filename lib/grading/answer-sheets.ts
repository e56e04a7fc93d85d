// Answers to the counted questions, grouped by browser.
import type { Question } from '../questions/question.ts';
import { getFinalAnswer, getFinalAnswers } from '../questions/rounds.ts';
import type { Score } from '../questions/score.ts';

/** The answers of one browser, or of several that are merged. */
export interface AnswerSheet extends Score {
  browsers: readonly number[];
  /** Indexes into the counted questions, scored or not. */
  questionIndexes: number[];
}

/** Equivalent to `readAnswerSheet`, and twice as fast for a whole room, because it reads the answers in one pass. */
export function createAnswerSheetReader(
  countedQuestions: readonly Question[],
): (browsers: readonly number[]) => AnswerSheet {
  const sheets: (AnswerSheet | undefined)[] = [];
  countedQuestions.forEach((question, index) => {
    for (const [browser, { isCorrect }] of getFinalAnswers(question))
      addAnswer((sheets[browser] ??= createAnswerSheet([browser])), index, question.scored, isCorrect);
  });

  return (browsers) => {
    const [firstBrowser = 0] = browsers;
    return browsers.length > 1
      ? readAnswerSheet(countedQuestions, browsers)
      : (sheets[firstBrowser] ?? createAnswerSheet(browsers));
  };
}

export function readAnswerSheet(countedQuestions: readonly Question[], browsers: readonly number[]): AnswerSheet {
  const sheet = createAnswerSheet(browsers);
  countedQuestions.forEach((question, index) => {
    const answer = findCountedAnswer(question, browsers);
    if (answer) addAnswer(sheet, index, question.scored, answer.isCorrect);
  });
  return sheet;
}

/**
 * Returns the answer to `question` that counts for `browsers`. Merged browsers can have several, and then the first
 * correct one counts.
 */
export function findCountedAnswer(
  question: Question,
  browsers: readonly number[],
): { browser: number; isCorrect: boolean } | null {
  let incorrectAnswer = null;
  for (const browser of browsers) {
    const answer = getFinalAnswer(question, browser);
    if (answer?.isCorrect) return { browser, isCorrect: true };
    if (answer) incorrectAnswer ??= { browser, isCorrect: false };
  }
  return incorrectAnswer;
}

function createAnswerSheet(browsers: readonly number[]): AnswerSheet {
  return { browsers, questionIndexes: [], correctCount: 0, answeredCount: 0 };
}

function addAnswer(sheet: AnswerSheet, questionIndex: number, isScored: boolean, isCorrect: boolean): void {
  sheet.questionIndexes.push(questionIndex);
  if (!isScored) return;
  sheet.answeredCount++;
  sheet.correctCount += Number(isCorrect);
}
