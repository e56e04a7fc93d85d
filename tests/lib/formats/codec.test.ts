import { readFileSync } from 'node:fs';
import { fromBase64url } from '@exodus/bytes/base64.js';
import * as fc from 'fast-check';
import { inflateSync, strFromU8 } from 'fflate';
import { expect, test } from 'vitest';
import { allowMissing, createObjectCodec, createUnionCodec, NUMBER, STRING } from '#lib/codec.ts';
import { createEventsCodec, getStoredEventType } from '#lib/formats/event-codec.ts';
import { decodePlanText, parsePlanFile, serializePlanFile } from '#lib/formats/plan-file.ts';
import { POINTS_CODEC } from '#lib/formats/setup-codec.ts';
import { decodeShareFragment, encodeShareFragment } from '#lib/formats/share-link.ts';
import type { Setup } from '#lib/perceptron/setup.ts';
import type { Plan } from '#lib/room/plan/plan.ts';
import {
  computeAngleAndOffset,
  getDataBounds,
  createLineAtAngle,
  parseDrawnLine,
  serializeDrawnLine,
} from '#lib/plot/drawn-line.ts';
import { isCorrect } from '#lib/questions/registry.ts';
import { markFormat1Vote } from '#lib/room/voting/format-1-marks.ts';
import { buildAnswerSlice } from '#lib/room/core/private-slices.ts';
import { replayEvents } from '#lib/room/core/replay.ts';
import { ASK_COMMAND, createTestRoom } from '#tests/support/room.ts';

const EVENTS_CODEC = createEventsCodec(POINTS_CODEC);
const readFixture = (name: string) => readFileSync(`tests/fixtures/format-1/${name}`, 'utf8');

test('stored names are independent of the names in the code', () => {
  const rangeCodec = createObjectCodec<{ max: number; label?: string }>({
    max: ['most', NUMBER],
    label: ['name', allowMissing(STRING)],
  });
  const codec = createUnionCodec<{ type: 'bounded'; range: { max: number; label?: string } }>({
    bounded: ['held', { range: ['stretch', rangeCodec] }],
  });
  const [value, stored] = [{ type: 'bounded', range: { max: 3 } } as const, { type: 'held', stretch: { most: 3 } }];
  expect(codec.encode(value)).toStrictEqual(stored);
  expect(codec.decode(stored)).toStrictEqual(value);
});

test.for([
  [{ type: 'voted', student: 'secret' }, [0, 'student']],
  [{ type: 'secret' }, [0, 'type']],
  [{ type: 'constructor' }, [0, 'type']],
  [{ type: 'together', facts: [{ type: 'moved', move: { type: 'advance' } }] }, [0, 'facts', 0, 'move', 'to']],
  [{ type: 'ended', id: 'secret' }, [0, 'at']],
  [null, [0]],
])('rejects the invalid event %j with its path and without its content', ([event, path]) => {
  expect(() => EVENTS_CODEC.decode([event])).toThrow(
    expect.objectContaining({ path, message: expect.not.stringContaining('secret') }),
  );
});

test.for([
  ['composite', 'together'],
  ['stop-entered', 'arrived'],
  ['result-redisplayed', 'recalled'],
  ['scene-updated', 'lesson-changed'],
  ['plan-renamed', 'plan-named'],
  ['epoch-limit-changed', 'limit-changed'],
] as const)('stores the event type %s as %s', ([type, storedType]) => {
  expect(getStoredEventType(type)).toBe(storedType);
});

test('round-trips a format 1 plan file byte for byte', () => {
  const text = readFixture('plan.json');
  expect(serializePlanFile(parsePlanFile(text) as Plan)).toBe(text);
});

test.for([
  ['', 'utf8'],
  ['\ufeff', 'utf8'],
  ['\ufeff', 'utf16le'],
] as const)('decodes English text with one accented letter, with the prefix %j in %s', ([prefix, encoding]) => {
  const text = `Zoé\n${'The answer is right but the last step of the proof is missing\n'.repeat(40)}`;
  expect(decodePlanText(Buffer.from(prefix + text, encoding))).toBe(text);
});

test('round-trips every field of a format 1 share link', () => {
  const decodeLinkJson = (link: string) =>
    JSON.parse(strFromU8(inflateSync(fromBase64url(link.split('.')[1]!.trim()))));
  const link = readFixture('link.txt');
  const setup = decodeShareFragment(link) as Setup;
  expect(setup).toEqual((parsePlanFile(readFixture('plan.json')) as Plan).stops[0]!.setup);
  expect(decodeLinkJson(encodeShareFragment(setup))).toStrictEqual(decodeLinkJson(link));
});

test('replays the stored mark, even if the current marking rule disagrees', () => {
  const { eventLog, sendCommand } = createTestRoom();
  sendCommand(ASK_COMMAND);
  expect(sendCommand({ type: 'vote', choice: 'update' }, 'first')).toMatchObject({ isCorrect: true });
  expect(sendCommand({ type: 'vote', choice: 'keep' }, 'second')).toMatchObject({ isCorrect: false });
  expect(buildAnswerSlice(replayEvents(eventLog), 'first')).not.toHaveProperty('isCorrect');
  sendCommand({ type: 'reveal' });

  const storedJson = JSON.stringify(EVENTS_CODEC.encode(eventLog)).replace('"right":false', '"right":true');
  expect(buildAnswerSlice(replayEvents(EVENTS_CODEC.decode(JSON.parse(storedJson))), 'second')).toMatchObject({
    choice: 'keep',
    isCorrect: true,
  });
});

// If the current marking rule changes, replace it here with its recorded results: `markFormat1Vote` must not change.
test('marks a format 1 drawn line by the released rule', async () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand({ type: 'ask', format: 'line' });
  const question = room.displayedQuestion!;
  const field = getDataBounds(question.setup.dataset);
  const { degrees, offset: shift } = computeAngleAndOffset(parseDrawnLine(question.correctAnswer)!, field);
  const marks = new Set<boolean>();
  await fc.assert(
    fc.property(fc.integer({ min: -150, max: 150 }), fc.integer({ min: -30, max: 30 }), (rotation, offset) => {
      const choice = serializeDrawnLine(createLineAtAngle(field, degrees + rotation / 10, shift + offset / 100));
      marks.add(isCorrect(choice, question));
      expect(markFormat1Vote(choice, question)).toBe(isCorrect(choice, question));
    }),
    { numRuns: 500 },
  );
  expect(marks.size).toBe(2);
});
