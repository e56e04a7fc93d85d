// Results go to standard output, and everything else to standard error.
import { pipeline } from 'node:stream/promises';
import { isRejection, type Rejection } from '#lib/rejection.ts';

const CHUNK_LENGTH = 32_768;
const PROGRESS_INTERVAL_MS = 250;

/**
 * Writes `message` to standard error. Control characters are replaced, so that text from a file cannot inject escape
 * sequences.
 */
export function printNotice(message: string): void {
  console.error(message.replace(/(?!\n)\p{Cc}/gu, '\ufffd'));
}

export function exitWithError(message: string): never {
  printNotice(message);
  process.exit(1);
}

export function unwrapOrExit<T>(value: T | Rejection): T {
  return isRejection(value) ? exitWithError(value.message) : value;
}

export function getErrorMessage(error: unknown): string {
  // A host name with several addresses yields one error per address, in an AggregateError with no message.
  if (error instanceof AggregateError) return getErrorMessage(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

/** Writes `fragments` to standard output with backpressure. Exits with status 0 if the reader closes the pipe. */
export async function printOutput(fragments: Iterable<string>): Promise<void> {
  function* generateChunks(): Generator<string> {
    let chunk = '';
    for (const fragment of fragments) {
      chunk += fragment;
      if (chunk.length < CHUNK_LENGTH) continue;
      yield chunk;
      chunk = '';
    }
    yield chunk;
  }

  try {
    await pipeline(generateChunks, process.stdout, { end: false });
  } catch (error) {
    if (error instanceof Error && 'code' in error && error.code === 'EPIPE') process.exit(0);
    exitWithError(`Cannot write the output (${getErrorMessage(error)}).`);
  }
}

/**
 * Returns a function that rewrites a progress line on the terminal, or clears it when given `null`. Nothing is
 * displayed during the first two intervals.
 */
export function createProgressReporter(): (formatProgress: (() => string) | null) => void {
  let [nextUpdateTime, isVisible] = [performance.now() + 2 * PROGRESS_INTERVAL_MS, false];
  return (formatProgress) => {
    if (!process.stderr.isTTY || (formatProgress ? performance.now() < nextUpdateTime : !isVisible)) return;
    process.stderr.write(`\r${formatProgress?.() ?? ''}\x1b[K`);
    [nextUpdateTime, isVisible] = [performance.now() + PROGRESS_INTERVAL_MS, true];
  };
}
