import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const FORMAT_1_DIRECTORY = join(import.meta.dirname, '../fixtures/format-1');

export const FORMAT_1_DATABASE_PATH = join(FORMAT_1_DIRECTORY, 'rooms.db');

/** Returns the `localStorage` entries of a browser that used the database at `FORMAT_1_DATABASE_PATH`. */
export function readFormat1Storage(role: 'instructor' | 'student'): [key: string, value: string][] {
  return Object.entries(JSON.parse(readFileSync(join(FORMAT_1_DIRECTORY, `${role}-storage.json`), 'utf8')));
}
