import { sql } from 'kysely';
import { DecodeError } from '#lib/codec.ts';
import { EVENT_FORMAT } from '#lib/formats/event-codec.ts';
import type { PointText } from '#lib/perceptron/setup.ts';
import type { RoomEvent } from '#lib/room/core/events.ts';
import { decodeEvents, encodeEvents, loadPointSets, savePointSets } from './commit-codec.ts';
import type { Database } from './database.ts';

import type { Tables } from './schema.ts';
import { saveSetting } from './settings.ts';

/** An event log is read in pages, so that its whole text is never in memory at once. */
const COMMITS_PER_QUERY = 200;

interface EventRange {
  events: RoomEvent[];
  /** The length of the events' stored text, in characters. */
  size: number;
}

/** Stores the event log of every room. A write that resolves is durable; the outcome of one that rejects is unknown. */
export interface EventStore {
  /**
   * Returns the code of the room of `creatorToken`, creating it with `code` if there is none. Returns null if `code` is
   * already in use.
   */
  createRoom(code: string, creatorToken: string, openedEvent: RoomEvent): Promise<string | null>;
  countRooms(): Promise<number>;
  findRoomId(code: string): Promise<number | null>;
  /** Returns the events after the first `seq`. Throws `UnreadableLogError` if they are corrupt. */
  read(roomId: number, seq: number): Promise<EventRange>;
  /**
   * Stores `events` after the first `seq`, and returns their stored length. Returns null, storing nothing, if another
   * writer appended first, the room was deleted, or its log ends before `seq`.
   */
  append(roomId: number, seq: number, events: RoomEvent[]): Promise<number | null>;
  /**
   * Returns the sequence number of the first event in each room's latest commit, by room ID. Deleted rooms are omitted.
   */
  getLatestCommitSeqs(roomIds: number[]): Promise<Map<number, number>>;
  /** Registers `listener` for other processes' writes to a room. Delivery is not guaranteed. */
  onRoomChange(listener: (roomId: number) => void): void;
  /** Performs a small write, and rejects if it fails. */
  checkWritable(): Promise<void>;
}

/** An event log is corrupt or in a newer format. The message contains no stored data, so it is safe to log. */
export class UnreadableLogError extends Error {}

export function createEventStore(database: Database): EventStore {
  const { db, notifications } = database;
  /** The first and last sequence numbers of the latest commit that was read or written, by room ID. */
  const latestCommits = new Map<number, { firstSeq: number; lastSeq: number }>();
  return {
    createRoom: (code, creatorToken, openedEvent) =>
      db.transaction().execute(async (transaction) => {
        const createdRoom = await transaction
          .insertInto('rooms')
          .values({ code, creator: creatorToken })
          .onConflict((conflict) => conflict.doNothing())
          .returning('id')
          .executeTakeFirst();
        if (createdRoom) await insertCommit(transaction, createdRoom.id, 0, [openedEvent]);

        const query = transaction.selectFrom('rooms').select('code').where('creator', '=', creatorToken);
        return (await query.executeTakeFirst())?.code ?? null;
      }),

    async countRooms() {
      const query = db.selectFrom('rooms').select(({ fn }) => fn.countAll().as('count'));
      return Number((await query.executeTakeFirstOrThrow()).count);
    },

    async findRoomId(code) {
      const room = await db.selectFrom('rooms').select('id').where('code', '=', code).executeTakeFirst();
      return room?.id ?? null;
    },

    async read(roomId, seq) {
      const range: EventRange = { events: [], size: 0 };
      const pointSets = new Map<string, PointText[]>();
      const query = db
        .selectFrom('commits')
        .select(['seq', 'format', 'events'])
        .where('room_id', '=', roomId)
        .orderBy('seq')
        .limit(COMMITS_PER_QUERY);
      for (let afterSeq = seq, isLastPage = false; !isLastPage;) {
        const commits = await query.where('seq', '>', afterSeq).execute();
        for (const commit of commits) {
          for (const event of decodeCommit(commit, seq + range.events.length + 1, pointSets)) range.events.push(event);
          range.size += commit.events.length;
          afterSeq = commit.seq;
          latestCommits.set(roomId, { firstSeq: commit.seq, lastSeq: seq + range.events.length });
        }
        isLastPage = commits.length < COMMITS_PER_QUERY;
      }
      range.size += await loadPointSets(db, roomId, seq, pointSets).catch((error: unknown) => {
        throw error instanceof DecodeError ? new UnreadableLogError(`${error.message}.`) : error;
      });
      return range;
    },

    async append(roomId, seq, events) {
      // After a restore or a failover the log may be shorter, and a commit beyond its end would leave a gap that makes
      // it unreadable.
      const latestCommit = latestCommits.get(roomId);
      const previousSeq = latestCommit?.lastSeq === seq ? latestCommit.firstSeq : 0;
      const size = await database.write((executor) => insertCommit(executor, roomId, seq, events, previousSeq));
      if (size === null) return null;
      latestCommits.set(roomId, { firstSeq: seq + 1, lastSeq: seq + events.length });
      notifications?.send(roomId);
      return size;
    },

    async getLatestCommitSeqs(roomIds) {
      const rows = await db
        .selectFrom('rooms')
        .select(['id', sql<number | null>`(select max(seq) from commits where room_id = rooms.id)`.as('latestSeq')])
        .where('id', 'in', roomIds)
        .execute();
      return new Map(rows.map(({ id, latestSeq }) => [id, latestSeq ?? 0]));
    },

    onRoomChange: (listener) => notifications?.listen(listener),

    checkWritable: () => database.write((executor) => saveSetting(executor, 'checked', String(Date.now()))),
  };
}

/** Implements `EventStore.append`. `previousSeq` is the `seq` of a commit that must exist, or 0 for none. */
async function insertCommit(
  db: Database['db'],
  roomId: number,
  seq: number,
  events: RoomEvent[],
  previousSeq = 0,
): Promise<number | null> {
  const { text, pointSets } = encodeEvents(events);
  // Point sets are saved first, so that no commit refers to a missing one.
  const pointsSize = await savePointSets(db, roomId, seq + 1, pointSets);
  const { numAffectedRows } = await sql`
    insert into commits (seq, format, events, saved_at, room_id)
    select ${seq + 1}, ${EVENT_FORMAT}, ${text}, ${events.at(-1)?.timestamp ?? 0}, id from rooms
    where id = ${roomId}
      and ${previousSeq} in (0, (select seq from commits where room_id = rooms.id and seq = ${previousSeq}))
    on conflict do nothing`.execute(db);
  return numAffectedRows === 1n ? text.length + pointsSize : null;
}

function decodeCommit(
  { seq, format, events }: Pick<Tables['commits'], 'seq' | 'format' | 'events'>,
  expectedSeq: number,
  pointSets: Map<string, PointText[]>,
): RoomEvent[] {
  if (seq !== expectedSeq)
    throw new UnreadableLogError(`Event log is not contiguous: expected seq ${expectedSeq}, found ${seq}.`);
  if (format > EVENT_FORMAT)
    throw new UnreadableLogError(`Event ${seq} is in format ${format}, which needs a newer version.`);
  try {
    return decodeEvents(events, pointSets);
  } catch (error) {
    // The message of a JSON syntax error quotes the text.
    const detail = error instanceof DecodeError ? ` at ${error.path.join('.')}: ${error.message}` : '';
    throw new UnreadableLogError(`Event ${seq} cannot be read${detail}.`);
  }
}
