// Runs the targets in interleaved rounds, and decides which failures fail the benchmark.
import { computeMedian } from '../measurement.ts';
import { type TargetName, isProduct, type RunMetrics } from './targets.ts';

const ROUND_COUNT = 3;

/**
 * Returns the medians of each target's finished runs. A peer that fails under load is measured on the runs that it
 * finishes. Rejects if any run of the product fails, or if a peer finishes no run.
 */
export async function runRounds(
  targetNames: readonly TargetName[],
  runTarget: (targetName: TargetName) => Promise<RunMetrics>,
  log: (message: string) => void = console.error,
): Promise<Map<TargetName, RunMetrics>> {
  const finishedRuns = new Map(targetNames.map((targetName): [TargetName, RunMetrics[]] => [targetName, []]));
  for (let round = 1; round <= ROUND_COUNT; round++) {
    for (const [targetName, runs] of finishedRuns) {
      log(`Run ${round} of ${ROUND_COUNT}: ${targetName}`);
      try {
        runs.push(await runTarget(targetName));
      } catch (error) {
        if (isProduct(targetName)) throw error;
        log(error instanceof Error ? error.message : String(error));
      }
    }
  }

  const failedPeers = targetNames.filter((targetName) => finishedRuns.get(targetName)?.length === 0);
  if (failedPeers.length > 0)
    throw new Error(`The benchmark failed: ${failedPeers.join(', ')} finished 0 of ${ROUND_COUNT} runs.`);
  return new Map([...finishedRuns].map(([targetName, runs]) => [targetName, computeMedians(runs)]));
}

function computeMedians(runs: RunMetrics[]): RunMetrics {
  const keys = Object.keys(runs[0] ?? {}) as (keyof RunMetrics)[];
  return Object.fromEntries(
    keys.map((key) => [key, Number(computeMedian(runs.map((run) => run[key])).toFixed(2))]),
  ) as Record<keyof RunMetrics, number>;
}
