import { pino } from 'pino';
import type { Monitor } from './monitor.ts';

export type LogLevel = 'info' | 'error' | 'silent';

/** Creates a logger that writes one JSON line per entry to standard error. It counts no rejections. */
export function createLogger(level: LogLevel): Monitor {
  // A full disk or a closed pipe may lose log lines, but must not crash the server.
  process.stderr.on('error', () => undefined);
  const logger = pino(
    { level, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (label) => ({ level: label }) } },
    process.stderr,
  );

  return {
    countRejection: () => undefined,
    logInfo: (message, fields) => logger.info({ ...fields }, message),
    // Only the stack is logged, because the error's other fields may contain row data.
    logError: (message, error, fields) =>
      logger.error({ ...fields, error: error instanceof Error ? error.stack : String(error) }, message),
  };
}
