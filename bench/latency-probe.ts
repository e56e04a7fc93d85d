// Measures the latency of votes in other rooms while a benchmark loads its own room.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { LatencySample } from './latency-probe-process.ts';

/** Unix times, so that they are comparable between processes. */
export type TimeRange = [startMs: number, endMs: number];

export async function recordTimeRange(task: () => Promise<unknown>): Promise<TimeRange> {
  const startMs = Date.now();
  await task();
  return [startMs, Date.now()];
}

export async function startLatencyProbe(
  url: string,
): Promise<{ getLatenciesMs: (timeRanges: TimeRange[]) => number[]; stop: () => void }> {
  const samples: LatencySample[] = [];
  const child = fork(new URL('latency-probe-process.ts', import.meta.url), [url]);
  await once(
    child.on('message', (sample: LatencySample) => samples.push(sample)),
    'message',
  );
  return {
    getLatenciesMs: (timeRanges) =>
      samples
        .filter(([sentAtMs, latencyMs]) =>
          timeRanges.some(([startMs, endMs]) => sentAtMs + latencyMs >= startMs && sentAtMs <= endMs),
        )
        .map(([, latencyMs]) => latencyMs),
    stop: () => child.kill(),
  };
}
