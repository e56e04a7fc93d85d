// Voting rounds for peer instruction: students vote, discuss and vote again.
import type { MarkedAnswer, Question, Round } from './question.ts';

export interface AnswerTotals {
  correctCount: number;
  voteCount: number;
}

/** How answers changed between the first round with votes and the final answers. */
export interface AnswerChanges {
  firstRoundTotals: AnswerTotals;
  toCorrectCount: number;
  toIncorrectCount: number;
}

type QuestionRounds = Pick<Question, 'rounds'>;

/** Returns the answer from the latest round in which `student` voted, or null if there is none. */
export function getFinalAnswer({ rounds }: QuestionRounds, student: number): MarkedAnswer | null {
  return rounds.find(({ answers }) => answers.has(student))?.answers.get(student) ?? null;
}

export function getFinalAnswers({ rounds }: QuestionRounds): Round['answers'] {
  return rounds.length === 1 ? rounds[0].answers : new Map(rounds.toReversed().flatMap(({ answers }) => [...answers]));
}

/** Returns the answers of the first round with votes, which precede any discussion. */
export function getFirstRoundAnswers({ rounds }: QuestionRounds): Round['answers'] {
  return (rounds.findLast(({ answers }) => answers.size > 0) ?? rounds[0]).answers;
}

export function computeAnswerTotals(answers: Round['answers']): AnswerTotals {
  let correctCount = 0;
  for (const { isCorrect } of answers.values()) correctCount += Number(isCorrect);
  return { correctCount, voteCount: answers.size };
}

export function computeAnswerChanges(question: QuestionRounds): AnswerChanges | null {
  if (question.rounds.filter(({ answers }) => answers.size > 0).length < 2) return null;

  const firstRoundAnswers = getFirstRoundAnswers(question);
  const changes = {
    firstRoundTotals: computeAnswerTotals(firstRoundAnswers),
    toCorrectCount: 0,
    toIncorrectCount: 0,
  };
  for (const [student, { isCorrect }] of getFinalAnswers(question)) {
    if (firstRoundAnswers.get(student)?.isCorrect === !isCorrect)
      changes[isCorrect ? 'toCorrectCount' : 'toIncorrectCount']++;
  }
  return changes;
}

/** Peer discussion is useful when 35% to 70% of the votes are correct. */
export function shouldSuggestDiscussion({ correctCount, voteCount }: AnswerTotals): boolean {
  return voteCount > 0 && 100 * correctCount >= 35 * voteCount && 100 * correctCount <= 70 * voteCount;
}

/**
 * Returns an integer that is 0 only if `count` is 0, and 100 only if `count` equals `total`. The percentages of
 * complementary counts sum to 100.
 */
export function computePercentage(count: number, total: number): number {
  if (count === 0) return 0;
  if (2 * count > total) return 100 - computePercentage(total - count, total);
  return Math.max(1, Math.round((100 * count) / total));
}
