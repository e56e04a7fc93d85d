// The commands that load and edit a lesson plan.
import { runToCompletion } from '../../perceptron/incremental-task.ts';
import { getQuestionFormat } from '../../questions/question-formats.ts';
import { createRejection, type Rejection } from '../../rejection.ts';
import { combineEvents, defineCommand } from '../core/command-definition.ts';
import { extractPlan, isPlaying, type Room } from '../core/state.ts';
import { checkPlanSize, createStopFromState, MAX_STOPS, MAX_TITLE_LENGTH, type Stop } from './plan.ts';
import { findQuestionError } from './stop-question.ts';

export const MISSING_STOP_REJECTION = createRejection('no-stop', 'That stop is no longer in the plan.');

/** In each command, `stop` is a stop's ID. */
export const PLAN_COMMANDS = {
  'load-plan': defineCommand({
    schema: ({ plan }) => ({ plan }),
    permission: 'run-room',
    decide: (_room, { plan }) =>
      combineEvents([
        { type: 'plan-loaded', plan },
        { type: 'settings-changed', change: { followPlan: true } },
      ]),
  }),

  'rename-plan': defineCommand({
    schema: ({ z }) => ({ title: z.string().max(MAX_TITLE_LENGTH) }),
    permission: 'run-room',
    decide: ({ plan }, { title }) => (title === plan.title ? null : { type: 'plan-renamed', title }),
  }),

  'add-stop': defineCommand({
    permission: 'run-room',
    decide(room) {
      const stop = captureCurrentStop(room);
      return checkPlanCapacity(room, stop) ?? { type: 'stop-added', stop };
    },
  }),

  'delete-stop': defineCommand({
    schema: ({ shortText }) => ({ stop: shortText }),
    permission: 'run-room',
    decide(room, { stop }) {
      const index = findStopIndex(room, stop);
      return index < 0 ? MISSING_STOP_REJECTION : { type: 'stop-deleted', index };
    },
  }),

  'restore-stop': defineCommand({
    schema: ({ shortText }) => ({ stop: shortText }),
    permission: 'run-room',
    decide(room, { stop }) {
      const deletedStop = room.plan.deletedStops.find(({ id }) => id === stop);
      if (!deletedStop) return findStopIndex(room, stop) < 0 ? MISSING_STOP_REJECTION : null;
      return checkPlanCapacity(room, deletedStop.stop) ?? { type: 'stop-restored', stopId: stop };
    },
  }),

  'move-stop': defineCommand({
    schema: ({ z, shortText }) => ({ stop: shortText, offset: z.literal([1, -1]) }),
    permission: 'run-room',
    decide(room, { stop, offset }) {
      const index = findStopIndex(room, stop);
      if (index < 0) return MISSING_STOP_REJECTION;
      return room.plan.stops[index + offset] ? { type: 'stop-moved', index, to: index + offset } : null;
    },
  }),

  'edit-stop': defineCommand({
    schema: ({ shortText, stopChange }) => ({ stop: shortText, change: stopChange }),
    permission: 'run-room',
    decide(room, { stop: stopId, change }) {
      const index = findStopIndex(room, stopId);
      const stop = room.plan.stops[index]?.stop;
      if (!stop) return MISSING_STOP_REJECTION;
      const editedStop = { ...stop, ...change };
      // Validate a question when it is selected, so that the instructor sees any error before the lecture.
      const error = change.question ? runToCompletion(findQuestionError(editedStop)) : null;
      if (error) return createRejection('cannot-ask', `That cannot be asked at this stop. ${error}`);
      const isUnchanged = editedStop.notes === stop.notes && editedStop.question === stop.question;
      return isUnchanged ? null : { type: 'stop-edited', index, change };
    },
  }),
};

export function findStopIndex({ plan }: Room, stopId: string): number {
  return plan.stops.findIndex(({ id }) => id === stopId);
}

/** Returns a rejection if adding `stop` would exceed the plan's limits, or null. */
function checkPlanCapacity(room: Room, stop: Stop): Rejection | null {
  const plan = extractPlan(room.plan);
  if (plan.stops.length >= MAX_STOPS) return createRejection('no-stop', `A plan can have up to ${MAX_STOPS} stops.`);
  return checkPlanSize({ ...plan, stops: [...plan.stops, stop] });
}

/** If a question or its result is displayed, the stop records the step at which it was asked. */
function captureCurrentStop(room: Room): Stop {
  const { run, sceneState, displayedQuestion, settings } = room;
  const currentStop = createStopFromState(
    run.setup,
    displayedQuestion && !displayedQuestion.whatIf ? displayedQuestion.t : run.position.t,
    sceneState,
  );
  if (displayedQuestion)
    return {
      ...currentStop,
      question: displayedQuestion.whatIf ? 'diagnostic' : getQuestionFormat(displayedQuestion),
    };
  return isPlaying(room) ? { ...currentStop, play: settings.speed } : currentStop;
}
