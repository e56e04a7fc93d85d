import { isCorrect, QUESTION_TYPES } from '../../questions/registry.ts';
import { getFinalAnswer } from '../../questions/rounds.ts';
import { createRejection } from '../../rejection.ts';
import { defineCommand } from '../core/command-definition.ts';
import { MAX_VOTES_PER_QUESTION, VOTE_FLOOD_LIMITS } from '../core/limits.ts';
import { buildAnswerSlice } from '../core/private-slices.ts';
import { requireStudent } from '../core/state.ts';

export const VOTE_COMMAND = defineCommand({
  /** `count` increases with each of a student's votes, so that a delayed vote never replaces a later one. */
  schema: ({ count, shortText }) => ({ roundId: count, choice: shortText, count }),
  permission: 'cast-vote',
  // The retry of a vote that was saved is always acknowledged.
  isAllowedAfterEnd: true,
  decide(room, { roundId, choice, count }, { principal }) {
    const student = requireStudent(room, principal);
    const question = room.questionsByRoundId.get(roundId);
    if (!question) return createRejection('no-vote', 'There is no such vote in this room.');

    // Deduplicate first. Otherwise the retry of a vote that was saved in time would be rejected as late.
    const savedAnswer = getFinalAnswer(question, student.number);
    if (savedAnswer && savedAnswer.count >= count) return null;

    if (question.state !== 'open') {
      const consequenceText = savedAnswer ? 'so your earlier answer counts' : 'so it was not counted';
      return createRejection('too-late', `Too late: your vote arrived after voting closed, ${consequenceText}.`);
    }
    if (!QUESTION_TYPES[question.questionType].isValidAnswer(choice, question)) {
      return createRejection('bad-message', 'That is not an answer to this question.');
    }
    const isChangedVote = savedAnswer?.roundId === question.rounds[0].roundId;
    const maxVotes =
      room.seq - question.id > VOTE_FLOOD_LIMITS.totalVotes
        ? VOTE_FLOOD_LIMITS.votesPerStudent
        : MAX_VOTES_PER_QUESTION;
    if (isChangedVote && (room.voteCounts.get(student.number) ?? 0) >= maxVotes) {
      return createRejection('too-many', `You have voted at least ${maxVotes} times, so your earlier answer counts.`);
    }
    // A vote that arrives after its own round counts in the current round if the question has been reopened.
    return {
      type: 'voted',
      student: student.number,
      roundId: question.rounds[0].roundId,
      choice,
      count,
      isCorrect: isCorrect(choice, question),
    };
  },
  buildReply: (room, { roundId }, token) => ({ answer: buildAnswerSlice(room, token, roundId) }),
});
