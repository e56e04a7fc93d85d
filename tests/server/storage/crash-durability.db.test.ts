import { expect, test } from 'vitest';
import { killDuringVotes } from '#tests/soak/kill-during-votes.ts';
import { createTestStorage } from '#tests/support/servers.ts';

test('F8: SIGKILL during bursts of votes loses no acknowledged vote', async () => {
  const { data: dataDirectory, flags } = await createTestStorage();
  const { acknowledgedCount, unacknowledgedCount } = await killDuringVotes(dataDirectory, flags, 4);
  expect(Math.min(acknowledgedCount, unacknowledgedCount)).toBeGreaterThan(0);
});
