import type { Rejection } from '#lib/rejection.ts';

/** Must never contain a token, a password, a name, a student ID or a client address. */
type LogFields = Record<string, string | number | boolean>;

/** The server's logging and metrics interface. */
export interface Monitor {
  logInfo(message: string, fields?: LogFields): void;
  logError(message: string, error: unknown, fields?: LogFields): void;
  /** Rejections are counted, not logged, so that a client cannot fill the disk with them. */
  countRejection: (rejection: Rejection) => void;
}

export interface ServerStatus {
  /** The number of rooms in memory. */
  roomCount: number;
  connectionCount: number;
  isHealthy: boolean;
}
