// Tests of timed votes across process suspensions and system clock changes.
import { expect, test } from 'vitest';
import { RESTART_GRACE_MS, LATE_ALLOWANCE_MS } from '#lib/questions/vote-timer.ts';
import { readStoredEvents } from '#tests/support/lecture.ts';
import { createManualClock } from '#tests/support/manual-clock.ts';
import { askQuestion, openLecture, getSlices, getCurrentVoteStatus, submitVote } from '#tests/support/clients.ts';
import { createDevice } from '#tests/support/device.ts';
import { startBuiltServer, createTestStorage, startTestServer } from '#tests/support/servers.ts';

const START_TIME = Date.UTC(2027, 0, 1);
const HOUR_MS = 3_600_000;

/** Opens a vote with a 60 s timer. The server and the student client each use a manual clock. */
async function openTimedVote() {
  const serverTime = createManualClock(START_TIME);
  const clientTime = createManualClock(START_TIME);
  const server = await startTestServer({ clock: serverTime.clock });
  const lecture = await openLecture(server.url);
  const studentClient = await lecture.joinStudent({ device: { ...createDevice(), clock: clientTime.clock } });
  await lecture.stage.tryDispatch({ type: 'update-settings', change: { timerSeconds: 60 } });
  await askQuestion(lecture.stage, studentClient);
  return { ...server, ...lecture, studentClient, serverTime, clientTime };
}

test.each([-HOUR_MS, HOUR_MS])('keeps the duration of a vote when the system clock jumps by %i ms', async (jumpMs) => {
  const { serverTime, studentClient, openScreenClient, stage, storage, code } = await openTimedVote();
  serverTime.advanceTime(10_000);
  serverTime.shiftWallClock(jumpMs);
  serverTime.advanceTime(10_000);
  await submitVote(studentClient, 'update');
  expect(getSlices(await openScreenClient()).question).toMatchObject({ state: 'open', msLeft: 40_000 });

  serverTime.advanceTime(39_000);
  await submitVote(studentClient, 'keep');
  serverTime.advanceTime(1000 + LATE_ALLOWANCE_MS);
  await expect.poll(() => getSlices(studentClient).question?.state).toBe('closed');

  // After the vote, timestamps follow the system clock again.
  await stage.tryDispatch({ type: 'reveal', question: getSlices(stage).question!.id });
  expect((await readStoredEvents(storage, code)).at(-1)?.timestamp).toBe(serverTime.clock.now());
});

test('does not extend a vote on a restart after the system clock was set back', async () => {
  const { stop, storage, joinStudent } = await openTimedVote();
  await stop();
  const { url } = await startTestServer({ storage, clock: createManualClock(START_TIME - HOUR_MS).clock });
  expect(getSlices(await joinStudent({ serverUrl: url })).question).toMatchObject({
    state: 'open',
    msLeft: 60_000,
  });
});

test.each([-HOUR_MS, HOUR_MS])(
  'reports the correct remaining time from a process with a clock skew of %i ms',
  async (skewMs) => {
    const { url, storage } = await startTestServer({ clock: createManualClock(START_TIME).clock });
    const skewedServer = await startTestServer({
      storage,
      clock: createManualClock(START_TIME + skewMs).clock,
    });
    const { stage, joinStudent } = await openLecture(url);
    const studentClient = await joinStudent({ serverUrl: skewedServer.url });
    await stage.tryDispatch({ type: 'update-settings', change: { timerSeconds: 60 } });
    await askQuestion(stage, studentClient);
    await submitVote(studentClient, 'update');
    expect(getSlices(studentClient).question).toMatchObject({ state: 'open', msLeft: 60_000 });
  },
);

test.each(['simulateSuspension', 'shiftWallClock'] as const)(
  'grants the grace period after a suspension near the deadline (%s)',
  async (method) => {
    const { serverTime, studentClient, stage } = await openTimedVote();
    serverTime.advanceTime(59_000);
    serverTime[method](HOUR_MS);
    void stage.tryDispatch({ type: 'reveal', question: getSlices(stage).question!.id });
    await expect.poll(() => stage.store.getState().storageError).not.toBeNull();
    await expect
      .poll(() => getSlices(studentClient).question)
      .toMatchObject({ state: 'open', msLeft: RESTART_GRACE_MS - LATE_ALLOWANCE_MS });
    await submitVote(studentClient, 'update');

    serverTime.advanceTime(RESTART_GRACE_MS);
    await expect.poll(() => getCurrentVoteStatus(studentClient)?.status).toBe('correct');
  },
);

test('counts a vote that arrives during a short stall, and closes voting without a grace period', async () => {
  const { serverTime, studentClient } = await openTimedVote();
  serverTime.advanceTime(59_000);
  // Runs in a timer, so that the socket is read between the tick and its commit, as after a stall.
  setTimeout(() => {
    studentClient.submitVote('update');
    serverTime.simulateSuspension(2000);
  });
  await expect.poll(() => getSlices(studentClient).question?.state).toBe('closed');
  await expect.poll(() => getCurrentVoteStatus(studentClient)).toMatchObject({ status: 'saved', choice: 'update' });
});

test.skipIf(process.platform === 'win32')(
  'counts votes cast while the process is stopped past the deadline',
  async () => {
    const storage = await createTestStorage();
    const { url, pid } = await startBuiltServer(storage);
    const { code, stage, joinStudent } = await openLecture(url);
    const studentClients = await Promise.all(Array.from({ length: 50 }, () => joinStudent()));
    await askQuestion(stage, ...studentClients);
    // The shortest timer is 15 s, so an earlier deadline is appended directly to the event log.
    const { eventStore } = await storage.openDatabase();
    const [timestamp, seq] = [Date.now(), getSlices(stage).seq];
    const dueAt = timestamp + 3000;
    await eventStore.append((await eventStore.findRoomId(code))!, seq, [
      { type: 'extended', id: 'deadline', timestamp, dueAt },
    ]);
    await expect.poll(() => getSlices(stage).question).toHaveProperty('msLeft');

    process.kill(pid, 'SIGSTOP');
    const stoppedAt = Date.now();
    for (const studentClient of studentClients) studentClient.submitVote('update');
    await expect.poll(() => Date.now()).toBeGreaterThan(stoppedAt + 3000);
    process.kill(pid, 'SIGCONT');
    await expect
      .poll(() => studentClients.filter((studentClient) => getCurrentVoteStatus(studentClient)?.status === 'saved'))
      .toHaveLength(50);
    expect(getSlices(stage).question?.state).toBe('open');
  },
);

test('resends the remaining time to a client whose monotonic clock stopped during sleep', async () => {
  const { serverTime, clientTime, studentClient } = await openTimedVote();
  expect(getSlices(studentClient).question).toMatchObject({ endsAt: 60_000 });
  serverTime.advanceTime(20_000);
  clientTime.shiftWallClock(20_000);
  studentClient.checkLiveness();
  await expect.poll(() => getSlices(studentClient).question).toMatchObject({ endsAt: 40_000 });
});

test('accounts for the page load time in the countdown', async () => {
  const { joinStudent, clientTime } = await openTimedVote();
  const client = await joinStudent({ device: { ...createDevice(), clock: clientTime.clock } });
  // React reads the store only once it has downloaded.
  clientTime.advanceTime(8000);
  expect(getSlices(client).question).toMatchObject({ endsAt: 60_000 });
});
