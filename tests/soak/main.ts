// Entry point of `npm run soak`. docs/server/reliability.md describes what it verifies.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { startPostgres } from '#tests/support/postgres.ts';
import { createIntegerParser } from '#server/cli/setup-flags.ts';
import { simulateLecture } from '#tests/simulation/lecture.ts';
import { killDuringVotes } from './kill-during-votes.ts';

const {
  seed,
  seeds: seedCount,
  kills: killCount,
} = new Command('npm run soak --')
  .option('--seeds <number>', 'how many lectures to simulate', createIntegerParser(0, 1e6), 10_000)
  .option('--kills <number>', 'how many times to kill the server, on each database', createIntegerParser(0, 1000), 100)
  .option('--seed <number>', 'simulate only the lecture with this seed', createIntegerParser(1, 2 ** 31))
  .parse()
  .opts<{ seed?: number; seeds: number; kills: number }>();

async function simulateAllSeeds() {
  const totals: Record<string, number> = {};
  let failureCount = 0;
  for (let currentSeed = 1; currentSeed <= seedCount; currentSeed++) {
    try {
      const { events, votes, faults } = await simulateLecture(currentSeed);
      for (const [name, count] of Object.entries({ events, votes, ...faults }))
        totals[name] = (totals[name] ?? 0) + count;
    } catch (error) {
      failureCount++;
      console.error(
        `Seed ${currentSeed}: ${(error as Error).message.split('\n')[0]}. Replay it with --seed ${currentSeed}.`,
      );
    }
    if (currentSeed % 1000 === 0) console.log(`${currentSeed} lectures, ${failureCount} failed`);
  }
  console.table(totals);
  if (failureCount > 0) process.exitCode = 1;
}

async function runKillTest(databaseName: string, flags: string[]) {
  const dataDirectory = mkdtempSync(join(tmpdir(), 'perceptron-live-soak-'));
  const { acknowledgedCount, unacknowledgedCount } = await killDuringVotes(dataDirectory, flags, killCount);
  console.log(
    `${databaseName}: ${killCount} kills, ${acknowledgedCount} votes acknowledged and none lost, ${unacknowledgedCount} in flight at a kill`,
  );
  rmSync(dataDirectory, { recursive: true });
}

if (seed) {
  console.log(await simulateLecture(seed));
} else {
  if (seedCount > 0) await simulateAllSeeds();
  if (killCount > 0) {
    await runKillTest('SQLite', []);
    const postgres = await startPostgres();
    await runKillTest('PostgreSQL', ['--database-url', postgres.url]).finally(postgres.remove);
  }
}
