// The events of the run, and of the scenes that the run controls drive.
import { formatPoints, type Setup } from '../../perceptron/setup.ts';
import { getSceneView } from '../../scenes/controls.ts';
import { NEW_RUN_SCENE_CHANGE, type SceneState } from '../../scenes/scene-state.ts';
import { needsDedicatedScene } from '../../questions/registry.ts';
import type { Question } from '../../questions/question.ts';
import { applyMove, isRunOver, type RunMove, type RunPosition, startRun } from '../../perceptron/run/run.ts';
import type { EventDefinitions } from '../core/event-definition.ts';
import { getProgressKey, getPendingQuestion, type Room, NO_DISPLAYED_PROGRESS } from '../core/state.ts';
import { QUESTION_SLICE_NAMES } from '../voting/slices.ts';

export type RunEvent =
  | { type: 'run-started'; setup: Setup; isCustom?: true }
  | { type: 'epoch-limit-changed'; maxEpochs: number }
  | { type: 'moved'; move: RunMove }
  | { type: 'play-started'; dueAt: number }
  | { type: 'ticked'; to: RunPosition; dueAt: number | null }
  | { type: 'paused' }
  | { type: 'scene-updated' | 'demo-moved'; change: Partial<SceneState> }
  | { type: 'demo-ticked'; change: Partial<SceneState>; dueAt: number | null };

export const RUN_EVENTS: EventDefinitions<RunEvent> = {
  'run-started': {
    changedSlices: ['setup', 'separable', 'sceneState', 'run', ...QUESTION_SLICE_NAMES],
    apply(room, { setup, isCustom }) {
      advanceRevision(room);
      beginRun(room, setup);
      if (isCustom) room.customDataset = room.run.setup.dataset;
    },
  },
  'epoch-limit-changed': {
    changedSlices: ['setup', 'run', ...QUESTION_SLICE_NAMES],
    apply(room, { maxEpochs }) {
      const { dataset, options } = room.run.setup;
      advanceRevision(room);
      room.run = { ...room.run, setup: { dataset, options: { ...options, maxEpochs } } };
    },
  },
  moved: {
    changedSlices: ['run', ...QUESTION_SLICE_NAMES],
    apply(room, { move }) {
      advanceRevision(room);
      moveRun(room, move);
      if (move.type === 'back') room.displayedQuestion = findResultAtPosition(room);
    },
  },
  'play-started': {
    changedSlices: QUESTION_SLICE_NAMES,
    apply(room, { dueAt }) {
      advanceRevision(room);
      room.dueAt = dueAt;
    },
  },
  ticked: {
    changedSlices: ['run', 'controls', 'preview'],
    apply(room, { to, dueAt }) {
      moveRun(room, { type: 'advance', to });
      room.dueAt = dueAt;
    },
  },
  paused: {
    changedSlices: ['controls'],
    apply(room) {
      room.dueAt = null;
    },
  },
  'scene-updated': {
    changedSlices: ['sceneState', 'settings', ...QUESTION_SLICE_NAMES],
    apply: (room, { change }) => updateSceneState(room, change),
  },
  'demo-moved': {
    changedSlices: ['sceneState', ...QUESTION_SLICE_NAMES],
    apply(room, { change }) {
      advanceRevision(room);
      room.sceneState = { ...room.sceneState, ...change };
    },
  },
  'demo-ticked': {
    changedSlices: ['sceneState', 'controls'],
    apply(room, { change, dueAt }) {
      room.sceneState = { ...room.sceneState, ...change };
      room.dueAt = dueAt;
    },
  },
};

/**
 * Called for every host command that changes the run. Increments `revision`, stops Play and hides the displayed
 * question.
 */
export function advanceRevision(room: Room): void {
  room.revision++;
  room.dueAt = null;
  room.displayedQuestion = null;
}

/**
 * If `change` switches what the controls drive, Play stops, and commands issued for the previous scene become stale.
 */
function updateSceneState(room: Room, change: Partial<SceneState>): void {
  const previousTarget = getSceneView(room.sceneState).controlTarget;
  applySceneChange(room, change);
  if (getPendingQuestion(room)) return;
  if (change.scene && room.displayedQuestion && needsDedicatedScene(room.displayedQuestion))
    room.displayedQuestion = null;
  const { controlTarget } = getSceneView(room.sceneState);
  if (controlTarget === previousTarget) return;
  advanceRevision(room);
  const revealedQuestion = controlTarget === 'run' ? findResultAtPosition(room) : null;
  if (revealedQuestion && !needsDedicatedScene(revealedQuestion)) room.displayedQuestion = revealedQuestion;
}

/** Entering a view that has a `questionFormat` selects that format, and leaving it restores the earlier selection. */
export function applySceneChange(room: Room, change: Partial<SceneState>): void {
  const previousView = getSceneView(room.sceneState);
  room.sceneState = { ...room.sceneState, ...change };
  const view = getSceneView(room.sceneState);
  if (view === previousView) return;
  room.hasStarted ||= room.students.length > 0;
  const hostFormat = room.suspendedFormat ?? room.settings.format;
  room.suspendedFormat = view.questionFormat ? hostFormat : null;
  room.settings = { ...room.settings, format: view.questionFormat ?? hostFormat };
}

/** Runs on equal points share one array, so that a room's memory grows only with its distinct datasets. */
export function beginRun(room: Room, setup: Setup): void {
  const { dataset, options } = setup;
  const progressKey = getProgressKey(room, setup);
  const pointsText = formatPoints(dataset.points);
  const pointSet = room.pointSets.get(pointsText) ?? { id: room.pointSets.size, points: dataset.points };
  room.pointSets.set(pointsText, pointSet);
  const { points } = pointSet;
  // Reuse the `setup` object where possible, to keep the results that are cached for it.
  room.run = startRun(points === dataset.points ? setup : { dataset: { ...dataset, points }, options });
  room.runNumber++;
  room.sceneState = { ...room.sceneState, ...NEW_RUN_SCENE_CHANGE };
  room.displayedProgress = room.displayedProgressByKey.get(progressKey) ?? { ...NO_DISPLAYED_PROGRESS };
  room.displayedProgressByKey.set(progressKey, room.displayedProgress);
}

export function moveRun(room: Room, move: RunMove): void {
  room.run = applyMove(room.run, move);
  // The instructor may try the controls before any student joins, which does not count as displaying those steps.
  if (room.students.length === 0) return;
  room.displayedProgress.stepCount = Math.max(room.displayedProgress.stepCount, room.run.position.t);
  room.displayedProgress.isOutcomeKnown ||= isRunOver(room.run) || room.run.position.cycle !== undefined;
  room.hasStarted = true;
}

/**
 * Returns the last revealed question if the run is positioned just after its step. This lets Back restore a result that
 * a command hid too early.
 */
function findResultAtPosition({ questions, runNumber, run }: Room): Question | null {
  const lastQuestion = questions.at(-1);
  const isFromCurrentRun = lastQuestion?.state === 'revealed' && lastQuestion.run === runNumber && !lastQuestion.whatIf;
  return isFromCurrentRun && lastQuestion.row?.t === run.position.t - 1 ? lastQuestion : null;
}
