import { expect, test } from 'vitest';
import { CommitRateLimiter } from '#server/rooms/commit-rate-limiter.ts';

/** Simulates a room runner's flush timer for votes that arrive at `arrivalTimes`. */
function simulateCommits(arrivalTimes: number[]) {
  const rateLimiter = new CommitRateLimiter();
  const delaysMs: number[] = [];
  let [pendingArrivalTimes, flushTime, commitCount] = [[] as number[], Infinity, 0];
  for (const now of [...arrivalTimes, Infinity]) {
    if (pendingArrivalTimes.length > 0 && flushTime < now) {
      rateLimiter.recordCommit(flushTime);
      delaysMs.push(...pendingArrivalTimes.map((arrivalTime) => flushTime - arrivalTime));
      [pendingArrivalTimes, flushTime, commitCount] = [[], Infinity, commitCount + 1];
    }
    if (now === Infinity) break;
    pendingArrivalTimes.push(now);
    flushTime = Math.min(flushTime, now + rateLimiter.recordCommand(now));
  }
  return { commitCount, maxDelayMs: Math.max(...delaysMs) };
}

const generateArrivalTimes = (intervalMs: number, count: number) =>
  Array.from({ length: count }, (_, index) => 1000 + index * intervalMs);

test('does not delay votes at a low rate or in a burst', () => {
  expect(simulateCommits(generateArrivalTimes(400, 30))).toEqual({ commitCount: 30, maxDelayMs: 0 });
  expect(
    simulateCommits(generateArrivalTimes(1, 10).flatMap((arrivalTime) => Array(100).fill(arrivalTime))).maxDelayMs,
  ).toBe(0);
});

test('batches a steady stream of votes, and delays none by more than 200 ms', () => {
  const { commitCount, maxDelayMs } = simulateCommits(generateArrivalTimes(5, 1000));
  expect(commitCount).toBeLessThan(60);
  expect(maxDelayMs).toBeLessThanOrEqual(200);
});
