// Converts a commit's events to stored text and back. A large dataset's points are replaced by their hash, and are
// stored once for each room in `point_sets`.
import { hash } from 'node:crypto';
import { sql } from 'kysely';
import { DecodeError } from '#lib/codec.ts';
import { createEventsCodec } from '#lib/formats/event-codec.ts';
import { POINTS_CODEC } from '#lib/formats/setup-codec.ts';
import type { Dataset, PointText } from '#lib/perceptron/setup.ts';
import type { RoomEvent } from '#lib/room/core/events.ts';
import type { Database } from './database.ts';

type Points = Dataset['points'];

/** The built-in datasets stay inline, so that a lecture on them needs one query for each commit. */
const MAX_INLINE_POINTS = 100;

const hashCache = new WeakMap<Points, string>();

/**
 * The point sets of the call in progress, by hash. They are module state because building a codec for each commit would
 * add two thirds to its CPU time. Encoding and decoding are synchronous, so calls never overlap.
 */
let encodedPointSets = new Map<string, Points>();
let decodedPointSets = new Map<string, PointText[]>();

const EVENTS_CODEC = createEventsCodec({
  encode(points) {
    if (points.length <= MAX_INLINE_POINTS) return POINTS_CODEC.encode(points);
    const digest = hashCache.get(points) ?? hashText(encodePoints(points));
    hashCache.set(points, digest);
    encodedPointSets.set(digest, points);
    return digest;
  },
  decode(storedValue) {
    if (typeof storedValue !== 'string') return POINTS_CODEC.decode(storedValue);
    const points = decodedPointSets.get(storedValue) ?? [];
    decodedPointSets.set(storedValue, points);
    return points;
  },
});

/** Returns the text to store, and the point sets that it refers to, by hash. */
export function encodeEvents(events: RoomEvent[]): { text: string; pointSets: Map<string, Points> } {
  encodedPointSets = new Map();
  return { text: JSON.stringify(EVENTS_CODEC.encode(events)), pointSets: encodedPointSets };
}

/** Adds an empty array to `pointSets` for each new hash that `text` refers to. The caller must fill it. */
export function decodeEvents(text: string, pointSets: Map<string, PointText[]>): RoomEvent[] {
  decodedPointSets = pointSets;
  return EVENTS_CODEC.decode(JSON.parse(text));
}

/**
 * Stores each of `pointSets` that the room does not have yet, before commit `seq`. Returns the length of the text
 * stored.
 */
export async function savePointSets(
  db: Database['db'],
  roomId: number,
  seq: number,
  pointSets: Map<string, Points>,
): Promise<number> {
  let size = 0;
  for (const [digest, points] of pointSets) {
    const query = db.selectFrom('point_sets').select('seq').where('room_id', '=', roomId);
    if (await query.where('hash', '=', digest).executeTakeFirst()) continue;
    const text = encodePoints(points);
    await sql`
      insert into point_sets (hash, seq, points, room_id)
      select ${digest}, ${seq}, ${text}, id from rooms where id = ${roomId}
      on conflict do nothing`.execute(db);
    size += text.length;
  }
  return size;
}

/** Fills the arrays of `pointSets`. Returns the stored length of those that were first stored after event `afterSeq`. */
export async function loadPointSets(
  db: Database['db'],
  roomId: number,
  afterSeq: number,
  pointSets: Map<string, PointText[]>,
): Promise<number> {
  let size = 0;
  for (const [digest, points] of pointSets) {
    const query = db.selectFrom('point_sets').select(['seq', 'points']).where('room_id', '=', roomId);
    const row = await query.where('hash', '=', digest).executeTakeFirst();
    if (!row) throw new DecodeError('The points of a dataset are missing');
    if (hashText(row.points) !== digest) throw new DecodeError('The points do not match their hash');
    points.push(...POINTS_CODEC.decode(JSON.parse(row.points)));
    if (row.seq > afterSeq) size += row.points.length;
  }
  return size;
}

function encodePoints(points: Points): string {
  return JSON.stringify(POINTS_CODEC.encode(points));
}

function hashText(text: string): string {
  return hash('sha256', text, 'base64url');
}
