import { expect, test } from 'vitest';
import { EMPTY_VOTE_STATE, reduceVoteState, computeRunningScore, getVoteStatus } from '#lib/client/vote-state.ts';
import { computeScore } from '#lib/questions/score.ts';
import { buildAnswerSlice, buildStudentInfoSlice } from '#lib/room/core/private-slices.ts';
import { buildSlices } from '#lib/room/core/slices.ts';
import { SLICE_CONTEXT, ASK_COMMAND, createTestRoom } from '#tests/support/room.ts';

test('deduplicates a vote sent twice, even when the duplicate arrives after the reveal', () => {
  const { room, sendCommand } = createTestRoom();
  const vote = { type: 'vote', id: 'the-vote', choice: 'update', count: 1 };
  sendCommand(ASK_COMMAND);
  sendCommand(vote, 'first');
  sendCommand({ type: 'reveal' });
  expect(sendCommand(vote, 'first')).toBeNull();
  expect(computeScore(room.questions, 1)).toEqual({ correctCount: 1, answeredCount: 1 });
});

test('ignores a delayed vote with a lower count', () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand(ASK_COMMAND);
  sendCommand({ type: 'vote', choice: 'keep', count: 2 }, 'first');
  sendCommand({ type: 'vote', choice: 'update', count: 1 }, 'first');
  expect(buildAnswerSlice(room, 'first')).toMatchObject({ choice: 'keep' });
});

test('computes the same score when the reveal arrives before the reply to the vote', () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand(ASK_COMMAND);
  sendCommand({ type: 'vote', choice: 'update' }, 'first');
  sendCommand({ type: 'reveal' });
  const stateAfterReveal = reduceVoteState(
    EMPTY_VOTE_STATE,
    buildSlices(room, ['setup', 'question'], SLICE_CONTEXT),
    true,
  );
  expect(
    computeRunningScore(reduceVoteState(stateAfterReveal, { answer: buildAnswerSlice(room, 'first') }, false)),
  ).toEqual({
    correctCount: 1,
    answeredCount: 1,
  });
});

test('rejects run commands while a vote is open, and does not score a cancelled question', () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand(ASK_COMMAND);
  sendCommand({ type: 'vote', choice: 'update' }, 'first');
  for (const type of ['step', 'epoch', 'back', 'reset', 'play', 'ask'])
    expect(sendCommand({ type })).toHaveProperty('rejected', 'vote-open');
  sendCommand({ type: 'cancel' });
  expect(room.run.position.t).toBe(0);
  expect(computeScore(room.questions, 1)).toEqual({ correctCount: 0, answeredCount: 0 });
  expect(sendCommand(ASK_COMMAND)).toHaveProperty('scored', true);
});

test.each([
  ['Back', [{ type: 'back' }]],
  ['Reset', [{ type: 'reset' }]],
  [
    'a visit to another dataset',
    [
      { type: 'select-dataset', name: 'OR' },
      { type: 'select-dataset', name: 'Four points' },
    ],
  ],
])('after %s, preserves answers and does not score a step that was already displayed', (_, commands) => {
  const { room, sendCommand } = createTestRoom();
  const askAndReveal = () => {
    sendCommand(ASK_COMMAND);
    sendCommand({ type: 'vote', choice: 'update' }, 'first');
    sendCommand({ type: 'reveal' });
  };
  askAndReveal();
  for (const command of commands) sendCommand(command);
  askAndReveal();
  expect(computeScore(room.questions, 1)).toEqual({ correctCount: 1, answeredCount: 1 });
  askAndReveal();
  expect(computeScore(room.questions, 1)).toEqual({ correctCount: 1, answeredCount: 2 });
});

test('scores steps that were displayed only in an empty room, and does not end the lobby on the first join', () => {
  const { room, sendCommand } = createTestRoom([]);
  for (const type of ['epoch', 'reset']) sendCommand({ type });
  sendCommand({ type: 'join', name: 'First' }, 'first');
  expect(room.hasStarted).toBe(false);
  expect(sendCommand(ASK_COMMAND)).toHaveProperty('scored', true);
});

test('ends the lobby when the scene changes with a student in the room', () => {
  const { room, sendCommand } = createTestRoom([]);
  const showScene = (scene: string) => sendCommand({ type: 'update-scene', change: { scene } });
  for (const scene of ['problem', 'run']) showScene(scene);
  sendCommand({ type: 'join', name: 'First' }, 'first');
  expect(room.hasStarted).toBe(false);
  for (const scene of ['problem', 'run']) showScene(scene);
  expect(room.hasStarted).toBe(true);
});

test("scores an already displayed step on the host's score command", () => {
  const { room, sendCommand } = createTestRoom();
  for (const command of [{ type: 'step' }, { type: 'back' }, ASK_COMMAND]) sendCommand(command);
  sendCommand({ type: 'vote', choice: 'update' }, 'first');
  for (const type of ['score', 'reveal']) sendCommand({ type });
  expect(computeScore(room.questions, 1)).toEqual({ correctCount: 1, answeredCount: 1 });
});

test('restores on Back a result that Step hid, and counts it once on a client that reconnected in between', () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand(ASK_COMMAND);
  sendCommand({ type: 'vote', choice: 'update' }, 'first');
  for (const type of ['reveal', 'step']) sendCommand({ type });
  const stateAfterSnapshot = reduceVoteState(
    EMPTY_VOTE_STATE,
    { studentInfo: buildStudentInfoSlice(room, 'first'), answer: buildAnswerSlice(room, 'first') },
    false,
  );

  sendCommand({ type: 'back' });
  const update = buildSlices(room, ['setup', 'question'], SLICE_CONTEXT);
  const voteState = reduceVoteState(stateAfterSnapshot, update, true);
  expect(getVoteStatus(update.question!, voteState).status).toBe('correct');
  expect(computeRunningScore(voteState)).toEqual({ correctCount: 1, answeredCount: 1 });
});
