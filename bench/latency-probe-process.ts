// The latency probe's child process, in which students of other rooms vote continuously. A separate process keeps the
// benchmark's own client load out of their latency.
import { setTimeout as sleep } from 'node:timers/promises';
import { ASK_COMMAND } from '#lib/client/host-commands.ts';
import { MAX_VOTES_PER_QUESTION } from '#lib/room/core/limits.ts';
import { runSequentially, measureDurationMs } from './measurement.ts';
import { connectStudents, openRoom, sendCommand } from './socket-client.ts';

/** `sentAtMs` is the Unix time at which a vote was sent, and `latencyMs` is the time until it was acknowledged. */
export type LatencySample = [sentAtMs: number, latencyMs: number];

const VOTE_INTERVAL_MS = 25;
/** Votes rotate through the rooms, so that no room's vote rate is high enough to delay a commit for batching. */
const ROOM_COUNT = 9;

const url = process.argv[2] ?? '';
const rooms = await runSequentially(ROOM_COUNT, async () => {
  const { room, stageClient } = await openRoom(url);
  const [student] = await connectStudents(url, room, 1);
  return { student, stageClient };
});
process.once('disconnect', () => process.exit());

for (let voteCount = 0; ; voteCount++) {
  for (const { stageClient, student } of rooms) {
    if (voteCount % MAX_VOTES_PER_QUESTION === 0) {
      if (stageClient.slices.question)
        await sendCommand(stageClient, { type: 'cancel', question: stageClient.slices.question.id });
      await sendCommand(stageClient, ASK_COMMAND);
    }
    const vote = {
      type: 'vote',
      roundId: stageClient.slices.question?.roundId ?? 0,
      choice: 'keep',
      count: voteCount,
    } as const;
    if (student)
      process.send?.([Date.now(), await measureDurationMs(() => sendCommand(student, vote))] satisfies LatencySample);
    await sleep(VOTE_INTERVAL_MS);
  }
}
