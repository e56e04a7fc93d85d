import { expect, test } from 'vitest';
import { getDisplayedScene } from '#lib/scenes/controls.ts';
import { SCENE_NAMES } from '#lib/scenes/registry.ts';
import { getRunPlan } from '#tests/support/plans.ts';
import { QUESTION_FORMAT_NAMES } from '#lib/questions/question-formats.ts';
import { listConcealedItems } from '#lib/questions/registry.ts';
import { buildAnswerSlice, buildStudentInfoSlice } from '#lib/room/core/private-slices.ts';
import { resolveQuery } from '#lib/room/core/queries.ts';
import { buildSlices, SLICE_NAMES_BY_VIEW } from '#lib/room/core/slices.ts';
import type { Room } from '#lib/room/core/state.ts';
import { findAskableStep } from '#tests/support/questions.ts';
import { SLICE_CONTEXT, createTestRoom } from '#tests/support/room.ts';

/** Serializes every slice that a non-console client can receive, for one student who voted and one who did not. */
function serializePublicSlices(room: Room) {
  const viewSlices = (['student', 'screen', 'stage'] as const).map((view) =>
    buildSlices(room, SLICE_NAMES_BY_VIEW[view], SLICE_CONTEXT),
  );
  const privateSlices = ['first', 'second'].map((token) => [
    buildStudentInfoSlice(room, token),
    resolveQuery(room, { type: 'history' }, { token }),
    resolveQuery(room, { type: 'records', startIndex: 0 }, { token }),
  ]);
  return JSON.stringify([viewSlices, privateSlices, buildAnswerSlice(room, 'second')]);
}

test.each(QUESTION_FORMAT_NAMES)(
  'F10: during %s, in every scene, no public slice depends on the answer key or on any vote',
  (format) => {
    for (const scene of SCENE_NAMES) {
      const { room, sendCommand } = createTestRoom();
      sendCommand({ type: 'update-scene', change: { scene: 'run' } });
      sendCommand({ type: 'select-dataset', name: 'Separable' });
      for (let step = findAskableStep(format, room.run.setup); step > 0; step--) sendCommand({ type: 'step' });
      sendCommand({ type: 'update-scene', change: { scene } });
      sendCommand({ type: 'ask', format });
      sendCommand({ type: 'vote', seed: 1 }, 'first');
      sendCommand({ type: 'update-settings', change: { overlay: 'leaderboard' } });
      const question = room.displayedQuestion!;
      // Scenes conceal only the next step, so a question that conceals more must be drawn without one.
      if (listConcealedItems(question).some((item) => item !== 'step'))
        expect(getDisplayedScene(room.sceneState, question, true)).toBeNull();
      const vote = question.rounds[0].answers.get(1)!;

      for (const state of ['open', 'closed'] as const) {
        question.state = state;
        const initialSlices = serializePublicSlices(room);
        const initialAnswerSlice = buildAnswerSlice(room, 'first');
        Object.assign(question, { correctAnswer: state, row: state, solution: { state } });
        vote.isCorrect = !vote.isCorrect;
        expect(buildAnswerSlice(room, 'first')).toEqual(initialAnswerSlice);
        vote.choice = state;
        expect(serializePublicSlices(room)).toBe(initialSlices);
      }
    }
  },
);

test.each(['Separable', 'Non-separable', 'XOR', 'Iris'])(
  'F10: “Will it converge?” conceals the dataset name %s until the reveal or cancellation',
  (name) => {
    for (const type of ['reveal', 'cancel']) {
      const { room, sendCommand } = createTestRoom();
      sendCommand({ type: 'select-dataset', name });
      sendCommand({ type: 'ask', format: 'converge' });
      expect(buildSlices(room, ['setup'], SLICE_CONTEXT).setup!.dataset).toEqual({
        name: 'Mystery data',
        points: room.run.setup.dataset.points,
      });
      expect(serializePublicSlices(room)).not.toMatch(/eparable|XOR|Iris|verdict/);
      sendCommand({ type });
      expect(serializePublicSlices(room)).toContain(name);
    }
  },
);

test('sends students and the projector only the slices that are public', () => {
  const { student, screen, stage } = SLICE_NAMES_BY_VIEW;
  expect(student.toSorted()).toEqual(['ended', 'question', 'roomInfo', 'run', 'sceneState', 'setup']);
  expect(screen.filter((name) => !student.includes(name)).toSorted()).toEqual([
    'addresses',
    'controls',
    'leaderboard',
    'outcome',
    'planProgress',
    'settings',
    'storageError',
    'tally',
  ]);
  expect(stage).toEqual(screen);
});

test('sends student IDs and speaker notes only to the console', () => {
  const { room, sendCommand } = createTestRoom(['second']);
  sendCommand({ type: 'load-plan', plan: getRunPlan() });
  sendCommand({ type: 'go-to-stop', to: 'next' });
  sendCommand({ type: 'update-settings', change: { isForCredit: true } });
  sendCommand({ type: 'join', name: 'First', studentId: 'secret-1' }, 'first');
  sendCommand({ type: 'identify', studentId: ' secret-2\u200b' }, 'second');

  expect(serializePublicSlices(room)).not.toMatch(/secret|Two classes|XOR/);
  const { roster, plan } = buildSlices(room, SLICE_NAMES_BY_VIEW.console, SLICE_CONTEXT);
  expect(roster!.map(({ studentId }) => studentId)).toEqual(['secret-2', 'secret-1']);
  expect(plan!.stops[0]!.stop.notes).toContain('Two classes');
});

test('stores no student ID in a room that is not for credit', () => {
  const { eventLog, sendCommand } = createTestRoom([]);
  sendCommand({ type: 'join', name: 'First', studentId: 'secret' }, 'first');
  expect(sendCommand({ type: 'identify', studentId: 'secret' }, 'first')).toHaveProperty('rejected');
  expect(JSON.stringify(eventLog)).not.toContain('secret');
});
