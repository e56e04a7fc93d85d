import { expect, test } from 'vitest';
import { startRoom, buildHostHandshake, buildStudentHandshake } from '#lib/client/identity.ts';
import { listVisits } from '#lib/client/visits.ts';
import { openPractice } from '#lib/formats/browser-storage/practice.ts';
import { openReloadTime } from '#lib/formats/browser-storage/reload-time.ts';
import { openProfile } from '#lib/formats/browser-storage/student-profiles.ts';
import type { CreateRoomRequest } from '#lib/protocol/messages.ts';
import { createDevice } from '#tests/support/device.ts';
import { readFormat1Storage } from '../../support/format-1-storage.ts';

/** The name in the code of each stored key that differs from it. */
const FIELD_NAMES: Record<string, string> = {
  at: 'timestamp',
  students: 'studentCount',
  opening: 'roundId',
  kind: 'questionType',
  answered: 'answeredCount',
  latest: 'recentAttempts',
};

function renameStoredKeys(_key: string, value: unknown) {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const fieldNames: Record<string, string> = {
    ...FIELD_NAMES,
    right: 'latest' in value ? 'correctCount' : 'correctAnswer',
  };
  const { choices, ...fields } = Object.fromEntries(
    Object.entries(value).map(([key, field]) => [fieldNames[key] ?? key, field]),
  );
  return 'questionType' in fields ? { ...fields, prompt: { choices } } : fields;
}

function loadDevice(role: 'instructor' | 'student') {
  const device = createDevice();
  const entries = new Map(readFormat1Storage(role).map(([key, text]) => [key.replace('perceptron-live:', ''), text]));
  for (const [key, text] of entries) device.storage.set(key, text);
  return {
    device,
    entries,
    parseEntry: (key: string): unknown => JSON.parse(entries.get(key)!, renameStoredKeys),
  };
}

test("reads every value of an instructor's format 1 storage", async () => {
  const { device, entries, parseEntry } = loadDevice('instructor');
  expect(listVisits(device.storage)).toEqual(parseEntry('visits'));
  for (const { code } of listVisits(device.storage))
    expect(buildHostHandshake(device, code).token).toBe(entries.get(`token:host:${code}`));

  const requests: CreateRoomRequest[] = [];
  const sendRequest = (request: CreateRoomRequest) => Promise.resolve({ code: `AAAAA${requests.push(request) + 1}` });
  await startRoom(device, sendRequest);
  await startRoom(device, sendRequest, { sourceCode: '6R3E5Y' });
  expect(requests).toMatchObject([
    { token: entries.get('token:unused::false'), rememberToken: entries.get('instructor-pass') },
    { token: entries.get('token:unused:6R3E5Y:false') },
  ]);
  // `startRoom` has rewritten the list in format 2.
  expect(listVisits(device.storage).filter(({ code }) => !code.startsWith('AAAAA'))).toEqual(parseEntry('visits'));
});

test("reads every value of a student's format 1 storage", () => {
  const { device, entries, parseEntry } = loadDevice('student');
  const { storage } = device;
  expect(listVisits(storage)).toEqual(parseEntry('visits'));
  for (const code of ['DYESXE', 'RRGVM5']) {
    expect(buildStudentHandshake(device, code, 0).token).toBe(entries.get(`token:student:${code}`));
    expect(openProfile(storage, code, 0).outbox.read()).toEqual(parseEntry(`outbox:${code}`));
  }
  expect(openProfile(storage, 'DYESXE', 0).studentId.read()).toBe('S-0001');
  expect(openReloadTime(storage).read()).toBe(parseEntry('reloaded-at'));

  const storedPractice = openPractice(storage);
  expect(storedPractice.read()).toEqual(parseEntry('practice:1'));
  storedPractice.write(storedPractice.read());
  expect(storedPractice.read()).toEqual(parseEntry('practice:1'));
});
