// The instructor password. It is stored in the database, so that all server processes share it.
import { randomBytes, randomInt, scrypt, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';
import { generateCode } from '#lib/room/core/room-code.ts';
import type { Database } from '../storage/database.ts';
import { readSetting, saveSetting } from '../storage/settings.ts';
import { hashToken } from './token.ts';

/**
 * A generated password is stored as `plaintext`, so that the CLI can print it. A user-chosen password may be reused
 * elsewhere, so only its salted hash is stored. A browser stores `rememberToken` instead of either; it changes with the
 * password.
 */
export type StoredPassword = { rememberToken: string } & (
  { plaintext: string } | { plaintext?: undefined; salt: string; hash: string }
);

const SETTING_NAME = 'password';

/** Returns the stored password, generating one first if none exists. */
export async function getOrCreatePassword(database: Database): Promise<StoredPassword> {
  const storedJson = await readSetting(database.db, SETTING_NAME);
  if (storedJson !== null) return decodePassword(storedJson);
  // Another process may be generating one concurrently. The first write wins.
  await database.write((db) => saveSetting(db, SETTING_NAME, encodePassword(generatePassword()), 'keep'));
  return getOrCreatePassword(database);
}

export function savePassword(database: Database, password: StoredPassword): Promise<void> {
  return database.write((db) => saveSetting(db, SETTING_NAME, encodePassword(password)));
}

function encodePassword({ plaintext, rememberToken, ...saltedHash }: StoredPassword): string {
  return JSON.stringify({ made: plaintext, ...saltedHash, pass: rememberToken });
}

function decodePassword(json: string): StoredPassword {
  const { made, pass, ...saltedHash } = JSON.parse(json) as Record<string, string>;
  return { plaintext: made, rememberToken: pass, ...saltedHash } as StoredPassword;
}

/** Generates a password of three room codes: 89 bits of entropy, with no ambiguous characters. */
export function generatePassword(): StoredPassword {
  const plaintext = Array.from({ length: 3 }, () => generateCode(randomInt)).join('-');
  return { plaintext: plaintext.toLowerCase(), rememberToken: generateRandomString() };
}

export async function hashCustomPassword(plaintext: string): Promise<StoredPassword> {
  const salt = generateRandomString();
  return { salt, hash: await computeScryptHash(plaintext, salt), rememberToken: generateRandomString() };
}

export async function verifyPassword(password: StoredPassword, input: string): Promise<boolean> {
  if (password.plaintext === undefined)
    return isTimingSafeEqual(await computeScryptHash(input, password.salt), password.hash);
  const normalizeText = (text: string): string => text.toLowerCase().replace(/[\s\p{Pd}]/gu, '');
  return isTimingSafeEqual(normalizeText(input), normalizeText(password.plaintext));
}

/** Compares in constant time, regardless of where `left` and `right` differ. */
export function isTimingSafeEqual(left: string, right: string): boolean {
  return timingSafeEqual(Buffer.from(hashToken(left)), Buffer.from(hashToken(right)));
}

async function computeScryptHash(plaintext: string, salt: string): Promise<string> {
  const hash = await promisify<string, string, number, Buffer>(scrypt)(plaintext.trim().normalize('NFKC'), salt, 32);
  return hash.toString('base64url');
}

function generateRandomString(): string {
  return randomBytes(16).toString('base64url');
}
