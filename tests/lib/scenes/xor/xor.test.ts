import { expect, test } from 'vitest';
import { parsePlanFile, serializePlanFile } from '#lib/formats/plan-file.ts';
import { buildSceneState, createStopFromState, type Plan } from '#lib/room/plan/plan.ts';
import { INITIAL_SCENE_STATE } from '#lib/scenes/scene-state.ts';
import { XOR_VIEWS } from '#lib/scenes/xor/definition.ts';
import { createTestRoom } from '#tests/support/room.ts';
import { createBuiltInSetup } from '#tests/support/setups.ts';

test('a stored stop that names no view is a position in the training of the network', () => {
  const sceneState = { ...INITIAL_SCENE_STATE, scene: 'xor', xorStep: 12 } as const;
  const planText = serializePlanFile({
    title: '',
    stops: [createStopFromState(createBuiltInSetup('XOR'), 0, sceneState)],
  });
  expect(planText).not.toContain('xor-view');
  expect((parsePlanFile(planText) as Plan).stops.map(buildSceneState)).toMatchObject([
    { xorView: XOR_VIEWS.hiddenUnits, xorStep: 12, xorPerceptronStep: 0 },
  ]);
});

test('the two views of the network share one position, and the perceptron has its own', () => {
  const { room, sendCommand } = createTestRoom();
  for (const xorView of Object.values(XOR_VIEWS)) {
    sendCommand({ type: 'update-scene', change: { scene: 'xor', xorView } });
    sendCommand({ type: 'step' });
  }
  expect(room.sceneState).toMatchObject({ xorPerceptronStep: 1, xorStep: 8 });
  sendCommand({ type: 'back' });
  expect(room.sceneState.xorStep).toBe(4);
});
