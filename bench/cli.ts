// Measures the built CLI from process start to exit.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  type Measurement,
  computeMedian,
  readPeakMemoryMb,
  runSequentially,
  measureDurationMs,
} from './measurement.ts';
import { generateRandomPoints } from './random-points.ts';

const CLI_PATH = 'dist/cli.js';
const MEMORY_POLL_INTERVAL_MS = 20;

async function measureProcess(args: string, input = ''): Promise<{ durationMs: number; peakMemoryMb: number }> {
  let peakMemoryMb = 0;
  const durationMs = await measureDurationMs(async () => {
    const child = spawn(process.execPath, args.split(' '), { stdio: ['pipe', 'ignore', 'ignore'] });
    child.stdin.end(input);
    const memoryPollTimer = setInterval(
      () => (peakMemoryMb = Math.max(peakMemoryMb, readPeakMemoryMb(child.pid ?? 0) || 0)),
      MEMORY_POLL_INTERVAL_MS,
    );
    const [exitCode] = (await once(child, 'exit')) as [number];
    clearInterval(memoryPollTimer);
    if (exitCode !== 0) throw new Error(`Command "node ${args}" exited with code ${exitCode}.`);
  });
  return { durationMs, peakMemoryMb };
}

export async function measureCli(): Promise<Measurement[]> {
  const buildCsv = (pointCount: number, rowSuffix = ''): string =>
    generateRandomPoints(pointCount, 14)
      .map((point) => `${point.join()}${rowSuffix}\n`)
      .join('');
  const [largeCsv, wideCsv] = [buildCsv(5000), buildCsv(5000, ',0.123456789'.repeat(165))];
  const cases: [name: string, runs: number, args: string, input?: string][] = [
    ['Node.js with an empty script', 15, '--eval 0'],
    ['Four points', 15, `${CLI_PATH} trace -`, '1,0,1\n1,1,1\n0,1,-1\n-1,0,-1\n'],
    ['10 million steps of XOR, summary', 3, `${CLI_PATH} trace --dataset XOR --summary --max-epochs 2500000`],
    ['100 million steps of XOR, summary', 1, `${CLI_PATH} trace --dataset XOR --summary --max-epochs 25000000`],
    ['10 million steps of 5,000 points, summary', 3, `${CLI_PATH} trace - --summary --max-epochs 2000`, largeCsv],
    ['100 million steps of 5,000 points, summary', 1, `${CLI_PATH} trace - --summary --max-epochs 20000`, largeCsv],
    ['1 million rows as CSV', 3, `${CLI_PATH} trace - --format csv --max-epochs 200`, largeCsv],
    [
      `A file of ${(wideCsv.length / 1e6).toFixed(0)} MB, summary`,
      3,
      `${CLI_PATH} trace - --summary --columns 1,2 --label 3`,
      wideCsv,
    ],
    ['500 worksheets with answer keys', 3, `${CLI_PATH} worksheet --variants 500`],
  ];

  const measurements: Measurement[] = [];
  for (const [name, runCount, args, input] of cases) {
    const results = await runSequentially(runCount, () => measureProcess(args, input));
    measurements.push({ name, value: computeMedian(results.map(({ durationMs }) => durationMs)), unit: 'ms' });
    if (name.includes('million'))
      measurements.push({
        name: `${name}, peak memory`,
        value: computeMedian(results.map(({ peakMemoryMb }) => peakMemoryMb)),
        unit: 'MB',
      });
  }
  return measurements;
}
