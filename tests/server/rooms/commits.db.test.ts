import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import type { ServerOptions } from '#server/server.ts';
import { RESEND_WINDOW_MS } from '#server/rooms/room-writer.ts';
import { expectFaultRecovery, openLectureWithQuestion, readStoredEvents } from '#tests/support/lecture.ts';
import {
  askQuestion,
  getConnectionStatus,
  openLecture,
  revealAnswer,
  getSlices,
  getCurrentVoteStatus,
  submitVote,
} from '#tests/support/clients.ts';
import { startBuiltServer, fetchHealthStatus, createTestStorage, startTestServer } from '#tests/support/servers.ts';
import { createManualClock } from '#tests/support/manual-clock.ts';

async function startServerWithQuestion(options: Partial<ServerOptions> = {}) {
  const server = await startTestServer(options);
  const lecture = await openLectureWithQuestion(server.url);
  const countStoredVotes = async () =>
    (await readStoredEvents(server.storage, lecture.code)).filter(({ type }) => type === 'voted').length;
  return { ...server, ...lecture, unmockedStore: { ...server.eventStore }, countStoredVotes };
}

/** Blocks the next commit. Resolves, once that commit has started, with a function that releases it. */
function blockNextCommit({ eventStore, unmockedStore }: Awaited<ReturnType<typeof startServerWithQuestion>>) {
  return new Promise<() => void>((onBlocked) => {
    vi.spyOn(eventStore, 'append').mockImplementationOnce(async (...appendArgs) => {
      await new Promise<void>((releaseCommit) => onBlocked(releaseCommit));
      return unmockedStore.append(...appendArgs);
    });
  });
}

test('no client sees a vote until it is committed', async () => {
  const fixture = await startServerWithQuestion();
  const { studentClient, openScreenClient, openStudentClient, device } = fixture;
  studentClient.submitVote('update');
  const releaseCommit = await blockNextCommit(fixture);
  expect(getSlices(await openScreenClient()).tally?.votedCount).toBe(0);
  expect(getSlices(await openStudentClient(device)).answer).toBeNull();
  expect(getCurrentVoteStatus(studentClient)?.status).toBe('sending');

  releaseCommit();
  await expect.poll(() => getCurrentVoteStatus(studentClient)?.status).toBe('saved');
});

test.each(['before', 'after'])('a write that fails %s it commits leaves the vote stored once', async (failurePhase) => {
  const { clock, advanceTime } = createManualClock(Date.now());
  const { eventStore, unmockedStore, stage, studentClient, countStoredVotes } = await startServerWithQuestion({
    clock,
  });
  vi.spyOn(eventStore, 'append').mockImplementationOnce(async (...appendArgs) => {
    if (failurePhase === 'after') await unmockedStore.append(...appendArgs);
    throw new Error('disk I/O error');
  });

  await submitVote(studentClient, 'update');
  advanceTime(RESEND_WINDOW_MS);
  expect(await revealAnswer(stage)).toEqual({ update: 1, keep: 0 });
  expect(await countStoredVotes()).toBe(1);
});

test('a locked database shows the instructor a storage error, and the room recovers when the lock is released', async () => {
  const { url, storage } = await startTestServer();
  const { db } = await storage.openDatabase();
  let lockTransaction: { rollback(): { execute(): Promise<void> } };
  async function acquireLock() {
    // On SQLite, starting the transaction acquires the write lock.
    const transaction = (lockTransaction = await db.startTransaction().execute());
    if (storage.databaseUrl) await sql`lock table commits, settings in exclusive mode`.execute(transaction);
  }
  await expectFaultRecovery(url, /^Another program has locked/, acquireLock, () =>
    lockTransaction.rollback().execute(),
  );
});

test.each(['reveal', 'close', 'end'] as const)(
  'the %s command, if it is delayed along with votes, is committed after them',
  async (type) => {
    const { eventStore, stage, joinStudent, countStoredVotes } = await startServerWithQuestion();
    const studentClients = await Promise.all(Array.from({ length: 30 }, () => joinStudent()));
    const appendSpy = vi.spyOn(eventStore, 'append').mockRejectedValue(new Error('disk I/O error'));
    for (const studentClient of studentClients) studentClient.submitVote('update');
    await expect
      .poll(() => studentClients.every((studentClient) => studentClient.store.getState().storageError))
      .toBe(true);

    appendSpy.mockRestore();
    expect(await stage.tryDispatch({ type, question: getSlices(stage).question!.id })).toBeNull();
    expect(await countStoredVotes()).toBe(30);
  },
);

test('shutdown completes the in-flight commit and the queued commands, and acknowledges them', async () => {
  const fixture = await startServerWithQuestion();
  const secondStudent = await fixture.joinStudent();
  fixture.studentClient.submitVote('update');
  const releaseCommit = await blockNextCommit(fixture);
  secondStudent.submitVote('keep');
  // The server rejects a malformed command immediately, so this reply proves that it has received the preceding vote.
  await new Promise((resolve) => secondStudent.deliverCommand({ type: 'pause', id: '' }, resolve));

  const pendingStop = fixture.stop();
  expect(await fetchHealthStatus(fixture.url)).toBe(503);
  releaseCommit();
  await pendingStop;
  await expect
    .poll(() =>
      [fixture.studentClient, secondStudent].map((studentClient) => getCurrentVoteStatus(studentClient)?.status),
    )
    .toEqual(['saved', 'saved']);
  expect(await fixture.countStoredVotes()).toBe(2);
});

test('SIGTERM during a burst of votes exits with status 0, and stores exactly the acknowledged votes', async () => {
  const storage = await createTestStorage();
  const server = await startBuiltServer(storage);
  const { code, stage, joinStudent } = await openLecture(server.url);
  const studentClients = await Promise.all(Array.from({ length: 100 }, () => joinStudent()));
  await askQuestion(stage, ...studentClients);

  const firstVoteSaved = new Promise<void>((resolve) =>
    studentClients[0]!.voteState.subscribe(
      () => getCurrentVoteStatus(studentClients[0]!)?.status === 'saved' && resolve(),
    ),
  );
  for (const studentClient of studentClients.slice(0, 50)) studentClient.submitVote('update');
  await firstVoteSaved;
  for (const studentClient of studentClients.slice(50)) studentClient.submitVote('keep');
  expect(await server.kill('SIGTERM')).toBe(0);

  await expect
    .poll(() => studentClients.every((studentClient) => getConnectionStatus(studentClient) === 'reconnecting'))
    .toBe(true);
  const storedVoteEvents = (await readStoredEvents(storage, code)).filter(({ type }) => type === 'voted');
  expect(
    studentClients.filter((studentClient) => getCurrentVoteStatus(studentClient)?.status === 'saved'),
  ).toHaveLength(storedVoteEvents.length);
});

test('a burst of votes is batched into few commits', async () => {
  const { eventStore, joinStudent } = await startServerWithQuestion();
  const studentClients = await Promise.all(Array.from({ length: 100 }, () => joinStudent()));
  const appendSpy = vi.spyOn(eventStore, 'append');
  await Promise.all(studentClients.map((studentClient) => submitVote(studentClient, 'update')));
  expect(appendSpy.mock.calls.length).toBeLessThan(20);
});
