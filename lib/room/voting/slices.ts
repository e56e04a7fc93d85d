import { type Diagnosis, diagnoseClass } from '../../diagnosis/inference.ts';
import { collectObservations } from '../../diagnosis/observations.ts';
import { formatShortNumber } from '../../notation/notation.ts';
import { isRunOver } from '../../perceptron/run/run.ts';
import { computeAnswerDistribution } from '../../questions/answer-distribution.ts';
import { QUESTION_TYPES } from '../../questions/registry.ts';
import { computeStepRow, getStepState } from '../../questions/step-state.ts';
import { listRevealedQuestions } from '../../questions/question.ts';
import type { SliceDefinitions } from '../core/slice-definition.ts';
import { countStudents, getPendingQuestion, type Room } from '../core/state.ts';
import { buildLeaderboard } from './leaderboard.ts';
import { buildQuestionSlice, isDatasetNameConcealed, computeVoteOutcome } from './question-slices.ts';

export const VOTING_SLICES = {
  question: { audience: 'class', build: (room, { now }) => buildQuestionSlice(room, now) },
  outcome: {
    audience: 'projector',
    build: ({ displayedQuestion }) =>
      displayedQuestion?.state === 'revealed' ? computeVoteOutcome(displayedQuestion) : null,
  },
  leaderboard: {
    audience: 'projector',
    build: (room) => (room.settings.overlay === 'leaderboard' ? buildLeaderboard(room) : null),
  },
  /** `connectedCount` counts the connected student pages, joined or not, except those opened at `localhost`. */
  tally: {
    audience: 'projector',
    build: (room, { remoteStudentCount }) => ({
      joinedCount: countStudents(room),
      votedCount: room.displayedQuestion?.rounds[0].answers.size ?? 0,
      connectedCount: remoteStudentCount,
    }),
  },
  preview: { audience: 'console', build: buildPreviewSlice },
  answerDistribution: {
    audience: 'console',
    build(room) {
      const question = getPendingQuestion(room);
      return question && computeAnswerDistribution(question);
    },
  },
  /** Together with the roster and the answers, the console's input for computing grades. Joins and votes do not change it. */
  grading: {
    audience: 'console',
    build({ adjustments, questions, lastRemovalSeq }) {
      const revealedCount = listRevealedQuestions(questions).length;
      return {
        adjustments,
        /** When it increases, the questions after the last cached revealed one must be fetched. */
        revealedCount,
        /** The number of cancelled or pending questions. */
        unrevealedCount: questions.length - revealedCount,
        /** When it changes, every question must be fetched again. */
        lastRemovalSeq,
      };
    },
  },
  diagnosis: { audience: 'console', build: buildDiagnosisSlice },
} satisfies SliceDefinitions;

/** The slices that change with `Room.displayedQuestion`, and so with every call to `advanceRevision`. */
export const QUESTION_SLICE_NAMES = [
  'question',
  'outcome',
  'controls',
  'tally',
  'preview',
  'answerDistribution',
] as const;
export const OVERLAY_SLICE_NAMES = ['settings', 'leaderboard'] as const;

/** Returns the slices in which the latest question conceals something. They change when it starts and when it ends. */
export function listConcealedSlices({ questions }: Room): 'setup'[] {
  return isDatasetNameConcealed(questions.at(-1)) ? ['setup'] : [];
}

/** Formats the correct answer to the pending question, or else to "Update or not?" for the next point. */
function buildPreviewSlice(room: Room): string | null {
  const question = getPendingQuestion(room);
  if (question)
    return QUESTION_TYPES[question.questionType].formatAnswer(formatShortNumber, question.correctAnswer, question);
  if (isRunOver(room.run)) return null;
  return computeStepRow(getStepState(room.run)).updated ? 'Update' : 'No update';
}

export function buildDiagnosisSlice({ questions }: Room): Diagnosis {
  return diagnoseClass(collectObservations(questions));
}
