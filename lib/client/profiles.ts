// Several students can use one browser in one room. Each has a profile: a token, an ID and an outbox.
import type { Storage } from '../formats/browser-storage/stored-value.ts';
import { openProfile, openProfileSelection } from '../formats/browser-storage/student-profiles.ts';
import { type Device, generateToken } from './device.ts';

export function getProfileIndex(storage: Storage, code: string): number {
  return openProfileSelection(storage, code).read().currentIndex;
}

/** Profile indexes are contiguous, and each profile has a token. */
export function countProfiles(storage: Storage, code: string): number {
  let profileCount = 0;
  while (openProfile(storage, code, profileCount).token.read() !== null) profileCount++;
  return profileCount;
}

/**
 * Selects a new profile to replace profile `index`, which keeps its token and unsent votes. Its stored student ID is
 * deleted, so that `undoNewProfile` cannot expose the ID to the next student.
 */
export function startNewProfile(device: Device, code: string, index: number): void {
  const { storage } = device;
  const currentIndex = countProfiles(storage, code);
  // Write the token before the selection. Otherwise each open tab would react to the selection by generating a
  // different token.
  openProfile(storage, code, currentIndex).token.write(generateToken(device));
  openProfile(storage, code, index).studentId.write(null);
  openProfileSelection(storage, code).write({ currentIndex, previousIndex: index });
}

export function hasPreviousProfile(storage: Storage, code: string): boolean {
  return openProfileSelection(storage, code).read().previousIndex !== null;
}

export function undoNewProfile(storage: Storage, code: string): void {
  const selection = openProfileSelection(storage, code);
  const { previousIndex } = selection.read();
  if (previousIndex !== null) selection.write({ currentIndex: previousIndex, previousIndex: null });
}
