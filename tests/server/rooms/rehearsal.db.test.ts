import { expect, test } from 'vitest';
import { systemClock } from '#server/clock.ts';
import { askQuestion, openLecture, revealAnswer, getSlices, submitVote } from '#tests/support/clients.ts';
import { createTestStorage, startTestServer } from '#tests/support/servers.ts';

/** Runs timers of under 5 s at 20 times their speed, to shorten the simulated students' response delays. */
const ACCELERATED_CLOCK = {
  ...systemClock,
  scheduleTask: (delayMs: number, task: () => void) =>
    systemClock.scheduleTask(delayMs < 5000 ? delayMs / 20 : delayMs, task),
};

test('simulated students vote alongside a real student, vote again after discussion, and are diagnosed', async () => {
  const { stage, joinStudent, openHostClient } = await openLecture(
    (await startTestServer({ clock: ACCELERATED_CLOCK })).url,
    {
      rehearsal: true,
    },
  );
  const [studentClient, consoleClient] = [await joinStudent(), await openHostClient('console')];
  expect(getSlices(studentClient).roomInfo?.rehearsal).toBe(true);

  await askQuestion(stage, studentClient);
  await submitVote(studentClient, 'update');
  await expect.poll(() => getSlices(stage).tally).toMatchObject({ votedCount: 61, joinedCount: 61 });
  for (const type of ['close', 'reopen'] as const)
    await stage.tryDispatch({ type, question: getSlices(stage).question!.id });
  await expect.poll(() => getSlices(stage).tally?.votedCount).toBe(60);
  await revealAnswer(stage);
  expect(getSlices(stage).outcome!.answerChanges!.toCorrectCount).toBeGreaterThan(0);

  for (let questionIndex = 0; questionIndex < 7; questionIndex++) {
    await stage.tryDispatch({ type: 'ask', format: 'diagnostic' });
    await expect.poll(() => getSlices(stage).tally?.votedCount).toBe(60);
    await revealAnswer(stage);
  }
  await expect
    .poll(() => getSlices(consoleClient).diagnosis?.findings.flatMap(({ misconceptions }) => misconceptions))
    .toContain('zero-is-correct');
  expect(getSlices(consoleClient).roster!.filter(({ simulated }) => simulated)).toHaveLength(60);
});

test('simulated students each vote once on a question that a restart interrupted', async () => {
  const storage = await createTestStorage();
  const shortTimersOnlyClock = {
    ...systemClock,
    scheduleTask: (delayMs: number, task: () => void) =>
      delayMs < 400 ? systemClock.scheduleTask(delayMs, task) : () => undefined,
  };
  const firstServer = await startTestServer({ clock: shortTimersOnlyClock, storage });
  const { stage, openHostClient, hostDevice } = await openLecture(firstServer.url, { rehearsal: true });
  await askQuestion(stage);

  const reconnectedStage = await openHostClient(
    'stage',
    hostDevice,
    (await startTestServer({ clock: ACCELERATED_CLOCK, storage })).url,
  );
  await expect.poll(() => getSlices(reconnectedStage).tally).toMatchObject({ votedCount: 60, joinedCount: 60 });
});
