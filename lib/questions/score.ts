import { type Question, listRevealedQuestions } from './question.ts';
import { getFinalAnswer } from './rounds.ts';

/** An unanswered question is in neither count, so that absence is not scored as incorrect. */
export interface Score {
  correctCount: number;
  answeredCount: number;
}

/** `isCorrect` is undefined for a student who did not answer. */
export function addAnswerToScore(score: Score, { scored }: Pick<Question, 'scored'>, isCorrect?: boolean): Score {
  if (isCorrect === undefined || !scored) return score;
  return { correctCount: score.correctCount + Number(isCorrect), answeredCount: score.answeredCount + 1 };
}

/** Counts only revealed questions, since a score that changed with a vote would leak the answer. */
export function computeScore(questions: readonly Question[], student: number): Score {
  return listRevealedQuestions(questions).reduce(
    (score, question) => addAnswerToScore(score, question, getFinalAnswer(question, student)?.isCorrect),
    { correctCount: 0, answeredCount: 0 },
  );
}
