import { computeScore } from '../../questions/score.ts';
import { listUndroppedQuestions, type Room } from '../core/state.ts';

export interface Leaderboard {
  /** Students with equal scores share a rank. */
  topEntries: { rank: number; alias: string; correctCount: number }[];
  /** The number of students outside `topEntries` who have the same score as its last entry. */
  omittedTieCount: number;
}

const LEADERBOARD_SIZE = 5;

/**
 * Ranks by the number of correct answers only. Ties are ordered by alias, so voting or joining earlier gives no
 * advantage.
 */
export function buildLeaderboard(room: Room): Leaderboard {
  const questions = listUndroppedQuestions(room);
  const sortedEntries = room.students
    .map(({ number, alias }) => ({ alias, correctCount: computeScore(questions, number).correctCount }))
    .filter(({ correctCount }) => correctCount > 0)
    .sort((left, right) => right.correctCount - left.correctCount || (left.alias < right.alias ? -1 : 1));

  const topEntries = sortedEntries.slice(0, LEADERBOARD_SIZE).map((entry) => ({
    ...entry,
    rank: 1 + sortedEntries.findIndex(({ correctCount }) => correctCount === entry.correctCount),
  }));
  return {
    topEntries,
    omittedTieCount: sortedEntries
      .slice(LEADERBOARD_SIZE)
      .filter(({ correctCount }) => correctCount === topEntries.at(-1)?.correctCount).length,
  };
}
