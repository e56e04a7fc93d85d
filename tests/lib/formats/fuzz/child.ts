// The child process that runs the parsers. It prints each case's name before running it, because the case may crash the
// process.
import { writeFileSync } from 'node:fs';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { createCaseRng } from './rng.ts';
import { faultyTarget } from './faulty-target.ts';
import { gradebookTarget } from './gradebook-target.ts';
import type { FuzzJob, OutcomeCounts } from './harness.ts';
import { linkTarget, planTarget } from './json-targets.ts';
import { textTarget } from './text-target.ts';
import { xlsxTarget } from './xlsx-target.ts';

const TARGETS = {
  text: textTarget,
  xlsx: xlsxTarget,
  plan: planTarget,
  link: linkTarget,
  gradebook: gradebookTarget,
  faulty: faultyTarget,
};
export type TargetName = keyof typeof TARGETS;

const LARGE_CASE_INTERVAL = 200;

const job = JSON.parse(process.env.FUZZ_JOB ?? '') as FuzzJob;

function* generateCases() {
  const { smallGenerators, largeGenerators } = TARGETS[job.target];
  if (job.replayCaseName) {
    const generatorName = job.replayCaseName.split('/')[1] ?? '';
    const generateInput = smallGenerators[generatorName] ?? largeGenerators[generatorName];
    if (!generateInput) throw new RangeError(`Unknown fuzz case: ${job.replayCaseName}.`);
    yield { name: job.replayCaseName, generateInput };
    return;
  }
  for (let iteration = 0; iteration < job.iterationCount; iteration++) {
    const generators =
      iteration % LARGE_CASE_INTERVAL === 0 ? { ...smallGenerators, ...largeGenerators } : smallGenerators;
    for (const [generatorName, generateInput] of Object.entries(generators))
      yield { name: `${job.target}/${generatorName}/${iteration}`, generateInput };
  }
}

async function runCases(): Promise<void> {
  const startedCaseCounter = new Int32Array(new SharedArrayBuffer(4));
  new Worker(new URL(import.meta.url), { workerData: startedCaseCounter }).unref();

  const outcomeCounts: OutcomeCounts = { accepted: 0, rejected: 0 };
  for (const { name: caseName, generateInput } of generateCases()) {
    writeFileSync(1, `${caseName}\n`);
    Atomics.add(startedCaseCounter, 0, 1);
    const rng = createCaseRng(job.seed, caseName);
    outcomeCounts[await TARGETS[job.target].checkInput(Buffer.from(generateInput(rng)), rng)]++;
  }
  writeFileSync(1, `${JSON.stringify(outcomeCounts)}\n`);
}

/**
 * Runs on a worker thread, because a hung parser blocks the main thread. It measures CPU time, which other load on the
 * machine does not increase.
 */
function startWatchdog(startedCaseCounter: Int32Array): void {
  const killProcess = (reason: string) => {
    writeFileSync(2, `${reason}\n`);
    process.kill(process.pid, 'SIGKILL');
  };
  let currentCaseNumber = 0;
  let cpuUsageAtCaseStart = process.cpuUsage();
  setInterval(() => {
    const latestCaseNumber = Atomics.load(startedCaseCounter, 0);
    if (latestCaseNumber !== currentCaseNumber)
      [currentCaseNumber, cpuUsageAtCaseStart] = [latestCaseNumber, process.cpuUsage()];
    const { cpuSeconds, totalMegabytes } = job.limits;
    if (process.cpuUsage(cpuUsageAtCaseStart).user > cpuSeconds * 1e6)
      killProcess(`CPU time exceeded cpuSeconds (${cpuSeconds}).`);
    if (process.memoryUsage.rss() > totalMegabytes * 1e6)
      killProcess(`Resident memory exceeded totalMegabytes: ${totalMegabytes}.`);
  }, 20);
}

if (isMainThread) await runCases();
else startWatchdog(workerData as Int32Array);
