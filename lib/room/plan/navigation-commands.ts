// The command that navigates to a stop of the plan.
import { fillEpochCache } from '../../perceptron/epoch-cache.ts';
import { getProblem } from '../../perceptron/problem.ts';
import { computeProgress } from '../../perceptron/run/progress.ts';
import { advanceToStep, applyMove, type Run, type RunMove, startRun } from '../../perceptron/run/run.ts';
import { computeTrajectoryKey } from '../../perceptron/setup.ts';
import { needsWholeRun } from '../../questions/question-formats.ts';
import { getStepAfterReveal, listRevealedQuestions } from '../../questions/question.ts';
import { getFinalAnswers } from '../../questions/rounds.ts';
import { createRejection, isRejection } from '../../rejection.ts';
import { getSceneBounds } from '../../scenes/controls.ts';
import { combineEvents, type Decision, type DecisionContext } from '../core/command-definition.ts';
import type { EventPayload } from '../core/events.ts';
import type { Room } from '../core/state.ts';
import { defineRunCommand } from '../run/run-command.ts';
import { buildAskEvents } from '../voting/question-factory.ts';
import { findStopIndex, MISSING_STOP_REJECTION } from './commands.ts';
import { buildSceneState, type Stop } from './plan.ts';

export const NAVIGATION_COMMANDS = {
  /** `to` is `next`, `previous` or a stop ID. */
  'go-to-stop': defineRunCommand({
    schema: ({ shortText }) => ({ to: shortText }),
    precompute(room, { to }) {
      const stop = room.plan.stops[resolveStopIndex(room, to)]?.stop;
      return stop ? fillEpochCache(getProblem(stop.setup), needsWholeRun(stop.question) ? Infinity : stop.t) : [];
    },
    decide: (room, { to }, context) => decideNavigation(room, to, context),
  }),
};

/** Returns the index of the stop that `to` refers to. It may be out of range. */
function resolveStopIndex(room: Room, to: string): number {
  if (to === 'next' || to === 'previous') return room.plan.currentIndex + (to === 'next' ? 1 : -1);
  return findStopIndex(room, to);
}

function decideNavigation(room: Room, to: string, context: DecisionContext): Decision {
  const { stops, traversalStartSeq } = room.plan;
  const isJump = to !== 'next' && to !== 'previous';
  const index = resolveStopIndex(room, to);
  const { id, stop } = stops[index] ?? {};
  if (!stop) {
    if (to === 'next') return createRejection('no-stop', 'That was the last stop of the plan.');
    return isJump ? MISSING_STOP_REJECTION : createRejection('no-stop', 'The plan has no earlier stop.');
  }

  // A question that the class has already answered shows its result again, so that an accidental clicker press has no
  // effect on it.
  const answeredQuestion = listRevealedQuestions(room.questions).findLast(
    (question) =>
      !isJump && question.stop === id && question.id >= traversalStartSeq && getFinalAnswers(question).size > 0,
  );
  const sceneState = buildSceneState(stop);
  const { run, payloads } = buildRunTransition(
    room.run,
    answeredQuestion && !answeredQuestion.whatIf
      ? { setup: answeredQuestion.setup, t: getStepAfterReveal(answeredQuestion) ?? answeredQuestion.t }
      : stop,
  );
  payloads.push({ type: 'scene-updated', change: sceneState }, { type: 'stop-entered', stopIndex: index, isJump });
  if (answeredQuestion)
    return combineEvents([...payloads, { type: 'result-redisplayed', question: answeredQuestion.id }]);
  // Navigating backwards starts no question or playback, so that the back key can skip over a question.
  if (to === 'previous') return combineEvents(payloads);

  if (stop.question) {
    // A question that cannot be asked at this stop must not block the rest of the plan. The console reports it.
    const askPayloads = buildAskEvents(room, run, stop.question, context);
    if (!isRejection(askPayloads))
      payloads.push(...askPayloads.map((payload) => (payload.type === 'asked' ? { ...payload, stop: id } : payload)));
  } else if (stop.play && !getSceneBounds({ sceneState, setup: run.setup, run: computeProgress(run) }).isAtEnd) {
    payloads.push(
      { type: 'settings-changed', change: { speed: stop.play } },
      { type: 'play-started', dueAt: context.now },
    );
  }
  return combineEvents(payloads);
}

/**
 * Returns the run at step `t` of `setup`, and the event payloads that reach it. Reuses `currentRun` where possible, so
 * that screens animate the line.
 */
function buildRunTransition(
  currentRun: Run,
  { setup, t }: Pick<Stop, 'setup' | 't'>,
): { run: Run; payloads: EventPayload[] } {
  const isSameRun =
    computeTrajectoryKey(setup) === computeTrajectoryKey(currentRun.setup) &&
    setup.dataset.name === currentRun.setup.dataset.name &&
    setup.options.maxEpochs === currentRun.setup.options.maxEpochs;
  const payloads: EventPayload[] = isSameRun ? [] : [{ type: 'run-started', setup }];
  let run = isSameRun ? currentRun : startRun(setup);

  function appendMove(move: RunMove): void {
    payloads.push({ type: 'moved', move });
    run = applyMove(run, move);
  }
  if (t < run.position.t) appendMove({ type: 'reset' });
  const targetPosition = advanceToStep(run, t);
  if (targetPosition.t > run.position.t) appendMove({ type: 'advance', to: targetPosition });
  return { run, payloads };
}
