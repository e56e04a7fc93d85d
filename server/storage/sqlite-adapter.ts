// Presents `node:sqlite` through the interface that Kysely's SQLite dialect expects.
import type { DatabaseSync, SQLInputValue } from 'node:sqlite';
import { SqliteDialect } from 'kysely';

/** The primary result codes that callers distinguish. `node:sqlite` reports them by number. */
const RESULT_CODES: Record<number, string> = {
  5: 'SQLITE_BUSY',
  8: 'SQLITE_READONLY',
  10: 'SQLITE_IOERR',
  11: 'SQLITE_CORRUPT',
  13: 'SQLITE_FULL',
  14: 'SQLITE_CANTOPEN',
};

export function createSqliteDialect(database: DatabaseSync): SqliteDialect {
  return new SqliteDialect({
    database: {
      close: () => database.close(),
      prepare(sql) {
        const statement = database.prepare(sql);
        return {
          reader: statement.columns().length > 0,
          all: (parameters) => statement.all(...parameters.map(validateParameter)),
          run: (parameters) => statement.run(...parameters.map(validateParameter)),
          iterate: (parameters) => statement.iterate(...parameters.map(validateParameter)),
        };
      },
    },
  });
}

/** `node:sqlite` reads a leading object, such as a `Date`, as named parameters, and would bind NULL in its position. */
function validateParameter(value: unknown, index: number): SQLInputValue {
  if (value === null || typeof value === 'string' || typeof value === 'number') return value;
  throw new TypeError(`SQL parameter ${index} has type ${typeof value}: expected a string, a number or null.`);
}

/** Returns the name of the primary result code of `error`, if SQLite raised it with one of `RESULT_CODES`. */
export function getSqliteErrorCode(error: unknown): string | undefined {
  return error instanceof Error && 'errcode' in error ? RESULT_CODES[Number(error.errcode) & 0xff] : undefined;
}
