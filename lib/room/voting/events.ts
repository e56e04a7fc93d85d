// The events of a question's lifecycle, and its votes.
import type { RunPosition } from '../../perceptron/run/run.ts';
import type { Answer, Question, QuestionDefinition } from '../../questions/question.ts';
import type { EventDefinitions } from '../core/event-definition.ts';
import { getPendingQuestion, type Room, getStudentToken } from '../core/state.ts';
import { advanceRevision, applySceneChange, moveRun } from '../run/events.ts';
import { markFormat1Vote } from './format-1-marks.ts';
import { listConcealedSlices, OVERLAY_SLICE_NAMES, QUESTION_SLICE_NAMES } from './slices.ts';

export type VotingEvent =
  | { type: 'asked'; question: QuestionDefinition; scored: boolean; dueAt: number | null; stop?: string }
  | { type: 'result-redisplayed'; question: number }
  | { type: 'closed' }
  | { type: 'reopened' | 'extended'; dueAt: number | null }
  | { type: 'revealed'; to: RunPosition | null; scene?: 'run' }
  | { type: 'scored' }
  | { type: 'cancelled' }
  | { type: 'dismissed' }
  /** `isCorrect` is missing only in format 1. */
  | ({ type: 'voted'; student: number; roundId: number; isCorrect?: boolean } & Answer);

export const VOTING_EVENTS: EventDefinitions<VotingEvent> = {
  asked: {
    changedSlices: (room) => [...QUESTION_SLICE_NAMES, 'grading', ...OVERLAY_SLICE_NAMES, ...listConcealedSlices(room)],
    apply(room, { question, scored, stop, dueAt }) {
      advanceRevision(room);
      room.displayedQuestion = {
        ...question,
        setup: question.whatIf ?? room.run.setup,
        scored,
        stop,
        id: room.seq,
        run: room.runNumber,
        state: 'open',
        rounds: [{ roundId: room.seq, answers: new Map() }],
      };
      room.questions.push(room.displayedQuestion);
      room.voteCounts = new Map();
      openRound(room, room.displayedQuestion, dueAt);
    },
  },
  voted: {
    changedSlices: ['tally', 'answerDistribution'],
    isBroadcastDelayed: true,
    privateUpdate: { sliceNames: ['answer'], listTokens: (room, { student }) => [getStudentToken(room, student)] },
    isDeduplicatedByState: true,
    apply(room, { student, roundId, choice, count, isCorrect }) {
      const question = room.questionsByRoundId.get(roundId);
      question?.rounds
        .find((round) => round.roundId === roundId)
        ?.answers.set(student, { choice, count, roundId, isCorrect: isCorrect ?? markFormat1Vote(choice, question) });
      room.voteCounts.set(student, (room.voteCounts.get(student) ?? 0) + 1);
    },
  },
  closed: {
    changedSlices: QUESTION_SLICE_NAMES,
    apply(room) {
      if (room.displayedQuestion) room.displayedQuestion.state = 'closed';
      room.dueAt = null;
    },
  },
  reopened: {
    changedSlices: [...QUESTION_SLICE_NAMES, ...OVERLAY_SLICE_NAMES],
    apply(room, { dueAt }) {
      if (!room.displayedQuestion) return;
      room.displayedQuestion.rounds.unshift({ roundId: room.seq, answers: new Map() });
      openRound(room, room.displayedQuestion, dueAt);
    },
  },
  extended: {
    changedSlices: ['question'],
    apply(room, { dueAt }) {
      room.dueAt = dueAt;
    },
  },
  revealed: {
    changedSlices: (room, { scene }) => [
      'run',
      ...QUESTION_SLICE_NAMES,
      'grading',
      'diagnosis',
      ...OVERLAY_SLICE_NAMES,
      ...listConcealedSlices(room),
      ...(scene ? (['sceneState'] as const) : []),
    ],
    apply(room, { to, scene }) {
      const question = finalizePendingQuestion(room, 'revealed');
      if (to) moveRun(room, { type: 'advance', to });
      room.displayedQuestion = question;
      if (scene) applySceneChange(room, { scene });
      hideOverlay(room);
    },
  },
  scored: {
    changedSlices: ['question'],
    apply(room) {
      if (room.displayedQuestion) room.displayedQuestion.scored = true;
    },
  },
  cancelled: {
    changedSlices: (room) => [...QUESTION_SLICE_NAMES, ...listConcealedSlices(room)],
    apply: (room) => finalizePendingQuestion(room, 'cancelled'),
  },
  'result-redisplayed': {
    changedSlices: QUESTION_SLICE_NAMES,
    // A client that has reloaded no longer has its answer to an earlier question.
    privateUpdate: { sliceNames: ['answer'], listTokens: ({ students }) => students.map(({ token }) => token) },
    apply(room, { question }) {
      room.displayedQuestion = room.questionsByRoundId.get(question) ?? null;
    },
  },
  dismissed: {
    changedSlices: QUESTION_SLICE_NAMES,
    apply(room) {
      room.displayedQuestion = null;
    },
  },
};

function openRound(room: Room, question: Question, dueAt: number | null): void {
  question.state = 'open';
  room.questionsByRoundId.set(question.rounds[0].roundId, question);
  room.dueAt = dueAt;
  hideOverlay(room);
}

function hideOverlay(room: Room): void {
  room.settings = { ...room.settings, overlay: 'none' };
}

export function finalizePendingQuestion(room: Room, state: 'revealed' | 'cancelled'): Question | null {
  const question = getPendingQuestion(room);
  if (question) question.state = state;
  advanceRevision(room);
  return question;
}
