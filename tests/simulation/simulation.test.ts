import { expect, test } from 'vitest';
import { DEFECTS } from './defects.ts';
import { simulateLecture } from './lecture.ts';

const SEEDS_PER_TEST = 50;

test.each([1, 51, 101, 151, 201, 251])(
  '50 lectures from seed %i satisfy every invariant under every fault type',
  async (firstSeed) => {
    const faultNames = new Set<string>();
    let voteCount = 0;
    for (let seed = firstSeed; seed < firstSeed + SEEDS_PER_TEST; seed++) {
      const result = await simulateLecture(seed).catch((cause: unknown) => {
        throw new Error(`Simulation failed for seed ${seed}. Replay it with: npm run soak -- --seed ${seed}`, {
          cause,
        });
      });
      for (const faultName of Object.keys(result.faults)) faultNames.add(faultName);
      voteCount += result.votes;
    }
    expect(faultNames.size).toBe(18);
    expect(voteCount).toBeGreaterThan(1000);
  },
);

test('the simulation is deterministic for a given seed, and wrappers without a defect do not change it', async () => {
  const firstResult = await simulateLecture(7);
  expect((await simulateLecture(8)).digest).not.toBe(firstResult.digest);
  expect(await simulateLecture(7)).toEqual(firstResult);
  expect(
    await simulateLecture(7, {
      wrapEventStore: (eventStore) => ({ ...eventStore }),
      wrapDecideCommand: (decideCommand) => (room, command, context) =>
        decideCommand({ ...room }, { ...command }, context),
      wrapTransportFactory: (createTransport) => (handshake, listener) => ({ ...createTransport(handshake, listener) }),
    }),
  ).toEqual(firstResult);
});

test.each(DEFECTS)('detects a defect that violates the rule: $rule', async ({ wrappers, expectedError }) => {
  const getFailureMessage = (seed: number) =>
    simulateLecture(seed, wrappers).then(
      () => '',
      (error: Error) => error.message,
    );
  let seed = 1;
  let firstMessage = await getFailureMessage(seed);
  while (seed < 100 && !expectedError.test(firstMessage)) firstMessage = await getFailureMessage(++seed);

  expect(firstMessage).toMatch(expectedError);
  expect(await getFailureMessage(seed)).toBe(firstMessage);
});
