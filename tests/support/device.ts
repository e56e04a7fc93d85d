// Node.js implementations of the browser facilities that lib/client needs, for tests and benchmarks.
import { randomBytes } from 'node:crypto';
import type { Device } from '#lib/client/device.ts';
import type { Storage } from '#lib/formats/browser-storage/stored-value.ts';
import { systemClock } from '#server/clock.ts';

export function generateRandomHex(byteCount: number): string {
  return randomBytes(byteCount).toString('hex');
}

export function createMemoryStorage(): Storage {
  const entries = new Map<string, string | null>();
  return { get: (key) => entries.get(key) ?? null, set: (key, value) => entries.set(key, value) };
}

/** Creates a simulated browser. Clients that use the same device share its storage, as tabs do. */
export function createDevice(): Device {
  return { storage: createMemoryStorage(), clock: systemClock, generateRandomHex };
}
