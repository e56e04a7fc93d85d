import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { buildHostHandshake, buildStudentHandshake } from '#lib/client/identity.ts';
import { openRememberToken } from '#lib/formats/browser-storage/credentials.ts';
import { openPractice } from '#lib/formats/browser-storage/practice.ts';
import { openReloadTime } from '#lib/formats/browser-storage/reload-time.ts';
import type { Storage } from '#lib/formats/browser-storage/stored-value.ts';
import { openProfile } from '#lib/formats/browser-storage/student-profiles.ts';
import { openVisits, type Visit } from '#lib/formats/browser-storage/visits.ts';
import { createRandomBelow } from '#lib/perceptron/random.ts';
import {
  recordAttempt,
  generateExercise,
  INITIAL_PRACTICE_STATE,
  collectPracticeObservations,
} from '#lib/diagnosis/practice.ts';
import { QUESTION_TYPES } from '#lib/questions/registry.ts';
import type { VoteCommand } from '#lib/room/core/commands.ts';
import { createMemoryStorage, createDevice } from '#tests/support/device.ts';

const ROOM_CODE = 'ABC234';
const VISIT: Visit = { code: ROOM_CODE, role: 'host', timestamp: 1000, rehearsal: false };
const VOTE: VoteCommand = { type: 'vote', id: '0123456789abcdef', roundId: 7, choice: 'keep', count: 3 };

const STORED_VISIT = { code: ROOM_CODE, role: 'host', at: 1000, rehearsal: false };
const STORED_VOTE = { type: 'vote', id: VOTE.id, opening: 7, choice: 'keep', count: 3 };

function encodePractice(practice: ReturnType<typeof createPractice>) {
  const storage = createMemoryStorage();
  openPractice(storage).write(practice);
  return JSON.parse(storage.get('practice:1')!);
}

function createStorage(key: string, json: unknown): Storage {
  const storage = createMemoryStorage();
  storage.set(key, JSON.stringify(json));
  return storage;
}

function createPractice(attemptCount: number) {
  const randomBelow = createRandomBelow(1);
  let practice = INITIAL_PRACTICE_STATE;
  for (let index = 0; index < attemptCount; index++) {
    const exercise = generateExercise(practice, randomBelow);
    practice = recordAttempt(
      practice,
      exercise,
      index % 2 ? exercise.correctAnswer : QUESTION_TYPES[exercise.questionType].listChoices!(exercise)!.at(-1)!,
    );
  }
  return practice;
}

describe('format 2', () => {
  test('writes fixed bytes for visits and the outbox, and ignores extra in-memory fields', () => {
    const storage = createMemoryStorage();
    const extraFields = { extra: 1 };
    openVisits(storage).write([{ ...VISIT, studentCount: 5, ...extraFields }]);
    openProfile(storage, ROOM_CODE, 0).outbox.write({ count: 3, votes: [{ ...VOTE, ...extraFields }] });
    expect(storage.get('visits')).toBe(
      '[{"format":2,"code":"ABC234","role":"host","rehearsal":false,"at":1000,"students":5}]',
    );
    expect(storage.get('outbox:ABC234')).toBe(
      '{"format":2,"count":3,"votes":[{"type":"vote","id":"0123456789abcdef","opening":7,"choice":"keep","count":3}]}',
    );
  });

  test('writes fixed bytes for Practice', () => {
    const text =
      '{"format":2,"answered":4,"right":1,"latest":[{"exercise":{"kind":"new-weights","right":"2,1,0.5",' +
      '"choices":["1,0,0","2,1,0.5"],"setup":{"dataset":{"points":[["-2","-2",-1]]},' +
      '"options":{"eta":"0.5","start":["1","0","0"],"bias":true,"tie":"update"}}},"choice":"1,0,0"}]}';
    const storage = createStorage('practice:1', JSON.parse(text));
    const storedPractice = openPractice(storage);
    storedPractice.write(storedPractice.read());
    expect(storage.get('practice:1')).toBe(text);
  });

  test('round-trips Practice, including the recomputed fields', () => {
    const practice = createPractice(14);
    const storedPractice = openPractice(createMemoryStorage());
    storedPractice.write(practice);
    expect(storedPractice.read()).toEqual(practice);
  });
});

describe('a corrupt value', () => {
  test('loses only its invalid entries', () => {
    const visits = [
      null,
      { ...STORED_VISIT, code: '../x' },
      STORED_VISIT,
      { ...STORED_VISIT, at: 1e99 },
      { ...STORED_VISIT, role: 'x' },
    ];
    expect(openVisits(createStorage('visits', visits)).read()).toEqual([VISIT]);

    const outbox = { count: 'many', votes: [7, { ...STORED_VOTE, choice: null }, STORED_VOTE] };
    expect(openProfile(createStorage(`outbox:${ROOM_CODE}`, outbox), ROOM_CODE, 0).outbox.read()).toEqual({
      count: 3,
      votes: [VOTE],
    });

    const practice = createPractice(3);
    const corruptPractice = encodePractice(practice);
    corruptPractice.latest[0] = { exercise: {} };
    expect(openPractice(createStorage('practice:1', corruptPractice)).read()).toEqual({
      ...practice,
      recentAttempts: practice.recentAttempts.slice(1),
    });
  });

  test('is replaced if it is a token, and ignored if it is the remember token', () => {
    const device = createDevice();
    device.storage.set(`token:student:${ROOM_CODE}`, 'short');
    device.storage.set('instructor-pass', 'not\na header');
    expect(buildStudentHandshake(device, ROOM_CODE, 0).token).toMatch(/^[\da-f]{32}$/);
    expect(openRememberToken(device.storage).read()).toBeNull();
  });

  test('never throws, and decodes to a value that a page can use', async () => {
    const validValues = [
      [STORED_VISIT, STORED_VISIT],
      { count: 3, votes: [STORED_VOTE] },
      encodePractice(createPractice(2)),
    ];
    /** Replaces the `index`th node of `original` with `replacement`. */
    const replaceNode = (original: unknown, index: number, replacement: unknown): string => {
      let nodeCount = 0;
      return JSON.stringify(original, (_, node: unknown) => (nodeCount++ === index ? replacement : node));
    };
    const mutatedJsonArbitrary = fc
      .tuple(fc.constantFrom<unknown>(...validValues), fc.nat(80), fc.jsonValue({ maxDepth: 1 }))
      .map((parameters) => replaceNode(...parameters));
    await fc.assert(
      fc.property(fc.oneof(fc.string(), fc.json(), mutatedJsonArbitrary, mutatedJsonArbitrary), (text) => {
        const storage: Storage = { get: () => text, set: () => undefined };
        for (const { timestamp } of openVisits(storage).read()) new Date(timestamp).toISOString();
        expect(openProfile(storage, ROOM_CODE, 0).outbox.read().count).toBeGreaterThanOrEqual(0);
        expect(openReloadTime(storage).read()).toBeGreaterThanOrEqual(0);
        for (const observation of collectPracticeObservations(openPractice(storage).read()))
          expect(observation.questionNumber).toBeGreaterThan(0);
      }),
      { seed: 1, numRuns: 600 },
    );
  });
});

describe('a value of a newer format', () => {
  test.each([[{ format: 3, rooms: {} }], [[{ ...STORED_VISIT, format: 3 }]]])(
    'is neither read nor overwritten: %j',
    (newerValue) => {
      const storage = createStorage('visits', newerValue);
      expect(openVisits(storage).read()).toEqual([]);
      openVisits(storage).write([VISIT]);
      expect(openVisits(storage).read()).toEqual([VISIT]);
      openVisits(storage).write(null);
      expect(storage.get('visits')).toBe(JSON.stringify(newerValue));
    },
  );

  test('is not replaced by a new token', () => {
    const device = { ...createDevice(), storage: createStorage(`token:host:${ROOM_CODE}`, { format: 3 }) };
    expect(buildHostHandshake(device, ROOM_CODE).token).toBe(buildHostHandshake(device, ROOM_CODE).token);
    expect(device.storage.get(`token:host:${ROOM_CODE}`)).toBe('{"format":3}');
  });
});
