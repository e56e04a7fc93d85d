// The public slices of the displayed question. None contains the answer key before the reveal.
import type { AnswerKey } from '../../questions/question-type.ts';
import { listConcealedItems, QUESTION_TYPES, type QuestionPrompt } from '../../questions/registry.ts';
import { pickPublicFields, type Question } from '../../questions/question.ts';
import { getFinalAnswers, type AnswerTotals, computeAnswerTotals } from '../../questions/rounds.ts';
import {
  type AnswerCounts,
  countAnswers,
  type AnswerDistribution,
  computeAnswerDistribution,
} from '../../questions/answer-distribution.ts';
import { LATE_ALLOWANCE_MS } from '../../questions/vote-timer.ts';
import type { Room } from '../core/state.ts';

type PublicQuestionFields = QuestionPrompt & Pick<Question, 'id' | 't' | 'scored' | 'whatIf'> & { roundId: number };

/**
 * If `row` is that of step `t`, as it usually is, `weights` and `row` are omitted, and clients recompute them. Otherwise
 * `weights` is present.
 */
export type RevealedQuestion = PublicQuestionFields &
  AnswerKey &
  Partial<Pick<Question, 'weights'>> & { state: 'revealed'; totals: AnswerTotals };

export type PendingQuestion = PublicQuestionFields & {
  state: 'open' | 'closed';
  /**
   * Set for a timed vote. The server sends `msLeft`, and the client derives `endsAt` from it on its own monotonic
   * clock.
   */
  msLeft?: number;
  endsAt?: number;
};

export type QuestionSlice = PendingQuestion | RevealedQuestion;

/** The class's answers. `answerCounts` grows with the class size, so student clients do not receive this slice. */
export type VoteOutcome = AnswerDistribution & { answerCounts: AnswerCounts };

export function buildQuestionSlice({ displayedQuestion, dueAt }: Room, now: number): QuestionSlice | null {
  if (!displayedQuestion) return null;
  const { id, scored, rounds, state, correctAnswer, solution, t, weights, row } = displayedQuestion;
  const publicFields = { ...pickPublicFields(displayedQuestion), id, scored, roundId: rounds[0].roundId };

  if (state === 'revealed') {
    const totals = computeAnswerTotals(getFinalAnswers(displayedQuestion));
    return { ...publicFields, state, correctAnswer, solution, totals, ...(row?.t !== t && { weights, row }) };
  }
  if (state === 'closed') return { ...publicFields, state };
  return {
    ...publicFields,
    state: 'open',
    ...(dueAt !== null && { msLeft: dueAt - LATE_ALLOWANCE_MS - now }),
  };
}

export function computeVoteOutcome(question: Question): VoteOutcome {
  return {
    ...computeAnswerDistribution(question),
    answerCounts: QUESTION_TYPES[question.questionType].isPlotted ? countAnswers(question) : [],
  };
}

export function isDatasetNameConcealed(question: QuestionPrompt | null | undefined): boolean {
  return !!question && listConcealedItems(question).includes('name');
}
