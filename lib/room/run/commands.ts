// The commands that select a scene, and the controls that drive the run or a scene that has a position of its own.
import { fillEpochCache } from '../../perceptron/epoch-cache.ts';
import { getProblem } from '../../perceptron/problem.ts';
import { computeTick } from '../../perceptron/run/play-speed.ts';
import { checkRunNotOver } from '../../perceptron/run/run-guard.ts';
import { advanceToStep, advanceWithinEpoch, applyMove, isRunOver, type Run } from '../../perceptron/run/run.ts';
import { createRejection } from '../../rejection.ts';
import { getActiveDemo, getSceneView, type RegisteredDemo } from '../../scenes/controls.ts';
import { type Decision, defineCommand, SEED_LIMIT } from '../core/command-definition.ts';
import { getPendingQuestion, type Room } from '../core/state.ts';
import { defineRunCommand, type RunCommandDefinition } from './run-command.ts';

type ControlMove = 'step' | 'epoch' | 'back' | 'reset' | 'finish' | 'play';

export const RUN_COMMANDS = {
  step: defineMoveCommand('step'),
  epoch: defineMoveCommand('epoch'),
  back: defineMoveCommand('back'),
  reset: defineMoveCommand('reset'),
  play: defineMoveCommand('play'),
  finish: {
    ...defineMoveCommand('finish'),
    precompute: ({ run }: Room) => fillEpochCache(getProblem(run.setup), Infinity),
  },

  pause: defineCommand({
    permission: 'run-room',
    isAllowedWhenLogFull: true,
    decide: (room) => (getPendingQuestion(room) ? null : { type: 'paused' }),
  }),

  'update-scene': defineCommand({
    schema: ({ sceneChange }) => ({ change: sceneChange }),
    permission: 'run-room',
    decide: (_room, { change }) => ({ type: 'scene-updated', change }),
  }),

  'reseed-scene': defineRunCommand({
    decide({ sceneState }, _command, { randomBelow }) {
      const demo = getActiveDemo(sceneState);
      if (!demo?.seedField) return null;
      return { type: 'demo-moved', change: { [demo.seedField]: randomBelow(SEED_LIMIT), [demo.name]: 0 } };
    },
  }),

  /** Issued when the room's timer expires. `dueAt` must match the room's, so the command takes effect at most once. */
  tick: defineCommand({
    schema: ({ z }) => ({ dueAt: z.number() }),
    permission: null,
    isAllowedAfterEnd: true,
    decide: (room, { dueAt }, { now }) => (dueAt === room.dueAt ? decideTick(room, now) : null),
  }),
};

function defineMoveCommand(move: ControlMove): RunCommandDefinition {
  return defineRunCommand({
    decide(room, _command, { now }) {
      const target = getSceneView(room.sceneState).controlTarget;
      if (target === null) return createRejection('run-over', 'This scene has nothing to step through.');
      return target === 'run' ? decideRunMove(room.run, move, now) : decideDemoMove(room, target, move, now);
    },
  });
}

function decideRunMove(run: Run, move: ControlMove, now: number): Decision {
  if (move === 'back' && !run.previous) return createRejection('at-start', 'The run is already at its start.');
  if (move === 'back' || move === 'reset') return { type: 'moved', move: { type: move } };

  const rejection = checkRunNotOver(run);
  if (rejection) return rejection;
  if (move === 'play') return { type: 'play-started', dueAt: now };
  const targetPosition =
    move === 'finish' ? advanceToStep(run, Infinity) : advanceWithinEpoch(run, move === 'step' ? 1 : Infinity);
  return { type: 'moved', move: { type: 'advance', to: targetPosition } };
}

function decideTick(room: Room, now: number): Decision {
  const { run, settings, sceneState } = room;
  if (getPendingQuestion(room)) return { type: 'closed' };

  const { intervalMs, stepCount } = computeTick(settings.speed);
  const dueAt = now + intervalMs;
  const demo = getActiveDemo(sceneState);
  if (demo) {
    const position = Math.min(demo.lastPosition, sceneState[demo.name] + stepCount);
    return {
      type: 'demo-ticked',
      change: { [demo.name]: position },
      dueAt: position === demo.lastPosition ? null : dueAt,
    };
  }
  const targetPosition = advanceWithinEpoch(run, stepCount);
  return {
    type: 'ticked',
    to: targetPosition,
    dueAt: isRunOver(applyMove(run, { type: 'advance', to: targetPosition })) ? null : dueAt,
  };
}

/** Decides `move` for a scene that has a position of its own. */
function decideDemoMove(
  { sceneState }: Room,
  { name, lastPosition, positionsPerStep = 1, positionsPerEpoch }: RegisteredDemo,
  move: ControlMove,
  now: number,
): Decision {
  const currentPosition = sceneState[name];
  const targetPositions = {
    step: currentPosition + positionsPerStep,
    play: currentPosition + 1,
    epoch: currentPosition + positionsPerEpoch - (currentPosition % positionsPerEpoch),
    back: currentPosition - positionsPerStep,
    reset: 0,
    finish: lastPosition,
  };
  const position = Math.max(0, Math.min(lastPosition, targetPositions[move]));
  if (position === currentPosition && move !== 'reset') {
    return move === 'back'
      ? createRejection('at-start', 'This scene is already at its start.')
      : createRejection('run-over', 'This scene has reached its end. Reset it to see it again.');
  }
  return move === 'play' ? { type: 'play-started', dueAt: now } : { type: 'demo-moved', change: { [name]: position } };
}
