// SQLite keeps writing to its open files after they are deleted or replaced, and reports each such commit as durable.
import { type BigIntStats, closeSync, existsSync, fstatSync, openSync, realpathSync, statSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { isDeepStrictEqual } from 'node:util';
import { getSqliteErrorCode } from './sqlite-adapter.ts';

/** The files at the database's path are no longer the ones that this process opened. */
export class DatabaseReplacedError extends Error {
  constructor(path: string, changeDescription: string) {
    super(`${path} ${changeDescription} while the server was running. Move the original back, or restart the server.`);
  }
}

export class SqliteFileGuard {
  readonly #connection: DatabaseSync;
  readonly #path: string;
  readonly #walPath: string;
  /**
   * These files are identified by inode, because closing a second descriptor on them would release SQLite's POSIX
   * locks.
   */
  readonly #lockedFiles: [path: string, stats: BigIntStats][];
  /** The WAL has no locks. It is identified by descriptor, because on FAT an empty file has no stable inode number. */
  readonly #walDescriptor: number;
  #revisions: { database: string; wal: string };
  #dataVersion: unknown;
  #isOverwritten = false;

  /** `connection` is open on `path` in WAL mode. */
  constructor(connection: DatabaseSync, path: string) {
    this.#connection = connection;
    this.#path = path;
    // SQLite creates the -wal and -shm files next to the target of a symbolic link.
    const realPath = realpathSync(path);
    this.#walPath = `${realPath}-wal`;
    // The first read creates both files.
    this.#dataVersion = this.#readDataVersion();
    this.#lockedFiles = [path, `${realPath}-shm`].map((file) => [file, statSync(file, { bigint: true })]);
    this.#walDescriptor = openSync(this.#walPath, 'r');
    this.#revisions = this.#readRevisions();
  }

  /** Throws unless each path still refers to the open file. It passes again once the original files are moved back. */
  assertFilesNotReplaced(): void {
    if (this.#isOverwritten) throw new DatabaseReplacedError(this.#path, 'was overwritten');
    const walStats = fstatSync(this.#walDescriptor, { bigint: true });
    for (const [path, expected] of [...this.#lockedFiles, [this.#walPath, walStats] as const]) {
      const actual = readFileStats(path);
      if (actual?.ino !== expected.ino || actual.dev !== expected.dev)
        throw new DatabaseReplacedError(path, actual ? 'was replaced' : 'was removed');
    }
  }

  /**
   * Throws if a file was overwritten in place, as `cp` does. The caller holds the write lock. A modification that no
   * other connection's commit explains may also be a checkpoint, so only a check of the content decides.
   */
  assertNotOverwritten(): void {
    if (isDeepStrictEqual(this.#readRevisions(), this.#revisions)) return;
    this.assertFilesNotReplaced();
    const previousVersion = this.#dataVersion;
    this.#dataVersion = this.#readDataVersion();
    this.#isOverwritten = this.#dataVersion === previousVersion && !this.#isConsistentWithDisk();
    this.assertFilesNotReplaced();
  }

  /** Call after each write by this connection. */
  recordOwnWrite(): void {
    this.#revisions = this.#readRevisions();
  }

  /** Checkpoints the commits of a deleted WAL, which only this process can still read, into the database file. */
  recoverDeletedWal(): void {
    if (existsSync(this.#walPath) || this.#connection.isTransaction) return;
    // The WAL's pages would corrupt a backup that has been copied over the database.
    if (readRevision(this.#path) === this.#revisions.database) this.#connection.exec('PRAGMA wal_checkpoint(PASSIVE)');
  }

  [Symbol.dispose](): void {
    closeSync(this.#walDescriptor);
  }

  #readDataVersion(): unknown {
    return this.#connection.prepare('PRAGMA data_version').get()?.data_version;
  }

  #readRevisions(): { database: string; wal: string } {
    return { database: readRevision(this.#path), wal: readRevision(this.#walPath) };
  }

  /** Whether a new connection, without this one's page cache, finds an intact database with the same latest commit. */
  #isConsistentWithDisk(): boolean {
    const readLatestCommit = (connection: DatabaseSync): string =>
      JSON.stringify(connection.prepare('select room_id, seq from commits order by rowid desc limit 1').all());
    try {
      using newConnection = new DatabaseSync(this.#path, { readOnly: true });
      return (
        newConnection.prepare('PRAGMA quick_check(1)').get()?.quick_check === 'ok' &&
        readLatestCommit(newConnection) === readLatestCommit(this.#connection)
      );
    } catch (error) {
      // These errors do not indicate corruption: no descriptor is free, or another program holds a lock.
      return /^SQLITE_(CANTOPEN|BUSY)$/.test(getSqliteErrorCode(error) ?? '');
    }
  }
}

/** Returns a value that changes when the file at `path` is modified. */
function readRevision(path: string): string {
  const stats = readFileStats(path);
  return [stats?.mtimeNs, stats?.size].join();
}

function readFileStats(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}
