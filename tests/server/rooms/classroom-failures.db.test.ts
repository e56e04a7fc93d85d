// Failure modes of live polling in a lecture. docs/server/reliability.md lists them by ID (F1, F2, …).
import { expect, test } from 'vitest';
import { findFreePort } from '#tests/support/ports.ts';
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
import { startBuiltServer, createTestStorage, startTestServer, startTestProxy } from '#tests/support/servers.ts';

async function startLecture() {
  const { url } = await startTestServer();
  return { url, ...(await openLecture(url)) };
}

test('F1: a double tap, a second tab and a reload count as one student with one vote', async () => {
  const { stage, joinStudent, openStudentClient } = await startLecture();
  const device = createDevice();
  const earlierTab = await openStudentClient(device);
  const studentClient = await joinStudent({ device });
  await expect.poll(() => getSlices(earlierTab).studentInfo?.name).toBe('Student');
  expect(await earlierTab.joinRoom('Someone else')).toBeNull();

  await askQuestion(stage, studentClient, earlierTab);
  studentClient.submitVote('keep');
  studentClient.submitVote('keep');
  await submitVote(earlierTab, 'update');
  await expect.poll(() => getCurrentVoteStatus(studentClient)).toEqual({ status: 'saved', choice: 'update' });
  const reloadedClient = await openStudentClient(device);
  expect(getCurrentVoteStatus(reloadedClient)).toEqual({ status: 'saved', choice: 'update' });

  expect(await revealAnswer(stage)).toEqual({ update: 1, keep: 0 });
  expect(getSlices(stage).tally).toMatchObject({ joinedCount: 1, votedCount: 1 });
  for (const client of [studentClient, earlierTab, reloadedClient])
    await expect.poll(() => getStudentScore(client)).toEqual({ correctCount: 1, answeredCount: 1 });
});

test('F2: a client that wakes with a dead socket resynchronizes as the same student', async () => {
  const { url, stage, joinStudent } = await startLecture();
  const proxy = await startTestProxy(url);
  const studentClient = await joinStudent({ name: 'Sleeper', serverUrl: proxy.url });

  proxy.freezeConnections();
  await stage.tryDispatch({ type: 'epoch' });
  expect([getConnectionStatus(studentClient), getSlices(studentClient).run?.t]).toEqual(['connected', 0]);

  studentClient.checkLiveness();
  await expect.poll(() => getSlices(studentClient)).toMatchObject({ run: { t: 4 }, studentInfo: { name: 'Sleeper' } });
});

test('F3: a student who joins late votes on the open question, and is not scored on earlier ones', async () => {
  const { stage, joinStudent } = await startLecture();
  await askQuestion(stage);
  await revealAnswer(stage);
  await askQuestion(stage);

  const studentClient = await joinStudent();
  await submitVote(studentClient, 'keep');
  await revealAnswer(stage);
  await expect.poll(() => getStudentScore(studentClient)).toEqual({ correctCount: 1, answeredCount: 1 });
});

test('F4: a student who closes and reopens the browser keeps their name and score', async () => {
  const { stage, joinStudent, openStudentClient } = await startLecture();
  const device = createDevice();
  const studentClient = await joinStudent({ name: 'Returning', device });
  await askQuestion(stage, studentClient);
  await submitVote(studentClient, 'update');
  studentClient.close();
  await revealAnswer(stage);

  const reconnectedClient = await openStudentClient(device);
  expect(getSlices(reconnectedClient).studentInfo?.name).toBe('Returning');
  expect(getStudentScore(reconnectedClient)).toEqual({ correctCount: 1, answeredCount: 1 });
  expect(getSlices(stage).tally?.joinedCount).toBe(1);
});

async function openQuestionThroughProxy() {
  const lecture = await startLecture();
  const proxy = await startTestProxy(lecture.url);
  const device = createDevice();
  const studentClient = await lecture.joinStudent({ device, serverUrl: proxy.url });
  await askQuestion(lecture.stage, studentClient);
  return { ...lecture, proxy, device, studentClient };
}

test('F5: a vote cast while offline has status sending, and is saved on reconnection', async () => {
  const { stage, proxy, studentClient } = await openQuestionThroughProxy();
  proxy.disableNetwork();
  studentClient.submitVote('keep');
  studentClient.submitVote('update');
  await expect.poll(() => getConnectionStatus(studentClient)).toBe('reconnecting');
  expect(getCurrentVoteStatus(studentClient)).toEqual({ status: 'sending', choice: 'update' });

  proxy.enableNetwork();
  await expect.poll(() => getCurrentVoteStatus(studentClient)).toEqual({ status: 'saved', choice: 'update' });
  expect(await revealAnswer(stage)).toEqual({ update: 1, keep: 0 });
});

test('F5: an unsent vote survives a reload', async () => {
  const { proxy, studentClient, device, openStudentClient } = await openQuestionThroughProxy();
  proxy.disableNetwork();
  studentClient.submitVote('keep');
  studentClient.close();

  const reloadedClient = await openStudentClient(device);
  await expect.poll(() => getCurrentVoteStatus(reloadedClient)).toEqual({ status: 'saved', choice: 'keep' });
});

test('F5: a vote whose acknowledgement was lost is counted, and its resend is not rejected as late', async () => {
  const { stage, proxy, studentClient } = await openQuestionThroughProxy();
  proxy.dropResponses();
  studentClient.submitVote('update');
  await expect.poll(() => getSlices(stage).tally?.votedCount).toBe(1);
  expect(getCurrentVoteStatus(studentClient)?.status).toBe('sending');
  await revealAnswer(stage);

  proxy.disableNetwork();
  proxy.enableNetwork();
  await expect.poll(() => Object.values(studentClient.voteState.getState().pendingVotes).filter(Boolean)).toEqual([]);
  expect(getCurrentVoteStatus(studentClient)).toEqual({ status: 'correct', choice: 'update' });
  expect(studentClient.voteState.getState().rejectionMessage).toBeNull();
  expect(getStudentScore(studentClient)).toEqual({ correctCount: 1, answeredCount: 1 });
});

test('F6: a vote that arrives after the reveal is rejected with a message, and the answer distribution is unchanged', async () => {
  const { stage, proxy, studentClient, openScreenClient } = await openQuestionThroughProxy();
  await submitVote(studentClient, 'keep');
  proxy.disableNetwork();
  studentClient.submitVote('update');
  await revealAnswer(stage);

  proxy.enableNetwork();
  await expect
    .poll(() => studentClient.voteState.getState().rejectionMessage)
    .toMatch(/^Too late.*earlier answer counts/);
  expect(getCurrentVoteStatus(studentClient)).toEqual({ status: 'incorrect', choice: 'keep' });
  expect(getSlices(await openScreenClient()).outcome).toMatchObject({ bars: [{ count: 0 }, { count: 1 }] });
});

test('F6: the student sees the rejection even when the next question is already open', async () => {
  const { stage, proxy, studentClient } = await openQuestionThroughProxy();
  proxy.disableNetwork();
  studentClient.submitVote('update');
  await revealAnswer(stage);
  await askQuestion(stage);

  proxy.enableNetwork();
  await expect.poll(() => studentClient.voteState.getState().rejectionMessage).toMatch(/^Too late/);
  expect(getCurrentVoteStatus(studentClient)).toEqual({ status: 'none' });
});

test('F7: room state persists when the instructor disconnects in the lobby or during a question', async () => {
  const { stage, joinStudent, openHostClient } = await startLecture();
  const studentClient = await joinStudent();
  stage.close();
  const secondStage = await openHostClient('stage');
  expect(getSlices(secondStage).tally?.joinedCount).toBe(1);

  await askQuestion(secondStage, studentClient);
  secondStage.close();
  await submitVote(studentClient, 'update');
  expect(await revealAnswer(await openHostClient('stage'))).toEqual({ update: 1, keep: 0 });
});

test('F8: after SIGKILL during a burst of votes, every client reconnects and every vote is counted once', async () => {
  const [storage, flags] = [await createTestStorage(), ['--port', String(await findFreePort())]];
  const server = await startBuiltServer(storage, flags);
  const { stage, joinStudent } = await openLecture(server.url);
  const studentClients = await Promise.all(Array.from({ length: 40 }, () => joinStudent()));
  await askQuestion(stage, ...studentClients);

  // `departingClients` disconnect after their votes are acknowledged, so that a resend cannot mask a lost vote.
  const [departingClients, remainingClients] = [studentClients.slice(0, 20), studentClients.slice(20)];
  await Promise.all(departingClients.map((studentClient) => submitVote(studentClient, 'update')));
  for (const studentClient of remainingClients) studentClient.submitVote('keep');
  await server.kill('SIGKILL');
  for (const studentClient of departingClients) studentClient.close();
  await expect.poll(() => getConnectionStatus(stage)).toBe('reconnecting');

  await startBuiltServer(storage, flags);
  for (const studentClient of remainingClients)
    await expect.poll(() => getCurrentVoteStatus(studentClient)?.status).toBe('saved');
  await expect.poll(() => getConnectionStatus(stage)).toBe('connected');
  expect(await revealAnswer(stage)).toEqual({ update: 20, keep: 20 });
});

test('F9: two step commands from one window take two steps, and concurrent commands from two windows take one', async () => {
  const { stage, openHostClient } = await startLecture();
  const remoteConsole = await openHostClient('console');
  expect(await Promise.all([stage.tryDispatch({ type: 'step' }), stage.tryDispatch({ type: 'step' })])).toEqual([
    null,
    null,
  ]);
  await expect.poll(() => getSlices(remoteConsole).run?.t).toBe(2);

  const results = await Promise.all([stage, remoteConsole].map((host) => host.tryDispatch({ type: 'step' })));
  expect(results.map((rejection) => rejection?.rejected).sort()).toEqual(['stale', undefined]);
  expect(getSlices(stage).run?.t).toBe(3);
});

test('F9: a host command whose reply was lost is applied once, and commands queued behind it are rejected', async () => {
  const { url, stage, openHostClient, hostDevice } = await startLecture();
  const proxy = await startTestProxy(url);
  const remoteConsole = await openHostClient('console', hostDevice, proxy.url);
  proxy.dropResponses();
  const pendingCommands = [remoteConsole.tryDispatch({ type: 'step' }), remoteConsole.tryDispatch({ type: 'step' })];
  await expect.poll(() => getSlices(stage).run?.t).toBe(1);

  proxy.disableNetwork();
  proxy.enableNetwork();
  expect(await Promise.all(pendingCommands)).toMatchObject([null, { rejected: 'unavailable' }]);
  expect(getSlices(remoteConsole).run?.t).toBe(1);
});

test('F10: no message to a stage, screen or student during a vote contains the distribution, the answer or a name', async () => {
  const { url, code, stage, joinStudent, openHostClient, hostDevice } = await startLecture();
  const rawClients = [
    openRawSocket(url, { room: code, view: 'stage', token: hostDevice.storage.get(`token:host:${code}`) }),
    openRawSocket(url, { room: code, view: 'screen' }),
    openRawSocket(url, { room: code, view: 'student', token: generateRandomHex(16) }),
    openRawSocket(url, { room: code, view: 'console', token: generateRandomHex(16) }),
  ];
  for (const client of rawClients) expect(await client.handshakeResult).toBe('admitted');

  const studentClient = await joinStudent({ name: 'Private Name' });
  const consoleClient = await openHostClient('console');
  await askQuestion(stage, studentClient);
  await submitVote(studentClient, 'keep');
  await expect
    .poll(() => getSlices(consoleClient))
    .toMatchObject({
      answerDistribution: { bars: [{ count: 0 }, { count: 1 }] },
      preview: 'Update',
      roster: [{ name: 'Private Name' }],
    });

  for (const { socket, receivedMessages } of rawClients) {
    await socket.emitWithAck('probe');
    expect(JSON.stringify(receivedMessages)).not.toMatch(
      /answerDistribution|bars|[cC]orrect|preview|keep|roster|Private Name/,
    );
  }
});

test('F11: a newly connected client has the same state as an existing client, in every phase', async () => {
  const { stage, joinStudent, openStudentClient, openHostClient } = await startLecture();
  const device = createDevice();
  const studentClient = await joinStudent({ device });
  const consoleClient = await openHostClient('console');
  const getDisplayedState = (client: typeof studentClient) => {
    const { ended, setup, run, question, studentInfo } = getSlices(client);
    return {
      ended,
      setup,
      run,
      question,
      name: studentInfo?.name,
      score: getStudentScore(client),
      voteStatus: getCurrentVoteStatus(client),
    };
  };

  const phaseActions = [
    () => stage.tryDispatch({ type: 'select-dataset', name: 'XOR' }),
    () => stage.tryDispatch({ type: 'epoch' }),
    () => askQuestion(stage, studentClient),
    () => submitVote(studentClient, 'update'),
    () => revealAnswer(stage),
    () => stage.tryDispatch({ type: 'back' }),
    () => askQuestion(stage, studentClient),
    () => stage.tryDispatch({ type: 'end' }),
  ];
  for (const enterPhase of phaseActions) {
    await enterPhase();
    const [newTab, newConsole] = [await openStudentClient(device), await openHostClient('console')];
    await expect.poll(() => getDisplayedState(studentClient)).toEqual(getDisplayedState(newTab));
    await expect.poll(() => getSlices(consoleClient)).toEqual(getSlices(newConsole));
  }
});

test('F12: 2,000 students on one IP address mistype the code, then join and vote without reaching a rate limit', async () => {
  const { url, rejectionCodes } = await startTestServer();
  const { stage, joinStudent } = await openLecture(url);
  const studentClients = [];
  for (let batchIndex = 0; batchIndex < 10; batchIndex++) {
    const joinAfterWrongCode = async () => {
      await openRawSocket(url, { room: 'ZZZZZZ', view: 'student', token: generateRandomHex(16) }).handshakeResult;
      return joinStudent();
    };
    studentClients.push(...(await Promise.all(Array.from({ length: 200 }, joinAfterWrongCode))));
  }
  await askQuestion(stage, ...studentClients);
  await Promise.all(
    studentClients.map((studentClient, index) => submitVote(studentClient, index < 1200 ? 'update' : 'keep')),
  );
  expect(await revealAnswer(stage)).toEqual({ update: 1200, keep: 800 });
  expect(rejectionCodes).toEqual(Array(2000).fill('no-room'));
});
