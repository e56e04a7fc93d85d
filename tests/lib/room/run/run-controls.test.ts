import { expect, test } from 'vitest';
import { DEFAULT_OPTIONS } from '#lib/perceptron/setup.ts';
import { ASK_COMMAND, createTestRoom } from '#tests/support/room.ts';

test('continues a stopped run when the epoch limit is raised, and restarts it when any other option changes', () => {
  const { room, sendCommand } = createTestRoom();
  const changeOptions = (options: object) =>
    sendCommand({ type: 'set-options', options: { ...DEFAULT_OPTIONS, ...options } });
  changeOptions({ maxEpochs: 1 });
  sendCommand({ type: 'epoch' });
  expect(sendCommand({ type: 'step' })).toHaveProperty('rejected', 'run-over');

  changeOptions({ maxEpochs: 5 });
  for (const type of ['back', 'epoch', 'step']) sendCommand({ type });
  expect(room.run.position.t).toBe(5);
  changeOptions({ eta: '0.5' });
  expect(room.run.position.t).toBe(0);
});

test("rejects an epoch limit below the run's position, and leaves the run unchanged", () => {
  const { room, sendCommand } = createTestRoom();
  for (const type of ['epoch', 'epoch']) sendCommand({ type });
  expect(sendCommand({ type: 'set-options', options: { ...DEFAULT_OPTIONS, maxEpochs: 1 } })).toHaveProperty(
    'rejected',
    'bad-options',
  );
  expect(room.run.position.t).toBe(8);
});

test('applies a tick once, and does not treat a command issued before it as stale', () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand({ type: 'play' });
  const { dueAt, revision } = room;
  expect(sendCommand({ type: 'tick', dueAt })).toHaveProperty('to.t', 1);
  expect(sendCommand({ type: 'tick', dueAt })).toBeNull();
  expect(sendCommand({ ...ASK_COMMAND, revision })).toHaveProperty('question.t', 1);
  expect(room.dueAt).toBeNull();
});
