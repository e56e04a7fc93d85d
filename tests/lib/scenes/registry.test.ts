// The contract that every registered scene must satisfy. A new scene needs no edit here.
import { describe, expect, test } from 'vitest';
import { createEventsCodec } from '#lib/formats/event-codec.ts';
import { parsePlanFile, serializePlanFile } from '#lib/formats/plan-file.ts';
import { SCENE_CHANGE_CODEC } from '#lib/formats/scene-codec.ts';
import { POINTS_CODEC } from '#lib/formats/setup-codec.ts';
import { replayEvents } from '#lib/room/core/replay.ts';
import { buildSceneState, createStopFromState, type Plan } from '#lib/room/plan/plan.ts';
import { findAdjacentScene, getDisplayedScene, getSceneView } from '#lib/scenes/controls.ts';
import { DEFAULT_SCENE, SCENE_NAMES, SCENES } from '#lib/scenes/registry.ts';
import type { SceneField } from '#lib/scenes/scene-definition.ts';
import { sceneChangeSchema } from '#lib/scenes/scene-schema.ts';
import { INITIAL_SCENE_STATE, SCENE_FIELDS, SCENE_VIEWS } from '#lib/scenes/scene-state.ts';
import { ASK_COMMAND, createTestRoom } from '#tests/support/room.ts';
import { createBuiltInSetup } from '#tests/support/setups.ts';

const EVENTS_CODEC = createEventsCodec(POINTS_CODEC);

const roundTripJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value));
const roundTripPlan = (plan: Plan) => parsePlanFile(serializePlanFile(plan)) as Plan;

function createNonDefaultValue(field: SceneField) {
  if (field.type === 'boolean') return !field.defaultValue;
  if (field.type === 'integer') return field.defaultValue === field.max ? field.min : field.max;
  if (field.type === 'text') return 'x'.repeat(field.maxLength);
  if (field.type === 'weights') return ['1.5', '-2', '0'];
  return Object.fromEntries(Object.keys(field.storedKeys).map((key, index) => [key, index]));
}

test('the names, stored names, titles and shortcut keys are unique', () => {
  const definitions = Object.values(SCENES);
  for (const values of [
    definitions.map(({ storedName }) => storedName),
    definitions.map(({ title }) => title),
    definitions.flatMap(({ shortcutKey }) => shortcutKey ?? []),
    ['scene', ...SCENE_FIELDS.map(({ name }) => name)],
    ['scene', ...SCENE_FIELDS.map(({ storedName }) => storedName)],
  ])
    expect([...new Set<unknown>(values)]).toEqual(values);
});

test('the released scenes keep their stored names and shortcut keys', () => {
  const scenesByKey = Object.fromEntries(Object.values(SCENES).map((scene) => [scene.shortcutKey, scene.storedName]));
  expect(scenesByKey).toMatchObject({
    1: 'run',
    2: 'neuron',
    3: 'certificate',
    4: 'endings',
    5: 'theorem',
    6: 'xor',
    7: 'losses',
    8: 'glossary',
  });
});

test('the released fields keep their stored names, order and defaults', () => {
  const storedText =
    '{"scene":"xor","beside":false,"row":{"t":2,"at":3},"narrowing":true,"seed":4,"endings":5,"gap":6,"xor":7,"losses":8}';
  const change = {
    scene: 'xor',
    showsPlot: false,
    selectedRow: { t: 2, runStep: 3 },
    showsGapDemo: true,
    networkSeed: 4,
    endingsEpoch: 5,
    gapIndex: 6,
    xorStep: 7,
    lossesRound: 8,
  } as const;
  expect(SCENE_CHANGE_CODEC.decode(JSON.parse(storedText))).toStrictEqual(change);
  expect(JSON.stringify(SCENE_CHANGE_CODEC.encode(change))).toBe(storedText);
  expect(SCENE_CHANGE_CODEC.encode(INITIAL_SCENE_STATE)).toMatchObject({
    scene: 'run',
    beside: true,
    row: null,
    narrowing: false,
    seed: 1,
  });
});

test('a theorem stop of format 1 displays the run against its bound, and is written back unchanged', () => {
  const stop = createStopFromState(createBuiltInSetup('Four points'), 0, INITIAL_SCENE_STATE);
  const fileText = serializePlanFile({ title: '', stops: [stop] }).replace('"run"', '"theorem"');
  const plan = parsePlanFile(fileText) as Plan;
  expect(plan.stops.map((theoremStop) => getSceneView(buildSceneState(theoremStop)))).toMatchObject([
    { scene: 'theorem', controlTarget: 'run' },
  ]);
  expect(serializePlanFile(plan)).toBe(fileText);
});

test.each([1, -1] as const)('a clicker visits every view in order, in direction %i', (direction) => {
  const expectedViews = direction === 1 ? SCENE_VIEWS : SCENE_VIEWS.toReversed();
  let sceneState = { ...INITIAL_SCENE_STATE, scene: expectedViews[0]!.scene, ...expectedViews[0]!.selector };
  const visitedViews = [getSceneView(sceneState)];
  for (let change; (change = findAdjacentScene(sceneState, direction));) {
    sceneState = { ...sceneState, ...sceneChangeSchema.parse(change) };
    expect(visitedViews).not.toContain(getSceneView(sceneState));
    visitedViews.push(getSceneView(sceneState));
  }
  expect(visitedViews).toEqual(expectedViews);
});

describe.each(SCENE_FIELDS)('the field $name', (field) => {
  const change = { [field.name]: createNonDefaultValue(field) };

  test('can be set by a host only if it is editable, and only to a valid value', () => {
    expect(sceneChangeSchema.parse(change)).toEqual(field.isEditable ? change : {});
    const invalidText = field.type === 'text' ? 'x'.repeat(field.maxLength + 1) : 'text';
    for (const invalidValue of [invalidText, 0.5, ...(field.type === 'integer' ? [field.min - 1, field.max + 1] : [])])
      expect(sceneChangeSchema.safeParse({ [field.name]: invalidValue }).success).toBe(!field.isEditable);
  });

  test('round-trips through an event, and through a plan file if it is saved in plans', () => {
    expect(SCENE_CHANGE_CODEC.decode(roundTripJson(SCENE_CHANGE_CODEC.encode(change)))).toEqual(change);
    const stop = createStopFromState(createBuiltInSetup('XOR'), 0, { ...INITIAL_SCENE_STATE, ...change });
    expect(roundTripPlan({ title: '', stops: [stop] }).stops.map(buildSceneState)).toEqual([
      { ...INITIAL_SCENE_STATE, ...(field.isSavedInPlan && change) },
    ]);
  });
});

test.each(SCENE_NAMES)('the scene %s has a view for the initial state', (scene) => {
  expect(getSceneView({ ...INITIAL_SCENE_STATE, scene }).scene).toBe(scene);
});

describe.each(SCENE_VIEWS)('the view %$ (of $scene)', ({ scene, selector, controlTarget, isShownDuringVote }) => {
  const demo = controlTarget === 'run' ? null : controlTarget;

  function createRoomAtView() {
    const testRoom = createTestRoom();
    testRoom.sendCommand({ type: 'update-scene', change: { scene, ...selector } });
    return testRoom;
  }

  test('Step moves its control target alone, and a replay of the stored log restores the state', () => {
    const { room, eventLog, sendCommand } = createRoomAtView();
    const initialState = room.sceneState;
    expect(sendCommand({ type: 'step' })).toMatchObject(
      controlTarget ? { id: expect.any(String) } : { rejected: 'run-over' },
    );
    expect(room.run.position.t).toBe(controlTarget === 'run' ? 1 : 0);
    expect(room.sceneState).toEqual({ ...initialState, ...(demo && { [demo.name]: demo.positionsPerStep ?? 1 }) });
    expect(replayEvents(EVENTS_CODEC.decode(roundTripJson(EVENTS_CODEC.encode(eventLog)))).sceneState).toEqual(
      room.sceneState,
    );
  });

  test('a plan file returns to it at the same position', () => {
    const { room, sendCommand } = createRoomAtView();
    sendCommand({ type: 'step' });
    const stop = createStopFromState(room.run.setup, room.run.position.t, room.sceneState);
    const otherRoom = createTestRoom();
    otherRoom.sendCommand({ type: 'load-plan', plan: roundTripPlan({ title: '', stops: [stop] }) });
    otherRoom.sendCommand({ type: 'go-to-stop', to: 'next' });
    expect(otherRoom.room.sceneState).toEqual(room.sceneState);
  });

  test('is displayed during a vote only if it declares so, and the reveal is displayed on the run', () => {
    const { room, sendCommand } = createRoomAtView();
    sendCommand({ ...ASK_COMMAND, format: 'update' });
    expect(getDisplayedScene(room.sceneState, room.displayedQuestion, true)).toBe(
      isShownDuringVote ? scene : DEFAULT_SCENE,
    );
    sendCommand({ type: 'reveal' });
    expect(room.sceneState.scene).toBe(controlTarget === 'run' ? scene : DEFAULT_SCENE);
  });

  if (!demo) return;
  test('Epoch, Back, Finish, Reset and Play move its demo within its bounds', () => {
    const { room, sendCommand } = createRoomAtView();
    const { lastPosition, positionsPerStep = 1, positionsPerEpoch } = demo;
    const positions = ['back', 'epoch', 'back', 'finish', 'step', 'reset'].map((type) => {
      sendCommand({ type });
      return room.sceneState[demo.name];
    });
    expect(positions).toEqual([
      0,
      positionsPerEpoch,
      positionsPerEpoch - positionsPerStep,
      lastPosition,
      lastPosition,
      0,
    ]);

    sendCommand({ type: 'play' });
    for (let tickCount = 0; tickCount < lastPosition; tickCount++) sendCommand({ type: 'tick' });
    expect([room.sceneState[demo.name], room.dueAt]).toEqual([lastPosition, null]);
  });
});
