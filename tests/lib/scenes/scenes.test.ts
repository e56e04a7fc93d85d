import { expect, test, vi } from 'vitest';
import { createLocalRoom } from '#lib/client/local-room.ts';
import { findAdjacentScene, getDisplayedScene } from '#lib/scenes/controls.ts';
import { ENDINGS_DEMO } from '#lib/scenes/endings/definition.ts';
import { LOSSES_DEMO } from '#lib/scenes/losses/definition.ts';
import { getLoopStage } from '#lib/scenes/run/training-loop.ts';
import { computeNeuronState } from '#lib/scenes/neuron/neuron-state.ts';
import { INITIAL_SCENE_STATE } from '#lib/scenes/scene-state.ts';
import type { TrainingOptions } from '#lib/perceptron/setup.ts';
import { computeRecentRows, computeRunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { computeProgressAfterSteps } from '#lib/perceptron/run/progress.ts';
import { systemClock } from '#server/clock.ts';
import { ASK_COMMAND, createTestRoom } from '#tests/support/room.ts';
import { createBuiltInSetup } from '#tests/support/setups.ts';

const RELEASED_SCENES = ['run', 'neuron', 'certificate', 'endings', 'theorem', 'xor', 'losses', 'glossary'];

const createShowSceneCommand = (scene: string) => ({ type: 'update-scene', change: { scene } });

function computeFourPointsSnapshot(t: number, options: Partial<TrainingOptions> = {}) {
  const setup = createBuiltInSetup('Four points', options);
  const progress = computeProgressAfterSteps(setup, t);
  return computeRunSnapshot(setup, progress, computeRecentRows(setup, progress), t);
}

test('the controls act on the current scene, and each scene keeps its position across scene changes', () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand({ type: 'step' });
  for (const scene of ['endings', 'xor', 'losses', 'neuron']) {
    for (const command of [createShowSceneCommand(scene), { type: 'step' }, { type: 'epoch' }]) sendCommand(command);
  }
  for (const scene of RELEASED_SCENES) sendCommand(createShowSceneCommand(scene));
  expect(room.sceneState).toMatchObject({ endingsEpoch: 2, xorStep: 8, lossesRound: 2 });
  expect(room.run.position.t).toBe(4);
  sendCommand(createShowSceneCommand('draw'));
  expect(sendCommand({ type: 'step' })).toHaveProperty('rejected', 'run-over');
});

test('Play continues across scenes of the run and stops at a demo, where an earlier host command is stale', () => {
  const { room, sendCommand } = createTestRoom();
  for (const command of [{ type: 'play' }, createShowSceneCommand('neuron')]) sendCommand(command);
  expect(room.dueAt).not.toBeNull();

  const { revision } = room;
  sendCommand(createShowSceneCommand('xor'));
  expect(room.dueAt).toBeNull();
  expect(sendCommand({ type: 'step', revision })).toHaveProperty('rejected', 'stale');
});

test('a new start changes only the seed and the step, and a new dataset restarts the learner comparison', () => {
  const { room, sendCommand } = createTestRoom();
  for (const command of [
    createShowSceneCommand('losses'),
    { type: 'finish' },
    createShowSceneCommand('xor'),
    { type: 'finish' },
    { type: 'reseed-scene' },
  ])
    sendCommand(command);
  expect(room.sceneState).toMatchObject({ xorStep: 0, lossesRound: LOSSES_DEMO.lastPosition });
  expect(room.sceneState.networkSeed).not.toBe(INITIAL_SCENE_STATE.networkSeed);
  sendCommand({ type: 'select-dataset', name: 'OR' });
  expect(room.sceneState.lossesRound).toBe(0);
});

test('a new dataset clears the selected row of the certificate, and a new start needs a scene with a seed', () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand({ type: 'update-scene', change: { scene: 'certificate', selectedRow: { t: 0, runStep: 1 } } });
  expect(sendCommand({ type: 'reseed-scene' })).toBeNull();
  sendCommand({ type: 'select-dataset', name: 'OR' });
  expect(room.sceneState).toEqual({ ...INITIAL_SCENE_STATE, scene: 'certificate' });
});

test('a vote and its result survive scene changes, and no demo is displayed during the vote', () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand({ type: 'update-scene', change: { showsRunBound: true } });
  sendCommand(ASK_COMMAND);
  const displayedScenes = RELEASED_SCENES.map((scene) => {
    sendCommand(createShowSceneCommand(scene));
    return getDisplayedScene(room.sceneState, room.displayedQuestion, true);
  });
  expect(displayedScenes).toEqual(['run', 'neuron', 'certificate', 'run', 'theorem', 'run', 'run', 'glossary']);

  sendCommand({ type: 'reveal' });
  expect([room.sceneState.scene, room.displayedQuestion?.state]).toEqual(['run', 'revealed']);
  for (const scene of ['xor', 'run']) sendCommand(createShowSceneCommand(scene));
  expect(room.displayedQuestion?.state).toBe('revealed');
});

test('a clicker reaches the released scenes in order, and each view of the theorem, in either direction', () => {
  let sceneState = INITIAL_SCENE_STATE;
  const getTheoremViewName = () => (sceneState.showsGapDemo ? 'gap' : sceneState.showsRunBound ? 'bound' : 'proof');
  const traverseScenes = (direction: 1 | -1) => {
    const visitedScenes = [];
    for (let change; (change = findAdjacentScene(sceneState, direction));) {
      sceneState = { ...sceneState, ...change };
      if (RELEASED_SCENES.includes(sceneState.scene))
        visitedScenes.push(sceneState.scene === 'theorem' ? getTheoremViewName() : sceneState.scene);
    }
    return visitedScenes.join(' ');
  };
  expect(traverseScenes(1)).toBe('neuron certificate endings proof bound gap xor xor xor losses losses glossary');
  expect(traverseScenes(-1)).toBe('losses losses xor xor xor gap bound proof endings certificate neuron run');
});

test('the training loop highlights the stage that a step reached', () => {
  expect([0, 1, 2, 4].map((t) => getLoopStage(computeFourPointsSnapshot(t), false))).toEqual([
    'pick',
    'update',
    'predict',
    'repeat',
  ]);
  expect(getLoopStage(computeFourPointsSnapshot(1), true)).toBe('predict');
});

test('the neuron predicts by the tie rule, and has no outcome during a vote', () => {
  const predictions = (['update', 'positive', 'negative'] as const).map(
    (tie) => computeNeuronState(computeFourPointsSnapshot(1, { tie }), false).outcome?.prediction,
  );
  expect(predictions).toEqual([0, 1, -1]);
  expect(computeNeuronState(computeFourPointsSnapshot(2), true)).toEqual({
    point: ['0', '1', -1],
    before: ['1', '0', '1'],
    after: ['1', '0', '1'],
    outcome: null,
  });
});

test('a local room can play, pause and resume a demo until its end', () => {
  vi.useFakeTimers();
  const { store, dispatch } = createLocalRoom(systemClock, () => 0);
  dispatch({ type: 'update-scene', change: { scene: 'endings' } });
  dispatch({ type: 'play' });
  vi.advanceTimersByTime(2500);
  dispatch({ type: 'pause' });
  vi.advanceTimersByTime(5000);
  expect(store.getState().sceneState.endingsEpoch).toBe(3);

  dispatch({ type: 'play' });
  vi.runAllTimers();
  expect(store.getState()).toMatchObject({
    sceneState: { endingsEpoch: ENDINGS_DEMO.lastPosition },
    controls: { playing: false },
  });
  vi.useRealTimers();
});
