import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export function runInTempDirectory<Result>(task: (directory: string) => Promise<Result>): Promise<Result> {
  const directory = mkdtempSync(join(tmpdir(), 'perceptron-live-bench-'));
  return task(directory).finally(() => rmSync(directory, { recursive: true }));
}

export function computeMedian(values: readonly number[]): number {
  if (values.some(Number.isNaN)) return NaN;
  const sortedValues = values.toSorted((left, right) => left - right);
  const middleIndex = (sortedValues.length - 1) / 2;
  return ((sortedValues[Math.floor(middleIndex)] ?? NaN) + (sortedValues[Math.ceil(middleIndex)] ?? NaN)) / 2;
}

/** Uses the nearest-rank method. */
export function computePercentile(values: readonly number[], percent: number): number {
  return values.toSorted((left, right) => left - right)[Math.ceil((percent * values.length) / 100) - 1] ?? NaN;
}

export async function measureDurationMs(task: () => unknown): Promise<number> {
  const startMs = performance.now();
  await task();
  return performance.now() - startMs;
}

/** Runs `task` `count` times, awaiting each call before the next. */
export async function runSequentially<T>(count: number, task: (index: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (let index = 0; index < count; index++) results.push(await task(index));
  return results;
}

/** Returns the CPU time of process `pid`, summed over its threads. Returns NaN on platforms other than Linux. */
export function readCpuTimeMs(pid: number): number {
  if (process.platform !== 'linux') return NaN;
  const threadIds = readdirSync(`/proc/${pid}/task`);
  return threadIds.reduce(
    (sum, threadId) => sum + parseInt(readFileSync(`/proc/${pid}/task/${threadId}/schedstat`, 'utf8')) / 1e6,
    0,
  );
}

/**
 * Returns the current (`VmRSS`) or peak (`VmHWM`) resident memory of process `pid`. Returns NaN on platforms other than
 * Linux.
 */
export function readMemoryMiB(pid: number, field: 'VmRSS' | 'VmHWM'): number {
  if (process.platform !== 'linux') return NaN;
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}

export function readPeakMemoryMb(pid: number): number {
  return (readMemoryMiB(pid, 'VmHWM') * 2 ** 20) / 1e6;
}

export interface Measurement {
  name: string;
  value: number;
  unit: string;
}

export function summarizeDurations(name: string, durationsMs: readonly number[]): Measurement[] {
  return [
    { name: `${name}, median`, value: computeMedian(durationsMs), unit: 'ms' },
    { name: `${name}, slowest`, value: Math.max(...durationsMs), unit: 'ms' },
  ];
}
