import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_OPTIONS } from '#lib/perceptron/setup.ts';
import { MAX_STOPS } from '#lib/room/plan/plan.ts';
import { parsePlanFile, serializePlanFile } from '#lib/formats/plan-file.ts';
import { getBuiltInPlan } from '#lib/room/plan/built-in-plans.ts';
import { isRejection } from '#lib/rejection.ts';
import { isPlaying, extractPlan } from '#lib/room/core/state.ts';
import { QUESTION_TYPE_NAMES } from '#lib/questions/registry.ts';
import { getRunPlan } from '#tests/support/plans.ts';
import { createTestRoom } from '#tests/support/room.ts';

const GO_TO_NEXT_STOP = { type: 'go-to-stop', to: 'next' };

function createRoomWithPlan(plan = getRunPlan()) {
  const testRoom = createTestRoom();
  testRoom.sendCommand({ type: 'load-plan', plan });
  return { ...testRoom, getStopId: (index: number) => testRoom.room.plan.stops[index]!.id };
}

test.each([15, 50] as const)(
  'Forward traverses the %i-minute plan: every question is asked and scored, and every demo plays',
  (durationMinutes) => {
    const { room, sendCommand } = createRoomWithPlan(getBuiltInPlan(durationMinutes));
    for (const stop of getBuiltInPlan(durationMinutes).stops) {
      expect(sendCommand(GO_TO_NEXT_STOP)).toHaveProperty('type', 'composite');
      expect(stop.notes).not.toBe('');
      expect([room.sceneState.scene, room.run.setup, isPlaying(room)]).toEqual([
        stop.scene,
        stop.setup,
        stop.play !== null,
      ]);
      if (stop.question !== 'diagnostic') expect(room.run.position.t).toBe(stop.t);
      expect(room.displayedQuestion && [room.displayedQuestion.state, room.displayedQuestion.scored]).toEqual(
        stop.question && ['open', true],
      );
      if (stop.question) sendCommand({ type: 'reveal' });
    }
    expect(sendCommand(GO_TO_NEXT_STOP)).toHaveProperty('rejected', 'no-stop');
    expect(new Set(room.questions.map(({ questionType }) => questionType)).size).toBe(
      durationMinutes === 50 ? QUESTION_TYPE_NAMES.length : 5,
    );
  },
);

test.each([15, 50] as const)('the %i-minute plan begins with the opening scenes, and fits its duration', (minutes) => {
  const { stops } = getBuiltInPlan(minutes);
  expect([...new Set(stops.map(({ scene }) => scene))].slice(0, 4)).toEqual(['problem', 'draw', 'explore', 'run']);
  expect(stops.reduce((sum, { question }) => sum + (question ? 1.5 : 0.5), 0)).toBeLessThanOrEqual(minutes);
});

test('going back skips a stop’s question, and an open vote blocks navigation', () => {
  const { room, sendCommand } = createRoomWithPlan();
  for (const command of [GO_TO_NEXT_STOP, GO_TO_NEXT_STOP]) sendCommand(command);
  expect(sendCommand(GO_TO_NEXT_STOP)).toHaveProperty('rejected', 'vote-open');
  for (const command of [
    { type: 'reveal' },
    GO_TO_NEXT_STOP,
    { type: 'cancel' },
    { type: 'go-to-stop', to: 'previous' },
  ])
    sendCommand(command);
  expect([room.plan.currentIndex, room.run.position.t, room.displayedQuestion]).toEqual([1, 0, null]);
});

test('Back and Forward redisplay an answered stop’s result without asking again, until Go jumps to a stop', () => {
  const { room, sendCommand, getStopId } = createRoomWithPlan();
  sendCommand(GO_TO_NEXT_STOP);
  for (let stopIndex = 1; stopIndex <= 6; stopIndex++) {
    for (const [command, token] of [
      [GO_TO_NEXT_STOP],
      [{ type: 'vote', seed: 1 }, 'first'],
      [{ type: 'reveal' }],
    ] as const)
      sendCommand(command, token);
  }
  const answeredQuestions = [...room.questions];
  for (const [backCount, t] of [7, 6, 3, 2, 1].entries()) {
    sendCommand({ type: 'go-to-stop', to: 'previous' });
    expect([room.displayedQuestion, room.run.position.t]).toEqual([answeredQuestions.at(-2 - backCount), t]);
  }
  sendCommand(GO_TO_NEXT_STOP);
  expect([room.displayedQuestion, room.questions.length]).toEqual([answeredQuestions[1], 6]);

  for (const command of [{ type: 'go-to-stop', to: getStopId(0) }, GO_TO_NEXT_STOP]) sendCommand(command);
  expect(room.displayedQuestion).toMatchObject({ state: 'open', scored: false });
});

test('an added stop restores its run, scene state and question', () => {
  const { room, sendCommand } = createTestRoom([]);
  const commands = [
    { type: 'select-dataset', name: 'Separable' },
    { type: 'resample' },
    { type: 'set-options', options: { ...DEFAULT_OPTIONS, eta: '0.5' } },
    { type: 'epoch' },
  ];
  for (const command of commands) sendCommand(command);
  const { setup, position } = room.run;
  for (const command of [{ type: 'ask', format: 'weights-typed' }, { type: 'reveal' }, { type: 'add-stop' }])
    sendCommand(command);
  for (const command of [
    { type: 'select-dataset', name: 'XOR' },
    { type: 'update-scene', change: { scene: 'xor' } },
    { type: 'epoch' },
    { type: 'add-stop' },
    { type: 'reset' },
  ])
    sendCommand(command);

  sendCommand({ type: 'go-to-stop', to: room.plan.stops[0]!.id });
  expect(room.run).toMatchObject({ setup, position });
  expect(room.displayedQuestion).toMatchObject({ questionType: 'new-weights', t: 20, state: 'open' });
  for (const command of [{ type: 'cancel' }, GO_TO_NEXT_STOP]) sendCommand(command);
  expect(room.sceneState).toMatchObject({ scene: 'xor', xorStep: 4 });
});

test('the current index follows its stop when other stops are moved or deleted', () => {
  const { room, sendCommand, getStopId } = createRoomWithPlan();
  const [firstStopId, currentStopId, nextStopId] = [getStopId(0), getStopId(7), getStopId(8)];
  sendCommand({ type: 'go-to-stop', to: currentStopId });
  sendCommand({ type: 'move-stop', stop: nextStopId, offset: -1 });
  sendCommand({ type: 'delete-stop', stop: firstStopId });
  expect([getStopId(room.plan.currentIndex), getStopId(room.plan.currentIndex - 1)]).toEqual([
    currentStopId,
    nextStopId,
  ]);
  expect(sendCommand({ type: 'delete-stop', stop: firstStopId })).toHaveProperty('rejected', 'no-stop');
  expect(sendCommand({ type: 'move-stop', stop: getStopId(0), offset: -1 })).toBeNull();
});

test('rejects an edit that sets a question that the stop cannot ask', () => {
  const { sendCommand, getStopId } = createRoomWithPlan();
  const setStopQuestion = (question: string) =>
    sendCommand({ type: 'edit-stop', stop: getStopId(0), change: { question } });
  expect(setStopQuestion('update-picture')).toHaveProperty('message', expect.stringContaining('no line yet'));
  expect(setStopQuestion('weights')).toHaveProperty('type', 'stop-edited');
});

test('rejects a new stop once the plan has MAX_STOPS', () => {
  const { room, sendCommand } = createTestRoom();
  while (room.plan.stops.length < MAX_STOPS) sendCommand({ type: 'add-stop' });
  expect(sendCommand({ type: 'add-stop' })).toHaveProperty('rejected', 'no-stop');
  expect(parsePlanFile(serializePlanFile(extractPlan(room.plan)))).toEqual(extractPlan(room.plan));
});

test('a room with a sourceRoom copies its plan and settings, but no class data', () => {
  const { room: sourceRoom, sendCommand } = createRoomWithPlan();
  sendCommand(GO_TO_NEXT_STOP);
  sendCommand({ type: 'set-options', options: { ...DEFAULT_OPTIONS, tie: 'positive' } });
  sendCommand({
    type: 'update-settings',
    change: { timerSeconds: 30, isForCredit: true, threshold: 50, overlay: 'blank' },
  });
  const { room } = createTestRoom([], { sourceRoom });
  expect(extractPlan(room.plan)).toEqual(getRunPlan());
  expect(room).toMatchObject({
    plan: { currentIndex: -1 },
    students: [],
    run: { setup: { options: DEFAULT_OPTIONS } },
    settings: { timerSeconds: 30, isForCredit: true, threshold: 50, overlay: 'none' },
  });
});

test('a plan round-trips through its file', () => {
  expect(parsePlanFile(serializePlanFile(getBuiltInPlan(50)))).toEqual(getBuiltInPlan(50));
});

const VERSION_1_PLAN_TEXT = readFileSync(new URL('../../../fixtures/version-1.plan.json', import.meta.url), 'utf8');

test('loads a plan in format 1', () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand({ type: 'load-plan', plan: parsePlanFile(VERSION_1_PLAN_TEXT) });
  sendCommand(GO_TO_NEXT_STOP);
  expect(room.run.position.weights).toEqual(['0.25', '0.5', '0.5']);
  expect(room.displayedQuestion).toMatchObject({ questionType: 'new-weights' });
});

test.each([
  ['"version": 1', '"version": 2', 'format 2, and needs a newer'],
  ['perceptron-live-plan', 'slides', 'not a saved plan'],
  ['"t": 1', '"t": 1,,', 'damaged'],
  ['"t": 1', '"t": 99999', 'Stop 1, t: it is past the epoch limit'],
  ['"eta": "0.5"', '"eta": "0"', 'Stop 1, setup.options: η must be greater than 0.'],
  ['"0.50"', '"half"', 'Stop 1, setup.dataset.points.0.0: expected a decimal number'],
  ['"scene": "run"', '"scene": "intro"', 'Stop 1, scene'],
])('rejects a file with %s changed to %s, and names the cause', (original, replacement, expectedMessage) => {
  expect(parsePlanFile(VERSION_1_PLAN_TEXT.replace(original, replacement))).toHaveProperty(
    'message',
    expect.stringContaining(expectedMessage),
  );
});

test('a corrupted file is either rejected or navigable', async () => {
  await fc.assert(
    fc.property(
      fc.nat(VERSION_1_PLAN_TEXT.length),
      fc.nat(6),
      fc.constantFrom('', '0', '-1', '9', '"', 'null', '1e9'),
      (offset, deletedLength, insertedText) => {
        const plan = parsePlanFile(
          VERSION_1_PLAN_TEXT.slice(0, offset) + insertedText + VERSION_1_PLAN_TEXT.slice(offset + deletedLength),
        );
        if (isRejection(plan)) return;
        const { sendCommand } = createTestRoom();
        sendCommand({ type: 'load-plan', plan });
        expect(sendCommand(GO_TO_NEXT_STOP)).toHaveProperty('type', 'composite');
      },
    ),
    { numRuns: 500 },
  );
});
