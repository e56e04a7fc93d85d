// Student clients that run the pages' real client code, including its reconnection logic and outbox.
import { setTimeout as sleep } from 'node:timers/promises';
import { getVoteStatus } from '#lib/client/vote-state.ts';
import { createSocketTransportFactory } from '#lib/client/network/socket-transport.ts';
import { connectStudent, type StudentClient } from '#lib/client/student-client.ts';
import { createDevice } from '#tests/support/device.ts';

const CONNECTIONS_PER_BATCH = 500;

export async function connectStudentClients(
  url: string,
  roomCode: string,
  studentCount: number,
): Promise<StudentClient[]> {
  const students: StudentClient[] = [];
  while (students.length < studentCount) {
    const batch = Array.from({ length: Math.min(CONNECTIONS_PER_BATCH, studentCount - students.length) }, () =>
      connectStudent(createSocketTransportFactory(url), createDevice(), roomCode),
    );
    await Promise.all(batch.map((student) => student.joinRoom('Student')));
    students.push(...batch);
  }
  return students;
}

export function hasQuestion({ store }: StudentClient): boolean {
  return Boolean(store.getState().slices?.question);
}

export function isDisconnected({ store }: StudentClient): boolean {
  return store.getState().connectionStatus !== 'connected';
}

export function isConnectedWithSavedVote({ store, voteState }: StudentClient): boolean {
  const { connectionStatus, slices } = store.getState();
  return (
    connectionStatus === 'connected' &&
    !!slices?.question &&
    getVoteStatus(slices.question, voteState.getState()).status === 'saved'
  );
}

export async function waitUntil(predicate: () => boolean): Promise<void> {
  while (!predicate()) await sleep(10);
}
