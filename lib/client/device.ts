import type { Clock } from '../clock.ts';
import type { Storage } from '../formats/browser-storage/stored-value.ts';

/** The browser services that a client depends on, other than the network. */
export interface Device {
  storage: Storage;
  clock: Clock;
  /** Returns `byteCount` cryptographically secure random bytes as hex. */
  generateRandomHex: (byteCount: number) => string;
}

export function generateCommandId({ generateRandomHex }: Device): string {
  return generateRandomHex(8);
}

export function generateToken({ generateRandomHex }: Device): string {
  return generateRandomHex(16);
}
