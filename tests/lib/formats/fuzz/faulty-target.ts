// Deliberately faulty parsers, which verify that the harness detects each failure mode.
import type { FuzzTarget, FuzzOutcome } from './fuzz-target.ts';

const retainedAllocations: unknown[] = [];

const FAULTS: Record<string, () => unknown> = {
  throws: () => JSON.parse('{'),
  'exceeds-cpu-limit': () => /^(a+)+$/.test(`${'a'.repeat(99)}b`),
  'never-settles': () => new Promise(() => undefined),
  'exhausts-heap': () => {
    for (;;) retainedAllocations.push(new Array<number>(100_000).fill(0.5));
  },
  // Allocation stops at 1 GB, so that a broken harness fails its test without exhausting the machine's memory.
  'exhausts-memory': () => {
    while (retainedAllocations.length < 100) retainedAllocations.push(new Uint8Array(10_000_000).fill(1));
    for (;;);
  },
};

export const faultyTarget: FuzzTarget = {
  async checkInput(input): Promise<FuzzOutcome> {
    await FAULTS[input.toString()]?.();
    return 'accepted';
  },
  smallGenerators: Object.fromEntries(Object.keys(FAULTS).map((faultName) => [faultName, () => faultName])),
  largeGenerators: {},
};
