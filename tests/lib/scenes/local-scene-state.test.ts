import { expect, test } from 'vitest';
import { getEffectiveChange } from '#lib/scenes/local-scene-state.ts';
import { INITIAL_SCENE_STATE, type SceneChange, type SceneState } from '#lib/scenes/scene-state.ts';
import { createBuiltInSetup } from '#tests/support/setups.ts';

const BASE = {
  setup: createBuiltInSetup('Four points'),
  sceneState: { ...INITIAL_SCENE_STATE, scene: 'explore' },
} as const;
const OWN_WEIGHTS: SceneChange = { exploreWeights: ['1', '0', '0'] };
const LOCAL_CHANGE = { base: BASE, change: { ...OWN_WEIGHTS, showsPlot: false } };

const changeScene = (change: Partial<SceneState>) => ({ ...BASE, sceneState: { ...BASE.sceneState, ...change } });

test('a student’s change applies in full until the instructor changes the scene state', () => {
  expect([getEffectiveChange(null, BASE), getEffectiveChange(LOCAL_CHANGE, BASE)]).toEqual([{}, LOCAL_CHANGE.change]);
});

test('an independent field outlasts the instructor’s change, and a snapshot of the same setup', () => {
  const current = { ...changeScene({ exploreWeights: ['0', '1', '0'] }), setup: createBuiltInSetup('Four points') };
  expect(getEffectiveChange(LOCAL_CHANGE, current)).toEqual(OWN_WEIGHTS);
});

test('nothing applies in another scene, or on another dataset', () => {
  for (const current of [changeScene({ scene: 'neuron' }), { ...changeScene({}), setup: createBuiltInSetup('Iris') }])
    expect(getEffectiveChange(LOCAL_CHANGE, current)).toEqual({});
});
