import { expect, test } from 'vitest';
import { openProfile } from '#lib/formats/browser-storage/student-profiles.ts';
import { hasPreviousProfile, startNewProfile, undoNewProfile } from '#lib/client/profiles.ts';
import {
  askQuestion,
  openLecture,
  revealAnswer,
  getSlices,
  getCurrentVoteStatus,
  submitVote,
} from '#tests/support/clients.ts';
import { createDevice } from '#tests/support/device.ts';
import { startTestServer, startTestProxy } from '../../support/servers.ts';

async function openSharedBrowser() {
  const { url } = await startTestServer();
  const proxy = await startTestProxy(url);
  const lecture = await openLecture(url);
  await lecture.stage.tryDispatch({ type: 'update-settings', change: { isForCredit: true } });
  const device = createDevice();
  const firstClient = await lecture.openStudentClient(device, proxy.url);
  await firstClient.joinRoom('First', 'S-1');
  await askQuestion(lecture.stage, firstClient);
  return { ...lecture, proxy, device, firstClient };
}

test("joins a new profile as another student, and delivers the previous profile's unsent vote with its own token", async () => {
  const { code, stage, openHostClient, openStudentClient, proxy, device, firstClient } = await openSharedBrowser();
  proxy.disableNetwork();
  firstClient.submitVote('update');
  firstClient.close();
  startNewProfile(device, code, 0);

  const secondClient = await openStudentClient(device);
  expect([
    getSlices(secondClient).studentInfo,
    secondClient.getStoredStudentId(),
    getCurrentVoteStatus(secondClient),
  ]).toEqual([null, null, { status: 'none' }]);
  await secondClient.joinRoom('Second', 'S-2');
  await submitVote(secondClient, 'keep');
  await expect.poll(() => openProfile(device.storage, code, 0).outbox.read().votes).toEqual([]);

  expect(await revealAnswer(stage)).toEqual({ update: 1, keep: 1 });
  expect(getSlices(await openHostClient('console')).roster).toMatchObject([
    { name: 'First', studentId: 'S-1' },
    { name: 'Second', studentId: 'S-2' },
  ]);
  expect(getSlices(await openStudentClient(device)).studentInfo).toMatchObject({
    name: 'Second',
    score: { correctCount: 0, answeredCount: 1 },
  });
  undoNewProfile(device.storage, code);
  expect(getSlices(await openStudentClient(device)).studentInfo).toMatchObject({
    name: 'First',
    score: { correctCount: 1, answeredCount: 1 },
  });
});

test("does not write to the new profile's outbox from a tab that is bound to the previous profile", async () => {
  const { code, proxy, device, firstClient } = await openSharedBrowser();
  startNewProfile(device, code, 0);
  proxy.disableNetwork();
  firstClient.submitVote('update');
  expect(openProfile(device.storage, code, 1).outbox.read().votes).toEqual([]);
  expect(openProfile(device.storage, code, 0).outbox.read().votes).toHaveLength(1);
});

test('restores the previous profile and its vote on undo, but not its stored student ID', async () => {
  const { code, openStudentClient, device, firstClient } = await openSharedBrowser();
  await submitVote(firstClient, 'update');
  expect(firstClient.getStoredStudentId()).toBe('S-1');
  startNewProfile(device, code, 0);
  await openStudentClient(device);
  undoNewProfile(device.storage, code);

  const restoredClient = await openStudentClient(device);
  expect(getSlices(restoredClient).studentInfo).toMatchObject({ name: 'First', hasId: true });
  expect(getCurrentVoteStatus(restoredClient)).toEqual({ status: 'saved', choice: 'update' });
  expect([restoredClient.getStoredStudentId(), hasPreviousProfile(device.storage, code)]).toEqual([null, false]);
});
