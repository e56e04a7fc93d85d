import { expect, test } from 'vitest';
import { computePercentage, shouldSuggestDiscussion } from '#lib/questions/rounds.ts';
import { computeScore } from '#lib/questions/score.ts';
import { RESTART_GRACE_MS } from '#lib/questions/vote-timer.ts';
import { buildLeaderboard } from '#lib/room/voting/leaderboard.ts';
import { resolveQuery } from '#lib/room/core/queries.ts';
import { buildSlices, SLICE_NAMES_BY_VIEW } from '#lib/room/core/slices.ts';
import { SLICE_CONTEXT, ASK_COMMAND, createTestRoom } from '#tests/support/room.ts';

const createVote = (choice: string) => ({ type: 'vote', choice });
const ENABLE_TIMER_COMMAND = { type: 'update-settings', change: { timerSeconds: 30 } };

test("marks each student's last answer after a second round, and reports the changes between rounds", () => {
  const { room, sendCommand } = createTestRoom(['to-correct', 'to-incorrect', 'first-round-only', 'second-round-only']);
  sendCommand(ASK_COMMAND);
  for (const [token, choice] of [
    ['to-correct', 'keep'],
    ['to-incorrect', 'update'],
    ['first-round-only', 'update'],
  ] as const)
    sendCommand(createVote(choice), token);
  for (const type of ['close', 'reopen']) sendCommand({ type });
  expect(buildSlices(room, ['tally'], SLICE_CONTEXT).tally?.votedCount).toBe(0);

  for (const [token, choice] of [
    ['to-correct', 'update'],
    ['to-incorrect', 'keep'],
    ['second-round-only', 'update'],
  ] as const)
    sendCommand(createVote(choice), token);
  sendCommand({ type: 'reveal' });
  expect(buildSlices(room, ['outcome'], SLICE_CONTEXT).outcome).toMatchObject({
    bars: [{ count: 3 }, { count: 1 }],
    answerChanges: {
      firstRoundTotals: { correctCount: 2, voteCount: 3 },
      toCorrectCount: 1,
      toIncorrectCount: 1,
    },
  });
  expect([1, 2, 3, 4].map((student) => computeScore(room.questions, student).correctCount)).toEqual([1, 0, 1, 1]);
});

test('F10: a closed vote rejects votes and run commands, and leaks no result', () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand(ASK_COMMAND);
  sendCommand(createVote('update'), 'first');
  sendCommand({ type: 'close' });

  expect(sendCommand(createVote('keep'), 'second')).toHaveProperty('rejected', 'too-late');
  expect(sendCommand({ type: 'step' })).toHaveProperty('rejected', 'vote-open');
  const sentSlices = [
    buildSlices(room, SLICE_NAMES_BY_VIEW.stage, SLICE_CONTEXT),
    resolveQuery(room, { type: 'history' }, { token: 'first' }),
  ];
  expect(JSON.stringify(sentSlices)).not.toMatch(/correct|answerDistribution|answerChanges/i);
});

test('counts a delayed vote in the reopened round, and reports no changes for an empty round', () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand(ASK_COMMAND);
  const roundId = room.displayedQuestion!.id;
  for (const type of ['close', 'reopen']) sendCommand({ type });
  expect(sendCommand({ ...createVote('update'), roundId }, 'first')).toMatchObject({
    roundId: room.displayedQuestion!.rounds[0].roundId,
  });

  sendCommand({ type: 'reveal' });
  expect(computeScore(room.questions, 1)).toEqual({ correctCount: 1, answeredCount: 1 });
  expect(buildSlices(room, ['outcome'], SLICE_CONTEXT).outcome).toHaveProperty('answerChanges', null);
});

test("closes only the timer's own round, and keeps the timer running through Pause and a scene change", () => {
  const { room, sendCommand } = createTestRoom();
  for (const command of [
    ENABLE_TIMER_COMMAND,
    ASK_COMMAND,
    { type: 'pause' },
    { type: 'update-scene', change: { scene: 'xor' } },
  ])
    sendCommand(command);
  const { dueAt } = room;
  expect(buildSlices(room, ['controls'], SLICE_CONTEXT).controls?.playing).toBe(false);
  expect(sendCommand({ type: 'tick' })).toHaveProperty('type', 'closed');

  sendCommand({ type: 'reopen' });
  expect(sendCommand({ type: 'tick', dueAt })).toBeNull();
  expect(room.displayedQuestion?.state).toBe('open');
  expect(room.run.position.t).toBe(0);
});

test('extends a timed vote by the grace period on resume, never shortens it, and ignores an untimed vote', () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand(ASK_COMMAND);
  expect(sendCommand({ type: 'resume' })).toBeNull();

  for (const command of [ENABLE_TIMER_COMMAND, { type: 'close' }, { type: 'reopen' }]) sendCommand(command);
  const { dueAt } = room;
  sendCommand({ type: 'resume' });
  expect(room.dueAt).toBe(dueAt);
  room.dueAt = 0;
  const extendedEvent = sendCommand({ type: 'resume' }) as { timestamp: number };
  expect(room.dueAt).toBe(extendedEvent.timestamp + RESTART_GRACE_MS);
});

test.each([
  [34, false],
  [35, true],
  [70, true],
  [71, false],
])('with %i of 100 answers correct, the discussion suggestion is %s', (correctCount, expected) => {
  expect(shouldSuggestDiscussion({ correctCount, voteCount: 100 })).toBe(expected);
});

test.each([
  [0, 0, 0, 0],
  [3, 0, 100, 0],
  [1, 7, 13, 87],
  [999, 1, 99, 1],
])(
  'rounds a distribution of %i to %i votes to %i and %i per cent',
  (updateCount, keepCount, updatePercent, keepPercent) => {
    expect([updateCount, keepCount].map((count) => computePercentage(count, updateCount + keepCount))).toEqual([
      updatePercent,
      keepPercent,
    ]);
  },
);

test('lists five aliases on the leaderboard, with shared ranks, independently of the vote order', () => {
  const tokens = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'].map((letter) => `custom-name-${letter}`);
  const buildLeaderboardAfterVotes = (voteOrder: string[]) => {
    const { room, sendCommand } = createTestRoom(tokens);
    sendCommand(ASK_COMMAND);
    for (const token of voteOrder) sendCommand(createVote(token === 'custom-name-h' ? 'keep' : 'update'), token);
    for (const command of [{ type: 'reveal' }, ASK_COMMAND]) sendCommand(command);
    sendCommand(createVote('keep'), 'custom-name-c');
    sendCommand({ type: 'reveal' });
    return buildLeaderboard(room);
  };

  const leaderboard = buildLeaderboardAfterVotes(tokens);
  expect(leaderboard.topEntries.map(({ rank, correctCount }) => [rank, correctCount])).toEqual([
    [1, 2],
    [2, 1],
    [2, 1],
    [2, 1],
    [2, 1],
  ]);
  expect(leaderboard).toMatchObject({
    omittedTieCount: 2,
    topEntries: { 0: { alias: createTestRoom(tokens).room.students[2]!.alias } },
  });
  expect(JSON.stringify(leaderboard)).not.toContain('custom-name');
  expect(buildLeaderboardAfterVotes(tokens.toReversed())).toEqual(leaderboard);
});
