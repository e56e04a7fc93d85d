import { describe, expect, test } from 'vitest';
import { getBuiltInDataset } from '#lib/perceptron/datasets.ts';
import { DEFAULT_OPTIONS } from '#lib/perceptron/setup.ts';
import { runToCompletion } from '#lib/perceptron/incremental-task.ts';
import { MAX_STOPS, type Stop, createStopFromState } from '#lib/room/plan/plan.ts';
import { INITIAL_SCENE_STATE } from '#lib/scenes/scene-state.ts';
import { findQuestionError } from '#lib/room/plan/stop-question.ts';
import { QUESTION_FORMAT_NAMES } from '#lib/questions/question-formats.ts';
import { replayEvents } from '#lib/room/core/replay.ts';
import { createTestRoom } from '#tests/support/room.ts';

const SETUP = { dataset: getBuiltInDataset('Four points', 0), options: DEFAULT_OPTIONS };
const createStop = (fields: Partial<Stop>): Stop => ({
  ...createStopFromState(SETUP, 0, INITIAL_SCENE_STATE),
  ...fields,
});

function openPlan(stops: Stop[]) {
  const testRoom = createTestRoom([]);
  testRoom.sendCommand({ type: 'load-plan', plan: { title: '', stops } });
  return { ...testRoom, stopIds: testRoom.room.plan.stops.map(({ id }) => id) };
}

describe('restore-stop', () => {
  const stops = ['a', 'b', 'c'].map((notes) => createStop({ notes }));

  test('undoes any sequence of deletions from any position, also in a replay', () => {
    const deletionOrders = [
      [0, 1, 2],
      [0, 2, 1],
      [1, 0, 2],
      [1, 2, 0],
      [2, 0, 1],
      [2, 1, 0],
    ];
    for (const deletionOrder of deletionOrders) {
      for (const currentIndex of [-1, 0, 1, 2]) {
        const { room, eventLog, sendCommand, stopIds } = openPlan(stops);
        if (currentIndex >= 0) sendCommand({ type: 'go-to-stop', to: stopIds[currentIndex] });
        const deletions = deletionOrder.map((index) => {
          const previousPlan = room.plan;
          sendCommand({ type: 'delete-stop', stop: stopIds[index] });
          return { previousPlan, stop: stopIds[index] };
        });
        for (const { previousPlan, stop } of deletions.reverse()) {
          sendCommand({ type: 'restore-stop', stop });
          expect(room.plan).toEqual(previousPlan);
        }
        expect(replayEvents(eventLog).plan).toEqual(room.plan);
      }
    }
  });

  test('restores a stop once, and not into another plan', () => {
    const { sendCommand, stopIds } = openPlan(stops);
    for (const stop of stopIds) sendCommand({ type: 'delete-stop', stop });
    sendCommand({ type: 'restore-stop', stop: stopIds[0] });
    expect(sendCommand({ type: 'restore-stop', stop: stopIds[0] })).toBeNull();
    sendCommand({ type: 'load-plan', plan: { title: '', stops } });
    expect(sendCommand({ type: 'restore-stop', stop: stopIds[1] })).toHaveProperty('rejected', 'no-stop');
  });

  test('is rejected when the plan is full', () => {
    const { sendCommand, stopIds } = openPlan(Array.from({ length: MAX_STOPS }, () => createStop({})));
    sendCommand({ type: 'delete-stop', stop: stopIds[0] });
    sendCommand({ type: 'add-stop' });
    expect(sendCommand({ type: 'restore-stop', stop: stopIds[0] })).toHaveProperty(
      'message',
      'A plan can have up to 100 stops.',
    );
  });
});

test('appends no event for unchanged notes or an unchanged title', () => {
  const { sendCommand, stopIds } = openPlan([createStop({ notes: 'Same' })]);
  expect(sendCommand({ type: 'edit-stop', stop: stopIds[0], change: { notes: 'Same' } })).toBeNull();
  expect(sendCommand({ type: 'rename-plan', title: '' })).toBeNull();
});

describe('findQuestionError', () => {
  test('returns the reason without the advice that applies to a live run', () => {
    expect(runToCompletion(findQuestionError(createStop({ question: 'update', t: 12 })))).toBe(
      'The run has converged.',
    );
    expect(runToCompletion(findQuestionError(createStop({ question: 'converge', t: 1 })))).toBe(
      '“Will it converge?” is asked before a run.',
    );
  });

  test('reports exactly the stops whose question is not asked on arrival', () => {
    const stops = QUESTION_FORMAT_NAMES.flatMap((question) =>
      [0, 1, 9, 12, 50].map((t) => createStop({ question, t })),
    );
    const { room, sendCommand, stopIds } = openPlan(stops);
    const wasAsked = stopIds.map((stopId) => {
      sendCommand({ type: 'go-to-stop', to: stopId });
      const isOpen = room.displayedQuestion?.state === 'open';
      if (isOpen) sendCommand({ type: 'cancel' });
      return isOpen;
    });
    expect(new Set(wasAsked).size).toBe(2);
    expect(stops.map((stop) => runToCompletion(findQuestionError(stop)) === null)).toEqual(wasAsked);
  });

  test('correctly allows a question on a new dataset without a bias and with the positive tie rule', () => {
    const setup = {
      ...SETUP,
      options: { ...DEFAULT_OPTIONS, bias: false, tie: 'positive' as const, maxEpochs: 5 },
    };
    const { room, sendCommand, stopIds } = openPlan([createStop({ question: 'converge-new', setup })]);
    for (let iteration = 0; iteration < 60; iteration++) {
      sendCommand({ type: 'go-to-stop', to: stopIds[0] });
      expect(room.displayedQuestion?.state).toBe('open');
      sendCommand({ type: 'cancel' });
    }
  });
});
