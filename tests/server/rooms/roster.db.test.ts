import { expect, test } from 'vitest';
import { fetchRecords } from '#lib/client/records.ts';
import type { Records } from '#lib/room/voting/records.ts';
import { openLectureWithQuestion } from '#tests/support/lecture.ts';
import {
  askQuestion,
  openRawSocket,
  getConnectionStatus,
  openLecture,
  revealAnswer,
  getStudentScore,
  getSlices,
  getCurrentVoteStatus,
  submitVote,
} from '#tests/support/clients.ts';
import { createDevice, generateRandomHex } from '#tests/support/device.ts';
import { startTestServer } from '#tests/support/servers.ts';
import { exportCsv } from '#tests/support/graded-room.ts';

test('F15: voting works during a flood of fake students, who are then locked out and removed with their votes', async () => {
  const { url } = await startTestServer();
  const { code, stage, studentClient, device, openStudentClient, openHostClient } = await openLectureWithQuestion(url);
  const { roundId } = getSlices(stage).question!;
  async function joinAndVoteAsBot() {
    const { handshakeResult, sendCommand } = openRawSocket(url, {
      room: code,
      view: 'student',
      token: generateRandomHex(16),
    });
    await handshakeResult;
    const joinReply = await sendCommand({ type: 'join', name: 'Bot' });
    return joinReply.rejected ?? (await sendCommand({ type: 'vote', roundId, choice: 'keep', count: 1 })).rejected;
  }
  await Promise.all([submitVote(studentClient, 'update'), ...Array.from({ length: 500 }, joinAndVoteAsBot)]);
  expect(await revealAnswer(stage)).toEqual({ update: 1, keep: 500 });

  await stage.tryDispatch({ type: 'lock', locked: true });
  await stage.tryDispatch({ type: 'remove', student: 2, includeLater: true });
  expect(await joinAndVoteAsBot()).toBe('room-locked');
  const handshakeJoinClient = openRawSocket(url, {
    room: code,
    view: 'student',
    token: generateRandomHex(16),
    join: { type: 'join', id: generateRandomHex(8), name: 'Bot' },
  });
  await handshakeJoinClient.handshakeResult;
  expect(handshakeJoinClient.receivedMessages).toMatchObject([{ studentInfo: null }]);
  expect(getSlices(stage)).toMatchObject({
    tally: { joinedCount: 1, votedCount: 1 },
    outcome: { totals: { correctCount: 1, voteCount: 1 } },
  });
  await expect
    .poll(() => getSlices(studentClient).question)
    .toMatchObject({ totals: { correctCount: 1, voteCount: 1 } });
  expect(getSlices(await openHostClient('console')).diagnosis).toMatchObject({ studentCount: 1 });
  expect(JSON.stringify(await fetchRecords(stage))).not.toContain('Bot');

  const reconnectedClient = await openStudentClient(device);
  await askQuestion(stage, reconnectedClient);
  await submitVote(reconnectedClient, 'keep');
});

test('F16: undoing a removal restores the student and all of their answers, on their client and in the exports', async () => {
  const { url } = await startTestServer();
  const { stage, studentClient, joinStudent } = await openLectureWithQuestion(url, 'First');
  const secondStudent = await joinStudent({ name: 'Second' });
  await Promise.all([submitVote(studentClient, 'update'), submitVote(secondStudent, 'keep')]);
  await revealAnswer(stage);
  await askQuestion(stage, studentClient);
  await submitVote(studentClient, 'keep');
  async function exportCsvLines() {
    const records = (await fetchRecords(stage)) as Records;
    return (exportCsv('student', records) + exportCsv('answer', records)).split('\r\n').sort();
  }
  const linesBeforeRemoval = await exportCsvLines();

  await stage.tryDispatch({ type: 'remove', student: 1, includeLater: false });
  await expect.poll(() => getSlices(studentClient).studentInfo?.isRemoved).toBe(true);
  expect(getSlices(stage).tally).toMatchObject({ joinedCount: 1, votedCount: 0 });
  expect(await exportCsvLines()).toEqual(linesBeforeRemoval.filter((line) => !line.includes('First')));

  await stage.tryDispatch({ type: 'restore', student: 1, includeRemovedTogether: true });
  await expect.poll(() => getSlices(studentClient).studentInfo?.isRemoved).toBeUndefined();
  expect([getStudentScore(studentClient), getCurrentVoteStatus(studentClient)]).toEqual([
    { correctCount: 1, answeredCount: 1 },
    { status: 'saved', choice: 'keep' },
  ]);
  expect(await exportCsvLines()).toEqual(linesBeforeRemoval);
  expect(await revealAnswer(stage)).toEqual({ update: 0, keep: 1 });
});

test('F17: a student can be renamed, even after the room ends, and receives the new name', async () => {
  const { stage, studentClient, openHostClient } = await openLectureWithQuestion(
    (await startTestServer()).url,
    'Something rude',
  );
  await stage.tryDispatch({ type: 'end' });
  expect(await stage.tryDispatch({ type: 'rename', student: 1, name: ' ' })).toHaveProperty('rejected', 'bad-name');
  expect(await stage.tryDispatch({ type: 'rename', student: 2, name: 'Nobody' })).toHaveProperty(
    'rejected',
    'no-student',
  );
  expect(await stage.tryDispatch({ type: 'rename', student: 1, name: 'Row 3' })).toBeNull();
  await expect.poll(() => getSlices(studentClient).studentInfo?.name).toBe('Row 3');
  expect(getSlices(await openHostClient('console')).roster).toMatchObject([{ name: 'Row 3' }]);
});

test('a host lists paired devices, and a revoked device is disconnected on every process', async () => {
  const { url, storage } = await startTestServer();
  const { stage, openHostClient } = await openLecture(url);
  const pairedDevice = createDevice();
  const [consoleClient, remoteConsole] = [
    await openHostClient('console'),
    await openHostClient('console', pairedDevice, (await startTestServer({ storage })).url),
  ];
  await expect.poll(() => getSlices(remoteConsole).pairing?.code).toBeTruthy();
  await stage.tryDispatch({ type: 'pair', code: getSlices(remoteConsole).pairing!.code! });
  await expect.poll(() => getSlices(remoteConsole).device).toBe(2);
  await expect
    .poll(() => getSlices(consoleClient).devices)
    .toMatchObject([
      { number: 1, authorizedVia: 'started' },
      { number: 2, authorizedVia: 'paired' },
    ]);

  expect(await consoleClient.tryDispatch({ type: 'revoke', device: 1 })).toHaveProperty(
    'message',
    expect.stringContaining('itself'),
  );
  expect(await consoleClient.tryDispatch({ type: 'revoke', device: 2 })).toBeNull();
  await expect.poll(() => getConnectionStatus(remoteConsole)).toHaveProperty('rejected', 'not-host');
  expect(getSlices(consoleClient).devices).toHaveLength(1);
  expect(getSlices(await openHostClient('console', pairedDevice)).roster).toBeUndefined();
});
