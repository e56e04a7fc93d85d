// A student client's state for its own votes. Every student receives the same bytes for a reveal, so each client
// derives its own result.
import type { Setup } from '../perceptron/setup.ts';
import type { Choice } from '../questions/question-type.ts';
import { isCorrect } from '../questions/registry.ts';
import { addAnswerToScore, type Score } from '../questions/score.ts';
import type { VoteCommand } from '../room/core/commands.ts';
import type { SavedAnswer } from '../room/core/private-slices.ts';
import type { QuestionSlice, RevealedQuestion } from '../room/voting/question-slices.ts';
import type { Update } from '../room/core/slices.ts';

export interface VoteState {
  /**
   * The latest score from the server. It covers the questions up to `lastScoredQuestionId`; `revealedQuestions` holds
   * the later ones.
   */
  score: Score;
  lastScoredQuestionId: number;
  revealedQuestions: (RevealedQuestion & { setup: Setup })[];
  /** The room's setup, or null before the first snapshot. Marking an answer may need its points. */
  setup: Setup | null;
  /** The answers that the server has saved, by question ID. */
  savedAnswers: Partial<Record<number, SavedAnswer>>;
  /** The votes that the server has not acknowledged, by round ID. */
  pendingVotes: Partial<Record<number, VoteCommand>>;
  /** Why the last vote was rejected. Cleared by the next vote, or by an update to the `question` slice. */
  rejectionMessage: string | null;
}

export const EMPTY_VOTE_STATE: VoteState = {
  score: { correctCount: 0, answeredCount: 0 },
  lastScoredQuestionId: 0,
  revealedQuestions: [],
  setup: null,
  savedAnswers: {},
  pendingVotes: {},
  rejectionMessage: null,
};

/** Applies slices from the server to `voteState`. A reveal and the reply to a vote may arrive in either order. */
export function reduceVoteState(
  voteState: VoteState,
  { studentInfo, answer, question, setup: newSetup }: Partial<Update>,
  isLiveUpdate: boolean,
): VoteState {
  const setup = newSetup ?? voteState.setup;
  const state = { ...voteState, setup };
  if (answer && answer.count >= (state.savedAnswers[answer.question]?.count ?? -1))
    state.savedAnswers = { ...state.savedAnswers, [answer.question]: answer };
  if (
    setup &&
    question?.state === 'revealed' &&
    question.id > (state.revealedQuestions.at(-1)?.id ?? state.lastScoredQuestionId)
  )
    state.revealedQuestions = [...state.revealedQuestions, { ...question, setup }];
  if (question !== undefined && isLiveUpdate) state.rejectionMessage = null;
  if (!studentInfo) return state;
  // The server's score already includes every revealed question.
  return {
    ...state,
    score: studentInfo.score,
    lastScoredQuestionId: studentInfo.lastScoredQuestionId,
    revealedQuestions: [],
  };
}

export function computeRunningScore({ score, revealedQuestions, savedAnswers }: VoteState): Score {
  return revealedQuestions.reduce((total, question) => {
    const answer = savedAnswers[question.id];
    return addAnswerToScore(total, question, answer && isCorrect(answer.choice, question));
  }, score);
}

export type VoteStatus =
  | { status: 'none'; choice?: undefined }
  | { status: 'sending' | 'saved' | 'saved-earlier' | 'correct' | 'incorrect'; choice: Choice };

/**
 * Returns the student's vote status for `question`. A vote is `saved` only once the server has acknowledged it;
 * `saved-earlier` means that it was saved in an earlier round.
 */
export function getVoteStatus(question: QuestionSlice | null, voteState: VoteState): VoteStatus {
  if (!question) return { status: 'none' };
  const savedAnswer = voteState.savedAnswers[question.id];
  const pendingVote = voteState.pendingVotes[question.roundId];
  if (pendingVote && pendingVote.count > (savedAnswer?.count ?? -1))
    return { status: 'sending', choice: pendingVote.choice };
  if (!savedAnswer) return { status: 'none' };
  const { choice, roundId } = savedAnswer;
  if (question.state !== 'revealed')
    return { status: roundId === question.roundId ? 'saved' : 'saved-earlier', choice };
  const { setup } = voteState;
  const isAnswerCorrect = savedAnswer.isCorrect ?? (setup !== null && isCorrect(choice, { ...question, setup }));
  return { status: isAnswerCorrect ? 'correct' : 'incorrect', choice };
}
