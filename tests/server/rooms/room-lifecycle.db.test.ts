import { expect, test } from 'vitest';
import { fetchRecords } from '#lib/client/records.ts';
import { gradeRoom } from '#lib/grading/room-grades.ts';
import type { Records } from '#lib/room/voting/records.ts';
import { sendCreateRoomRequest } from '#lib/client/network/create-room-request.ts';
import { getBuiltInPlan } from '#lib/room/plan/built-in-plans.ts';
import { extractPlan } from '#lib/room/core/state.ts';
import { askQuestion, openLecture, revealAnswer, getSlices, submitVote } from '#tests/support/clients.ts';
import { createDevice, generateRandomHex } from '#tests/support/device.ts';
import { findFreePort } from '#tests/support/ports.ts';
import { startBuiltServer, createTestStorage, startTestServer } from '#tests/support/servers.ts';

test('concurrent rooms are isolated from each other', async () => {
  const { url } = await startTestServer();
  const [firstLecture, secondLecture] = [await openLecture(url), await openLecture(url)];
  const studentClient = await firstLecture.joinStudent();
  await secondLecture.stage.tryDispatch({ type: 'select-dataset', name: 'Iris' });
  await secondLecture.stage.tryDispatch({ type: 'epoch' });

  await askQuestion(firstLecture.stage, studentClient);
  await submitVote(studentClient, 'update');
  expect(await revealAnswer(firstLecture.stage)).toEqual({ update: 1, keep: 0 });
  expect(getSlices(await firstLecture.openScreenClient())).toMatchObject({
    run: { t: 1 },
    setup: { dataset: { name: 'Four points' } },
  });
  expect(getSlices(await secondLecture.openScreenClient())).toMatchObject({
    run: { t: 100 },
    question: null,
    tally: { joinedCount: 0 },
  });
});

test('two creation requests with the same token create one room', async () => {
  const { url } = await startTestServer();
  const token = generateRandomHex(16);
  const [firstReply, secondReply] = await Promise.all([
    sendCreateRoomRequest(url, { token }),
    sendCreateRoomRequest(url, { token }),
  ]);
  expect(firstReply).toHaveProperty('code');
  expect(secondReply).toEqual(firstReply);
});

test('Play steps on the server with no host connected, and stops at convergence', async () => {
  const { stage, openScreenClient } = await openLecture((await startTestServer()).url);
  const screenClient = await openScreenClient();
  await stage.tryDispatch({ type: 'update-settings', change: { speed: 50 } });
  await stage.tryDispatch({ type: 'play' });
  stage.close();
  await expect
    .poll(() => getSlices(screenClient))
    .toMatchObject({ run: { t: 12, verdict: { type: 'converged' } }, controls: { playing: false } });
});

test('Play resumes after a restart, until it is paused', async () => {
  const [storage, flags] = [await createTestStorage(), ['--port', String(await findFreePort())]];
  const server = await startBuiltServer(storage, flags);
  const { stage, openHostClient } = await openLecture(server.url);
  await stage.tryDispatch({ type: 'select-dataset', name: 'XOR' });
  await stage.tryDispatch({ type: 'update-settings', change: { speed: 5 } });
  await stage.tryDispatch({ type: 'play' });
  await server.kill();

  await startBuiltServer(storage, flags);
  const reconnectedStage = await openHostClient('stage');
  const { t } = getSlices(reconnectedStage).run!;
  await expect.poll(() => getSlices(reconnectedStage).run?.t).toBeGreaterThan(t + 1);
  await reconnectedStage.tryDispatch({ type: 'pause' });
  expect(getSlices(reconnectedStage).controls?.playing).toBe(false);
});

test('a device becomes a console only when a host enters its pairing code, and other devices gain no access', async () => {
  const { stage, openHostClient } = await openLecture((await startTestServer()).url);
  const [pairingClient, unpairedClient] = [
    await openHostClient('console', createDevice()),
    await openHostClient('console', createDevice()),
  ];
  await expect.poll(() => getSlices(pairingClient).pairing?.code).toHaveLength(6);
  const pairingCode = getSlices(pairingClient).pairing!.code!;

  expect(await stage.tryDispatch({ type: 'pair', code: 'wrong' })).toHaveProperty('rejected', 'bad-pairing-code');
  const unauthorizedReply = await new Promise((resolve) =>
    unpairedClient.deliverCommand({ type: 'pair', id: generateRandomHex(8), code: pairingCode }, resolve),
  );
  expect(unauthorizedReply).toHaveProperty('rejected', 'not-host');
  expect(getSlices(pairingClient).roster).toBeUndefined();

  expect(await stage.tryDispatch({ type: 'pair', code: pairingCode.toLowerCase() })).toBeNull();
  await expect.poll(() => getSlices(pairingClient).preview).toBe('Update');
  expect(await pairingClient.tryDispatch({ type: 'step' })).toBeNull();
  expect(getSlices(unpairedClient).run).toBeUndefined();
});

test('a student sees a cancellation notice until the run advances', async () => {
  const { stage, joinStudent } = await openLecture((await startTestServer()).url);
  const studentClient = await joinStudent();
  await askQuestion(stage, studentClient);
  await stage.tryDispatch({ type: 'cancel', question: getSlices(stage).question!.id });
  await expect.poll(() => studentClient.voteState.getState().rejectionMessage).toContain('cancelled');
  await stage.tryDispatch({ type: 'step' });
  await expect.poll(() => studentClient.voteState.getState().rejectionMessage).toBeNull();
});

test('an ended room keeps its scores, and rejects steps and joins', async () => {
  const { stage, joinStudent, openStudentClient, openHostClient } = await openLecture((await startTestServer()).url);
  const studentClient = await joinStudent();
  await askQuestion(stage, studentClient);
  await submitVote(studentClient, 'update');
  await revealAnswer(stage);
  await stage.tryDispatch({ type: 'end' });

  await expect.poll(() => getSlices(studentClient).ended).toBe(true);
  expect(await stage.tryDispatch({ type: 'step' })).toHaveProperty('rejected', 'room-ended');
  expect(await (await openStudentClient(createDevice())).joinRoom('Late')).toHaveProperty('rejected', 'room-ended');
  const consoleClient = await openHostClient('console');
  expect(getSlices(consoleClient).roster).toMatchObject([{ number: 1, name: 'Student' }]);
  expect(gradeRoom((await fetchRecords(consoleClient)) as Records).students).toMatchObject([
    { score: { correctCount: 1, answeredCount: 1 } },
  ]);
});

test('only a room’s host can copy it, and the copy is not a rehearsal', async () => {
  const { url } = await startTestServer();
  const { code, stage, hostDevice } = await openLecture(url, { rehearsal: true });
  expect(await stage.tryDispatch({ type: 'load-plan', plan: getBuiltInPlan(50) })).toBeNull();
  await stage.tryDispatch({ type: 'end' });

  const nonHostRequest = { token: generateRandomHex(16), sourceRoom: { code, token: generateRandomHex(16) } };
  expect(await sendCreateRoomRequest(url, nonHostRequest)).toHaveProperty('rejected', 'not-host');
  expect(
    await sendCreateRoomRequest(url, { ...nonHostRequest, sourceRoom: { code: 'nowhere', token: '' } }),
  ).toHaveProperty('rejected', 'no-room');

  const consoleClient = await (await openLecture(url, { sourceCode: code }, hostDevice)).openHostClient('console');
  expect(extractPlan(getSlices(consoleClient).plan!)).toEqual(getBuiltInPlan(50));
  expect(getSlices(consoleClient)).toMatchObject({
    ended: false,
    roomInfo: { rehearsal: false },
    roster: [],
  });
});
