// One student's metrics in one room, computed from the answers of every claimant of their ID.
import type { Score } from '../questions/score.ts';
import type { AnswerSheet } from './answer-sheets.ts';
import { findMaxWeightDisjointSets } from './disjoint-pair.ts';

/** Each metric is maximized separately, so that an additional claimant cannot lower any of them. */
export interface StudentMetrics {
  /** The number of counted questions that were answered, scored or not. */
  answeredCount: number;
  /**
   * The score with the most correct answers. Ties go to the higher accuracy, and then to the greater number of answers.
   */
  score: Score;
  /** The browsers whose answers make up `score`. */
  scoreBrowsers: number[];
  /** The score with the highest ratio of correct answers. Ties go to the greater number of answers. */
  accuracy: Score;
  /** Whether `accuracy` has a higher ratio than `score`. */
  isAccuracyHigher: boolean;
  /** Whether two claimants answered the same counted question. */
  hasOverlap: boolean;
}

/** `sheets` has one entry for each claimant. */
export function computeStudentMetrics(sheets: AnswerSheet[], countedQuestionCount: number): StudentMetrics {
  const selectBestSheets = (candidates: AnswerSheet[], getWeight: (sheet: AnswerSheet) => number): AnswerSheet[] =>
    findMaxWeightDisjointSets(
      candidates.map((sheet) => ({ item: sheet, weight: getWeight(sheet), elements: sheet.questionIndexes })),
    );
  // No count exceeds `countedQuestionCount`, so counts packed as digits in this base compare lexicographically.
  const base = countedQuestionCount + 1;

  const mostAnsweredSheets = selectBestSheets(sheets, countAnswers);
  const mostAccurateSheets = selectBestSheets(
    filterHighestAccuracy(sheets),
    (sheet) => sheet.answeredCount * base + countAnswers(sheet),
  );
  // With no correct answer every accuracy is 0, and `mostAccurateSheets` already has the most answers.
  const mostCorrectSheets = sheets.some(({ correctCount }) => correctCount > 0)
    ? selectBestSheets(
        sheets,
        (sheet) => (sheet.correctCount * base - sheet.answeredCount) * base + countAnswers(sheet),
      )
    : mostAccurateSheets;

  const score = sumScores(mostCorrectSheets);
  const accuracy = sumScores(mostAccurateSheets);
  return {
    answeredCount: sumSheetValues(mostAnsweredSheets, countAnswers),
    score,
    scoreBrowsers: mostCorrectSheets.flatMap(({ browsers }) => browsers),
    accuracy,
    isAccuracyHigher: compareAccuracy(accuracy, score) > 0,
    hasOverlap: sheets.length > 1 && hasOverlap(sheets),
  };
}

/**
 * A pair's accuracy lies between those of its members, so only these sheets can be in a selection with the highest
 * accuracy.
 */
function filterHighestAccuracy(sheets: AnswerSheet[]): AnswerSheet[] {
  let bestScore: Score = { correctCount: 0, answeredCount: 1 };
  for (const sheet of sheets) if (compareAccuracy(sheet, bestScore) > 0) bestScore = sheet;
  return sheets.filter((sheet) => compareAccuracy(sheet, bestScore) === 0);
}

/** Positive if `first` has the higher ratio of correct answers. 0 if the ratios are equal, or if either has no answer. */
function compareAccuracy(first: Score, second: Score): number {
  return first.correctCount * second.answeredCount - second.correctCount * first.answeredCount;
}

function hasOverlap(sheets: readonly AnswerSheet[]): boolean {
  const answeredIndexes = new Set<number>();
  for (const { questionIndexes } of sheets) for (const index of questionIndexes) answeredIndexes.add(index);
  return answeredIndexes.size < sumSheetValues(sheets, countAnswers);
}

function countAnswers({ questionIndexes }: AnswerSheet): number {
  return questionIndexes.length;
}

function sumScores(sheets: readonly AnswerSheet[]): Score {
  return {
    correctCount: sumSheetValues(sheets, ({ correctCount }) => correctCount),
    answeredCount: sumSheetValues(sheets, ({ answeredCount }) => answeredCount),
  };
}

function sumSheetValues(sheets: readonly AnswerSheet[], getValue: (sheet: AnswerSheet) => number): number {
  return sheets.reduce((total, sheet) => total + getValue(sheet), 0);
}
