import type { ColumnBuilderCallback, Kysely } from 'kysely';

export type Dialect = 'sqlite' | 'postgres';

const requireValue: ColumnBuilderCallback = (column) => column.notNull();
/** The row is deleted with its room. */
const referenceRoom: ColumnBuilderCallback = (column) => column.notNull().references('rooms.id').onDelete('cascade');

/**
 * The changes to the tables, in the order of their names. A database records the names that it has applied, so a
 * released migration must never be edited or renamed: add one with the next number, and update `Tables` in schema.ts.
 * All pending migrations run in one transaction.
 */
export const MIGRATIONS: Record<string, (db: Kysely<unknown>, dialect: Dialect) => Promise<void>> = {
  async '001-rooms-and-commits'({ schema }, dialect) {
    await schema
      .createTable('rooms')
      .addColumn('id', 'integer', (column) =>
        dialect === 'sqlite' ? column.primaryKey().autoIncrement() : column.primaryKey().generatedAlwaysAsIdentity(),
      )
      .addColumn('code', 'text', (column) => column.notNull().unique())
      .addColumn('creator', 'text', (column) => column.notNull().unique())
      .execute();
    await schema
      .createTable('commits')
      .addColumn('room_id', 'integer', referenceRoom)
      .addColumn('seq', 'integer', requireValue)
      .addColumn('format', 'integer', requireValue)
      .addColumn('events', 'text', requireValue)
      .addPrimaryKeyConstraint('commits_key', ['room_id', 'seq'])
      .execute();
  },
  async '002-settings-and-times'({ schema }) {
    await schema
      .createTable('settings')
      .addColumn('name', 'text', (column) => column.primaryKey())
      .addColumn('value', 'text', requireValue)
      .execute();
    await schema
      .alterTable('commits')
      .addColumn('saved_at', 'double precision', (column) => column.notNull().defaultTo(Date.now()))
      .execute();
  },
  async '003-point-sets'({ schema }) {
    await schema
      .createTable('point_sets')
      .addColumn('room_id', 'integer', referenceRoom)
      .addColumn('hash', 'text', requireValue)
      .addColumn('seq', 'integer', requireValue)
      .addColumn('points', 'text', requireValue)
      .addPrimaryKeyConstraint('point_sets_key', ['room_id', 'hash'])
      .execute();
  },
};
