import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillEpochCache } from '#lib/perceptron/epoch-cache.ts';
import { MAX_POINTS } from '#lib/perceptron/limits.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import { DEFAULT_OPTIONS } from '#lib/perceptron/setup.ts';
import { traceSteps } from '#lib/perceptron/trace.ts';
import { computeScore } from '#lib/questions/score.ts';
import { commandSchema } from '#lib/room/core/command-schema.ts';
import { computeRecentRows } from '#lib/perceptron/run/run-snapshot.ts';
import { computeProgressAfterSteps } from '#lib/perceptron/run/progress.ts';
import { getCheckpointStep } from '#lib/perceptron/run/run.ts';
import { ASK_COMMAND, createTestRoom } from '#tests/support/room.ts';
import { setupArbitrary } from '#tests/support/setups.ts';

const CUSTOM_DATASET = {
  name: 'Custom',
  points: [
    ['2', '2', 1],
    ['1', '1', -1],
  ],
};
const createDataset = (pointCount: number) => ({
  name: 'Large',
  points: Array.from({ length: pointCount }, (_, index) => [String(index), '1', 1]),
});

test('starts a new run on a custom dataset, preserves earlier answers, and retains the dataset while XOR is selected', () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand(ASK_COMMAND);
  sendCommand({ type: 'vote', choice: 'update' }, 'first');
  expect(sendCommand({ type: 'load-custom-dataset', dataset: CUSTOM_DATASET })).toHaveProperty('rejected', 'vote-open');
  for (const command of [
    { type: 'reveal' },
    { type: 'load-custom-dataset', dataset: CUSTOM_DATASET },
    { type: 'select-dataset', name: 'XOR' },
    { type: 'select-custom-dataset' },
  ])
    sendCommand(command);
  expect(room.run).toMatchObject({ setup: { dataset: CUSTOM_DATASET }, position: { t: 0 } });
  expect(computeScore(room.questions, 1)).toEqual({ correctCount: 1, answeredCount: 1 });
});

test('lowers and enforces the epoch limit for a large dataset', () => {
  const { room, sendCommand } = createTestRoom();
  const setEpochLimit = (maxEpochs: number) =>
    sendCommand({ type: 'set-options', options: { ...DEFAULT_OPTIONS, maxEpochs } });
  setEpochLimit(10_000);
  sendCommand({ type: 'load-custom-dataset', dataset: createDataset(5000) });
  expect(room.run.setup.options.maxEpochs).toBe(200);
  expect(setEpochLimit(201)).toHaveProperty('message', expect.stringContaining('up to 200'));
});

test('accepts only datasets that can be computed exactly', () => {
  const isValidDataset = (dataset: object) =>
    commandSchema.safeParse({ type: 'load-custom-dataset', id: 'abcdefgh', revision: 0, dataset }).success;
  const invalidDatasets = [
    createDataset(0),
    createDataset(MAX_POINTS + 1),
    ...[
      ['1e99', '1', 1],
      [1, '1', 1],
      ['1', '1', 0],
    ].map((point) => ({ ...CUSTOM_DATASET, points: [point] })),
  ];
  expect([createDataset(MAX_POINTS), ...invalidDatasets].map(isValidDataset)).toEqual([
    true,
    ...invalidDatasets.map(() => false),
  ]);
});

test('computes the same run with precomputed epochs and cached rows', async () => {
  await fc.assert(
    fc.property(setupArbitrary, fc.array(fc.nat(80), { maxLength: 6 }), (setup, targetSteps) => {
      const problem = getProblem(setup);
      Array.from(fillEpochCache(problem, 50));
      for (const targetStep of targetSteps) {
        const progress = computeProgressAfterSteps(setup, targetStep);
        expect(progress).toEqual(computeProgressAfterSteps({ ...setup }, targetStep));
        const allRows = [...traceSteps(problem, problem.initialWeights, 0, progress.t)];
        expect(computeRecentRows(setup, progress)).toEqual(allRows.slice(getCheckpointStep(setup, progress.t)));
        expect(progress.checkpointWeights).toEqual(
          allRows[getCheckpointStep(setup, progress.t)]?.before ?? setup.options.start,
        );
      }
    }),
  );
});

test("rejects a new dataset beyond the room's point limit, and still accepts those already loaded", () => {
  const { room, sendCommand } = createTestRoom();
  const loadDataset = (x1: number) =>
    sendCommand({
      type: 'load-custom-dataset',
      dataset: { name: 'Large', points: Array(10_000).fill([String(x1), '1', 1]) },
    });
  // The room's initial dataset has four points.
  for (let index = 1; index < 25; index++) expect(loadDataset(index)).toHaveProperty('type', 'run-started');
  expect(loadDataset(25)).toMatchObject({
    rejected: 'too-large',
    message: expect.stringContaining('250000'),
  });
  expect(loadDataset(1)).toHaveProperty('type', 'run-started');
  expect(room.pointSets.size).toBe(25);
  expect(sendCommand({ type: 'ask' })).toHaveProperty('type', 'asked');
});
