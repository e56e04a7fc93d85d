import type { Generated } from 'kysely';

/** The tables after the last of `MIGRATIONS`. */
export interface Tables {
  rooms: {
    /** Never reused. */
    id: Generated<number>;
    code: string;
    /** The hash of the token that created the room. */
    creator: string;
  };
  /** One row for each batch of events, so that a thousand votes are one insert. */
  commits: {
    room_id: number;
    /**
     * The sequence number of the batch's first event. Every writer continues from the last event, so concurrent writers
     * conflict on this key.
     */
    seq: number;
    format: number;
    /** A JSON array. */
    events: string;
    /** The timestamp of the batch's last event, in milliseconds since 1970. */
    saved_at: number;
  };
  /** The points of each large dataset that a room's events refer to. */
  point_sets: {
    room_id: number;
    /** The SHA-256 of `points`, in base64url. */
    hash: string;
    /** The `seq` of the commit that the points were first stored for. */
    seq: number;
    points: string;
  };
  /** Server-wide settings, such as the instructor password. */
  settings: { name: string; value: string };
}

/** The tables that contain students' data. A wipe on PostgreSQL rewrites their files. */
export const PERSONAL_DATA_TABLES: (keyof Tables)[] = ['commits', 'point_sets'];
