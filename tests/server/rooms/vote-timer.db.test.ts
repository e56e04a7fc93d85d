// These tests advance the server's clock manually. The sockets and the database are real.
import { expect, test, vi } from 'vitest';
import { RESTART_GRACE_MS, LATE_ALLOWANCE_MS } from '#lib/questions/vote-timer.ts';
import { systemClock } from '#server/clock.ts';
import { createManualClock } from '#tests/support/manual-clock.ts';
import {
  askQuestion,
  openLecture,
  revealAnswer,
  getSlices,
  getCurrentVoteStatus,
  submitVote,
} from '#tests/support/clients.ts';
import { createDevice } from '#tests/support/device.ts';
import { startTestServer } from '#tests/support/servers.ts';

async function startTimedLecture() {
  const { clock, advanceTime } = createManualClock(0);
  const server = await startTestServer({ clock });
  const lecture = await openLecture(server.url);
  await lecture.stage.tryDispatch({ type: 'update-settings', change: { timerSeconds: 30 } });
  return { ...server, ...lecture, advanceTime };
}

test.each([-10, 10])(
  'F14: a client whose clock is off by %i minutes counts down and votes correctly',
  async (skewMinutes) => {
    const { stage, joinStudent, advanceTime } = await startTimedLecture();
    const clock = { ...systemClock, now: () => skewMinutes * 60_000, monotonicNow: () => 0 };
    const earlyClient = await joinStudent({ device: { ...createDevice(), clock } });
    await askQuestion(stage, earlyClient);
    expect(getSlices(earlyClient).question).toMatchObject({ endsAt: 30_000 });

    advanceTime(29_000);
    const lateClient = await joinStudent({ device: { ...createDevice(), clock } });
    expect(getSlices(lateClient).question).toMatchObject({ endsAt: 1000 });
    await submitVote(lateClient, 'update');

    advanceTime(1000 + LATE_ALLOWANCE_MS);
    await expect.poll(() => getSlices(earlyClient).question?.state).toBe('closed');
    expect(await revealAnswer(stage)).toEqual({ update: 1, keep: 0 });
  },
);

test('a timed vote that expired while the server was down gets a grace period, and then closes', async () => {
  const { stage, joinStudent, storage, stop } = await startTimedLecture();
  await askQuestion(stage);
  await stop();

  const { clock, advanceTime } = createManualClock(3_600_000);
  const restartedServer = await startTestServer({ clock, storage });
  const studentClient = await joinStudent({ serverUrl: restartedServer.url });
  expect(getSlices(studentClient).question).toMatchObject({
    state: 'open',
    msLeft: RESTART_GRACE_MS - LATE_ALLOWANCE_MS,
  });
  await submitVote(studentClient, 'keep');

  advanceTime(RESTART_GRACE_MS);
  await expect.poll(() => getSlices(studentClient).question?.state).toBe('closed');
});

test('the grace period still applies if the first write after loading the room fails', async () => {
  const { stage, joinStudent, storage, stop } = await startTimedLecture();
  await askQuestion(stage);
  await stop();

  const restartedServer = await startTestServer({ clock: createManualClock(3_600_000).clock, storage });
  vi.spyOn(restartedServer.eventStore, 'append').mockRejectedValueOnce(new Error('The disk is full.'));
  const studentClient = await joinStudent({ serverUrl: restartedServer.url });
  await submitVote(studentClient, 'keep');
  expect(getSlices(studentClient).question).toMatchObject({
    state: 'open',
    msLeft: RESTART_GRACE_MS - LATE_ALLOWANCE_MS,
  });
});

test('a vote that a database failure delays past the deadline is still counted', async () => {
  const { stage, joinStudent, advanceTime, eventStore } = await startTimedLecture();
  const studentClient = await joinStudent();
  await askQuestion(stage, studentClient);
  const appendSpy = vi.spyOn(eventStore, 'append').mockRejectedValue(new Error('The disk is full.'));
  studentClient.submitVote('update');
  await expect.poll(() => studentClient.store.getState().storageError).not.toBeNull();

  advanceTime(60_000);
  appendSpy.mockRestore();
  await expect.poll(() => getCurrentVoteStatus(studentClient)?.status).toBe('saved');
  expect(getSlices(studentClient).question).toMatchObject({
    state: 'open',
    msLeft: RESTART_GRACE_MS - LATE_ALLOWANCE_MS,
  });
});
