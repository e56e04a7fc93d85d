import type { Kysely } from 'kysely';
import type { Tables } from './schema.ts';

/** Abstracts the differences between SQLite and PostgreSQL, so that each query is written once. */
export interface Database {
  db: Kysely<Tables>;
  /** Runs the writes in `callback`, in order but not atomically. When it resolves, they are durable. */
  write<Result>(callback: (db: Kysely<Tables>) => Promise<Result>): Promise<Result>;
  /** Sends and receives room change notifications between processes. Delivery is not guaranteed. */
  notifications?: { send(roomId: number): void; listen(listener: (roomId: number) => void): void };
  /** Throws if the database's files have been removed or replaced. Each write makes the same check. */
  checkFiles?(): void;
  /** Erases the remains of deleted rows from the files. It blocks all other writes while it runs. */
  eraseDeletedData(): Promise<void>;
  close(): Promise<void>;
}
