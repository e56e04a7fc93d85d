import type { Device } from '#lib/client/device.ts';
import { isRoomTokenKey } from '#lib/formats/browser-storage/credentials.ts';

export const STORAGE_KEY_PREFIX = 'perceptron-live:';

declare global {
  var unstoredValues: Map<string, string | null> | undefined;
}

/**
 * In-memory fallback for values that `localStorage` rejects, so that a tab still works with storage blocked or full. It
 * is global because the student page's bootstrap script has its own copy of this module, and React's copy reads it to
 * warn that the token is not stored.
 */
export const unstoredValues = (globalThis.unstoredValues ??= new Map<string, string | null>());

/** Whether a room token exists only in memory, so that a reload would lose this tab's identity in that room. */
export function hasUnstoredToken(): boolean {
  return [...unstoredValues.keys()].some(isRoomTokenKey);
}

export function canStoreText(text: string): boolean {
  try {
    localStorage.setItem(`${STORAGE_KEY_PREFIX}probe`, text);
    localStorage.removeItem(`${STORAGE_KEY_PREFIX}probe`);
    return true;
  } catch {
    return false;
  }
}

const storage: Device['storage'] = {
  get(key) {
    if (unstoredValues.has(key)) return unstoredValues.get(key) ?? null;
    try {
      return localStorage.getItem(STORAGE_KEY_PREFIX + key);
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(STORAGE_KEY_PREFIX + key);
      else localStorage.setItem(STORAGE_KEY_PREFIX + key, value);
      unstoredValues.delete(key);
    } catch {
      unstoredValues.set(key, value);
    }
  },
};

export const browserDevice: Device = {
  storage,
  clock: {
    now: () => Date.now(),
    monotonicNow: () => performance.now(),
    scheduleTask(delayMs, callback) {
      const timer = setTimeout(callback, delayMs);
      return () => clearTimeout(timer);
    },
  },
  // `crypto.randomUUID` is unavailable on plain HTTP, which is not a secure context.
  generateRandomHex: (byteCount) =>
    Array.from(crypto.getRandomValues(new Uint8Array(byteCount)), (byte) => byte.toString(16).padStart(2, '0')).join(
      '',
    ),
};
