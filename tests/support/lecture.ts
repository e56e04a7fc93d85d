import { expect } from 'vitest';
import type { Connection } from '#lib/client/connection.ts';
import type { StudentClient } from '#lib/client/student-client.ts';
import { askQuestion, openLecture, revealAnswer, getSlices, getCurrentVoteStatus } from './clients.ts';
import { createDevice } from './device.ts';
import { fetchHealthStatus, type TestStorage } from './servers.ts';

/** Opens a room with one joined student and an open question. */
export async function openLectureWithQuestion(url: string, name = 'Student') {
  const lecture = await openLecture(url);
  const device = createDevice();
  const studentClient = await lecture.joinStudent({ device, name });
  await askQuestion(lecture.stage, studentClient);
  return { ...lecture, device, studentClient };
}

export async function readStoredEvents(storage: TestStorage, code: string) {
  const { eventStore } = await storage.openDatabase();
  return (await eventStore.read((await eventStore.findRoomId(code))!, 0)).events;
}

export const getStorageError = (client: Connection) => getSlices(client).storageError;

/**
 * Delays a vote with a storage fault, from `startFault` until `endFault`. Expects the idle host clients to show an
 * error that matches `expectedError`, and the room to recover afterwards.
 */
export async function expectFaultRecovery(
  url: string,
  expectedError: RegExp,
  startFault: () => unknown,
  endFault: () => unknown,
) {
  const { stage, openHostClient, studentClient } = await openLectureWithQuestion(url);
  const consoleClient = await openHostClient('console');
  const getStatus = (student: StudentClient) => getCurrentVoteStatus(student)?.status;
  await startFault();

  studentClient.submitVote('update');
  for (const client of [stage, consoleClient]) await expect.poll(() => getStorageError(client)).toMatch(expectedError);
  expect(getStatus(studentClient)).toBe('sending');
  expect(await fetchHealthStatus(url)).toBe(503);

  // A reveal that is sent during the fault must not cause the pending vote to be rejected as late.
  const pendingReveal = revealAnswer(stage);
  await endFault();
  expect(await pendingReveal).toEqual({ update: 1, keep: 0 });
  await expect.poll(() => getStatus(studentClient)).toBe('correct');
  await expect
    .poll(() => [getStorageError(stage), getStorageError(consoleClient), studentClient.store.getState().storageError])
    .toEqual([null, null, null]);
  expect(await fetchHealthStatus(url)).toBe(200);
}
