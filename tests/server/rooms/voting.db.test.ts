import { expect, test } from 'vitest';
import { createSocketTransportFactory } from '#lib/client/network/socket-transport.ts';
import { fetchRecords, fetchHostedRoomRecords } from '#lib/client/records.ts';
import { getRunPlan } from '#tests/support/plans.ts';
import { gradeRoom } from '#lib/grading/room-grades.ts';
import type { Records } from '#lib/room/voting/records.ts';
import { systemClock } from '#server/clock.ts';
import { MAX_SENDS_PER_TICK } from '#server/rooms/send-queue.ts';
import { MAX_BATCH_DELAY_MS } from '#server/rooms/commit-rate-limiter.ts';
import {
  askQuestion,
  openRawSocket,
  openLecture,
  revealAnswer,
  getStudentScore,
  getSlices,
  getCurrentVoteStatus,
  submitVote,
} from '#tests/support/clients.ts';
import { createDevice, generateRandomHex } from '#tests/support/device.ts';
import { startTestServer } from '#tests/support/servers.ts';

test('F18: paginated records are complete, during a vote and after the end, and are sent only to hosts', async () => {
  // Each of the 100 sequential votes would otherwise wait for the maximum batch delay.
  const scheduleTask = (delayMs: number, task: () => void) =>
    systemClock.scheduleTask(delayMs <= MAX_BATCH_DELAY_MS ? 0 : delayMs, task);
  const { url } = await startTestServer({ clock: { ...systemClock, scheduleTask } });
  const { code, stage, hostDevice, joinStudent } = await openLecture(url);
  const studentClient = await joinStudent();
  await stage.tryDispatch({ type: 'select-dataset', name: 'Iris' });
  for (let questionIndex = 0; questionIndex < 100; questionIndex++) {
    await askQuestion(stage, studentClient);
    await submitVote(studentClient, 'keep');
    if (questionIndex < 99) await revealAnswer(stage);
  }

  const recordsDuringVote = (await fetchRecords(stage)) as Records;
  expect(recordsDuringVote.questions.map(({ t }) => t)).toEqual(Array.from({ length: 100 }, (_, t) => t));
  await stage.tryDispatch({ type: 'end' });
  expect(
    gradeRoom((await fetchHostedRoomRecords(createSocketTransportFactory(url), hostDevice, code)) as Records).students,
  ).toMatchObject([{ answeredCount: 99, score: { correctCount: 97 } }]);

  expect(await fetchHostedRoomRecords(createSocketTransportFactory(url), createDevice(), code)).toHaveProperty(
    'rejected',
    'not-host',
  );
  for (const view of ['student', 'screen', 'console']) {
    const rawClient = openRawSocket(url, { room: code, view, token: generateRandomHex(16) });
    await rawClient.handshakeResult;
    expect(await rawClient.sendQuery({ type: 'records', startIndex: 0 })).toEqual({
      rejected: 'not-host',
      message: expect.any(String) as string,
    });
  }
});

test('the credit setting reaches students mid-lecture, and a student ID entered in one tab is synchronized to another', async () => {
  const { stage, joinStudent, openStudentClient, openHostClient } = await openLecture((await startTestServer()).url);
  const device = createDevice();
  const [studentClient, secondTab, consoleClient] = [
    await joinStudent({ device }),
    await openStudentClient(device),
    await openHostClient('console'),
  ];
  await stage.tryDispatch({ type: 'update-settings', change: { isForCredit: true } });
  await expect.poll(() => getSlices(studentClient).roomInfo?.isForCredit).toBe(true);

  expect(await studentClient.submitStudentId(' ')).toHaveProperty('message', 'Type your student ID.');
  expect(await studentClient.submitStudentId('A-17')).toBeNull();
  await expect.poll(() => getSlices(secondTab).studentInfo?.hasId).toBe(true);
  await expect.poll(() => getSlices(consoleClient).roster).toMatchObject([{ studentId: 'A-17' }]);
});

test('when a reveal is broadcast over several event loop ticks, every client receives it before any later reply', async () => {
  const { url } = await startTestServer();
  const { code, stage } = await openLecture(url);
  const rawClients = Array.from({ length: 2.5 * MAX_SENDS_PER_TICK }, () =>
    openRawSocket(url, { room: code, view: 'student', token: generateRandomHex(16) }),
  );
  await Promise.all(rawClients.map(({ handshakeResult }) => handshakeResult));
  await Promise.all(rawClients.map(({ sendCommand }) => sendCommand({ type: 'join', name: 'Student' })));
  await askQuestion(stage);
  const { id, roundId } = getSlices(stage).question!;

  const pendingReveal = stage.tryDispatch({ type: 'reveal', question: id });
  await new Promise((resolve) => stage.store.subscribe(({ slices }) => slices?.outcome && resolve(null)));
  await Promise.all(
    rawClients.map(async ({ sendCommand, receivedMessages }) => {
      expect(await sendCommand({ type: 'vote', roundId, choice: 'keep', count: 1 })).toHaveProperty(
        'rejected',
        'too-late',
      );
      expect(receivedMessages.at(-1)).toMatchObject({ question: { state: 'revealed' } });
    }),
  );
  expect(await pendingReveal).toBeNull();
});

test('a reloaded client shows the student’s answer when the plan returns to an earlier result', async () => {
  const { stage, joinStudent, openStudentClient } = await openLecture((await startTestServer()).url);
  const device = createDevice();
  const studentClient = await joinStudent({ device });
  await stage.tryDispatch({ type: 'load-plan', plan: getRunPlan() });
  await stage.tryDispatch({ type: 'go-to-stop', to: 'next' });
  for (let stopIndex = 0; stopIndex < 2; stopIndex++) {
    await stage.tryDispatch({ type: 'go-to-stop', to: 'next' });
    await expect.poll(() => getSlices(studentClient).question?.id).toBe(getSlices(stage).question!.id);
    await submitVote(studentClient, 'update');
    await revealAnswer(stage);
  }

  const reloadedClient = await openStudentClient(device);
  await stage.tryDispatch({ type: 'go-to-stop', to: 'previous' });
  await expect.poll(() => getCurrentVoteStatus(reloadedClient)).toEqual({ status: 'correct', choice: 'update' });
  expect(getStudentScore(reloadedClient)).toEqual({ correctCount: 1, answeredCount: 2 });
});
