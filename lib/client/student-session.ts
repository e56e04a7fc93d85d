// The state of one student page: the client of the selected profile, and the result of the join form.
import { createStore, type StoreApi } from 'zustand/vanilla';
import type { Rejection } from '../rejection.ts';
import type { ConnectionState } from './connection.ts';
import type { Device } from './device.ts';
import { getProfileIndex, hasPreviousProfile, startNewProfile, undoNewProfile } from './profiles.ts';
import type { StudentClient } from './student-client.ts';
import { hasJoinedRoom } from './visits.ts';

export interface JoinAttempt {
  isPending: boolean;
  rejection: Rejection | null;
  /** False if the form had no student ID field. The field appears only once the page knows that the room needs it. */
  hadIdField: boolean;
}

/** It includes the state of `client.store`, so that a page subscribes once across profile changes. */
export interface StudentSessionState extends ConnectionState {
  client: StudentClient;
  /** Whether this browser had joined the room before `client` connected. */
  isReturning: boolean;
  canUndoNewProfile: boolean;
  profileChangeCount: number;
  joinAttempt: JoinAttempt | null;
}

export interface StudentSession {
  store: StoreApi<StudentSessionState>;
  /** `studentId` is undefined if the form has no such field. */
  joinRoom(name: string, studentId?: string): Promise<void>;
  /** Replaces the client if this tab or another one has selected a different profile. */
  syncProfile(): void;
  startNewProfile(): void;
  undoNewProfile(): void;
}

/** `connectClient` connects the profile that is selected in `device.storage`. */
export function openStudentSession(device: Device, code: string, connectClient: () => StudentClient): StudentSession {
  const { storage } = device;
  let unsubscribe: () => void;
  const store = createStore(() => connectProfile(0));

  function connectProfile(profileChangeCount: number): StudentSessionState {
    const client = connectClient();
    unsubscribe = client.store.subscribe((connectionState) => store.setState(connectionState));
    return {
      ...client.store.getState(),
      client,
      isReturning: hasJoinedRoom(storage, code),
      canUndoNewProfile: hasPreviousProfile(storage, code),
      profileChangeCount,
      joinAttempt: null,
    };
  }

  function syncProfile(): void {
    const { client, profileChangeCount } = store.getState();
    if (client.profileIndex === getProfileIndex(storage, code)) return;
    unsubscribe();
    client.close();
    store.setState(connectProfile(profileChangeCount + 1));
  }

  return {
    store,
    async joinRoom(name, studentId) {
      const hadIdField = studentId !== undefined;
      store.setState({ joinAttempt: { isPending: true, rejection: null, hadIdField } });
      // A closed client never replies, so the result cannot reach another profile.
      const rejection = await store.getState().client.joinRoom(name, studentId);
      store.setState({ joinAttempt: { isPending: false, rejection, hadIdField } });
    },
    syncProfile,
    startNewProfile() {
      startNewProfile(device, code, store.getState().client.profileIndex);
      syncProfile();
    },
    undoNewProfile() {
      undoNewProfile(storage, code);
      syncProfile();
    },
  };
}
