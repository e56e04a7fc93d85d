// The commands that ask a question and run its vote.
import type * as z from 'zod';
import { advanceToStep } from '../../perceptron/run/run.ts';
import { getStepAfterReveal, type Question } from '../../questions/question.ts';
import { computeClosingTime, RESTART_GRACE_MS } from '../../questions/vote-timer.ts';
import { createRejection, isRejection } from '../../rejection.ts';
import { getSceneView, isRunControlled } from '../../scenes/controls.ts';
import { DEFAULT_SCENE } from '../../scenes/registry.ts';
import { fillEpochCache } from '../../perceptron/epoch-cache.ts';
import { getProblem } from '../../perceptron/problem.ts';
import {
  DEFAULT_FORMAT,
  getFormatType,
  getQuestionFormat,
  needsWholeRun,
  QUESTION_FORMAT_NAMES,
} from '../../questions/question-formats.ts';
import {
  type CommandDefinition,
  type Decision,
  type DecisionContext,
  defineCommand,
  combineEvents,
} from '../core/command-definition.ts';
import { getPendingQuestion, type Room } from '../core/state.ts';
import { defineRunCommand } from '../run/run-command.ts';
import { VOTE_COMMAND } from './vote-command.ts';
import { buildAskEvents } from './question-factory.ts';

export const VOTING_COMMANDS = {
  /** Without `format`, it uses the one in the settings. */
  ask: defineRunCommand({
    schema: ({ z }) => ({ format: z.enum(QUESTION_FORMAT_NAMES).optional() }),
    precompute: ({ run, settings }, { format = settings.format }) =>
      needsWholeRun(format) ? fillEpochCache(getProblem(run.setup), Infinity) : [],
    decide(room, command, context) {
      const format = command.format ?? room.settings.format;
      const payloads = buildAskEvents(room, room.run, format, context);
      if (isRejection(payloads)) return payloads;
      // A question about the whole run can be asked only before it starts, so deselect its format.
      if (!command.format && getFormatType(format)?.subject === 'run')
        payloads.push({ type: 'settings-changed', change: { format: DEFAULT_FORMAT } });
      return combineEvents(payloads);
    },
  }),

  vote: VOTE_COMMAND,

  close: defineQuestionCommand({
    isAllowedWhenLogFull: true,
    waitsForDelayedVotes: true,
    decide: (_room, { state }) => (state === 'open' ? { type: 'closed' } : null),
  }),

  reopen: defineQuestionCommand({
    decide: ({ settings }, { state }, { now }) =>
      state === 'closed' ? { type: 'reopened', dueAt: computeClosingTime(now, settings.timerSeconds) } : null,
  }),

  reveal: defineQuestionCommand({ isAllowedWhenLogFull: true, waitsForDelayedVotes: true, decide: decideReveal }),
  cancel: defineQuestionCommand({ isAllowedWhenLogFull: true, decide: () => ({ type: 'cancelled' }) }),
  score: defineQuestionCommand({ decide: () => ({ type: 'scored' }) }),

  dismiss: defineCommand({
    permission: 'run-room',
    decide: ({ displayedQuestion }) => (displayedQuestion?.state === 'revealed' ? { type: 'dismissed' } : null),
  }),

  /**
   * Issued after the room is loaded, or after its database becomes available again. It extends a timed vote to at least
   * `RESTART_GRACE_MS` from `now`, because the interruption may have delayed votes.
   */
  resume: defineCommand({
    permission: null,
    isAllowedAfterEnd: true,
    decide(room, _command, { now }) {
      const dueAt = now + RESTART_GRACE_MS;
      return getPendingQuestion(room) && room.dueAt !== null && room.dueAt < dueAt ? { type: 'extended', dueAt } : null;
    },
  }),
};

/** Defines a host command that names a question by its ID, and is rejected unless that question is pending. */
function defineQuestionCommand({
  decide,
  ...rules
}: Pick<CommandDefinition, 'isAllowedWhenLogFull' | 'waitsForDelayedVotes'> & {
  decide: (room: Room, question: Question, context: DecisionContext) => Decision;
}): CommandDefinition<{ question: z.ZodInt }, 'run-room'> {
  return {
    ...rules,
    schema: ({ count }) => ({ question: count }),
    permission: 'run-room',
    decide(room, command, context) {
      const question = getPendingQuestion(room);
      if (question?.id !== command.question) return createRejection('no-vote', 'That question is over.');
      return decide(room, question, context);
    },
  };
}

function decideReveal({ run, sceneState }: Room, question: Question): Decision {
  if (question.whatIf || getSceneView(sceneState).questionFormat === getQuestionFormat(question))
    return { type: 'revealed', to: null };
  const targetStep = getStepAfterReveal(question);
  const targetPosition = targetStep === null ? null : advanceToStep(run, targetStep);
  // A scene that does not follow the run cannot display the result, so switch to the run scene.
  return {
    type: 'revealed',
    to: targetPosition,
    ...(!isRunControlled(sceneState) && { scene: DEFAULT_SCENE }),
  };
}
