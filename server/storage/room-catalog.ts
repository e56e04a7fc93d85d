// Lists, deletes and wipes stored rooms, for the operator's commands and the retention job.
import { sql } from 'kysely';
import type { Database } from './database.ts';
import { readSetting, saveSetting } from './settings.ts';

export interface CatalogEntry {
  id: number;
  code: string;
  lastUsed: number;
}

/** Returns all stored rooms, oldest first. */
export function listRooms({ db }: Database): Promise<CatalogEntry[]> {
  const lastUsed = sql<number>`coalesce((select saved_at from commits where room_id = rooms.id order by seq desc limit 1), 0)`;
  return db
    .selectFrom('rooms')
    .select(['id', 'code', lastUsed.as('lastUsed')])
    .orderBy('id')
    .execute();
}

/** This setting exists from a deletion until the wipe that follows it. */
const PENDING_WIPE_SETTING = 'unwiped';

/**
 * Deletes a room and its event log, unless it has a commit after `unusedSince`. Returns true if it was deleted. Its
 * bytes remain in the files until `wipeDeletedRooms` runs.
 */
export function deleteRoom({ db }: Database, roomId: number, unusedSince = Number.MAX_SAFE_INTEGER): Promise<boolean> {
  return db.transaction().execute(async (transaction) => {
    const { numDeletedRows } = await transaction
      .deleteFrom('rooms')
      .where('id', '=', roomId)
      .where(sql<boolean>`not exists (select 1 from commits where room_id = ${roomId} and saved_at > ${unusedSince})`)
      .executeTakeFirstOrThrow();
    if (numDeletedRows > 0) await saveSetting(transaction, PENDING_WIPE_SETTING, String(roomId));
    return numDeletedRows > 0;
  });
}

export async function isWipePending({ db }: Database): Promise<boolean> {
  return (await readSetting(db, PENDING_WIPE_SETTING)) !== null;
}

/** Rewrites the database files if they may still contain data of a deleted room. */
export async function wipeDeletedRooms(database: Database): Promise<void> {
  const lastDeletedRoomId = await readSetting(database.db, PENDING_WIPE_SETTING);
  if (lastDeletedRoomId === null) return;
  await database.eraseDeletedData();
  await database.write((db) =>
    db.deleteFrom('settings').where('name', '=', PENDING_WIPE_SETTING).where('value', '=', lastDeletedRoomId).execute(),
  );
}
