import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createCaseRng } from './rng.ts';
import { type FuzzHarness, type FuzzJob, createHarness } from './harness.ts';
import { xlsxTarget } from './xlsx-target.ts';

const seed = Number(process.env.FUZZ_SEED ?? 1958);
const iterationCount = Number(process.env.FUZZ_RUNS ?? 100);
const replayCaseName = process.env.FUZZ_CASE;

/** The most expensive case uses a small fraction of these limits. */
const limits: FuzzJob['limits'] = { cpuSeconds: 20, heapMegabytes: 512, totalMegabytes: 1024 };

let harness: FuzzHarness;
beforeAll(async () => void (harness = await createHarness()), 60_000);
afterAll(() => harness.close());

describe('each parser returns a rejection or a usable value for any input', () => {
  for (const target of ['text', 'xlsx', 'plan', 'link', 'gradebook'] as const) {
    const shouldSkip = replayCaseName !== undefined && !replayCaseName.startsWith(`${target}/`);
    test(target, { skip: shouldSkip, timeout: 1500 * Math.max(iterationCount, 200) }, async ({ signal, annotate }) => {
      const { accepted: acceptedCount, rejected: rejectedCount } = await harness.runJob(
        { target, seed, iterationCount, replayCaseName, limits },
        signal,
      );
      await annotate(`${acceptedCount} accepted, ${rejectedCount} rejected`);
      if (!replayCaseName)
        expect(Math.min(acceptedCount, rejectedCount) / (acceptedCount + rejectedCount)).toBeGreaterThan(0.1);
    });
  }
});

describe.skipIf(replayCaseName)('fuzz harness', () => {
  test.for([
    ['throws', 'SyntaxError', {}],
    ['exceeds-cpu-limit', 'exceeded cpuSeconds', { cpuSeconds: 0.5 }],
    ['never-settles', 'never settled', {}],
    ['exhausts-heap', 'out of memory', { heapMegabytes: 64 }],
    ['exhausts-memory', 'exceeded totalMegabytes: 300', { totalMegabytes: 300 }],
  ] as const)(
    'reports the seed, the case and the cause for the fault %s',
    async ([fault, expectedMessage, limitOverrides], { signal }) => {
      const job: FuzzJob = {
        target: 'faulty',
        seed: 7,
        iterationCount: 1,
        replayCaseName: `faulty/${fault}/0`,
        limits: { ...limits, ...limitOverrides },
      };
      await expect(harness.runJob(job, signal)).rejects.toThrow(
        new RegExp(`FUZZ_SEED=7 FUZZ_CASE=faulty/${fault}/0 .*${expectedMessage}`, 's'),
      );
    },
  );

  test('generates the same input for the same seed and case name, and a different input if either differs', () => {
    const generateInput = (caseSeed: number, caseName: string) =>
      xlsxTarget.smallGenerators['mutated-zip']?.(createCaseRng(caseSeed, caseName));
    expect(generateInput(1, 'a')).toEqual(generateInput(1, 'a'));
    expect(generateInput(1, 'a')).not.toEqual(generateInput(2, 'a'));
    expect(generateInput(1, 'a')).not.toEqual(generateInput(1, 'b'));
  });
});
