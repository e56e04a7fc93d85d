// Sends SIGKILL to the built server during bursts of votes. The clients never resend, so a retry cannot mask a lost
// vote.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { createRoom, sendCommand, connectClient } from '#bench/socket-client.ts';
import { generateRandomHex } from '#tests/support/device.ts';
import { createRandomBelow } from '#lib/perceptron/random.ts';
import { launchServer } from '#tests/support/cli-process.ts';

const STUDENT_COUNT = 100;
const VOTES_PER_STUDENT = 5;

export async function killDuringVotes(dataDirectory: string, flags: string[], killCount: number) {
  const randomBelow = createRandomBelow(killCount);
  const startServer = () => launchServer(dataDirectory, ['--port', '0', ...flags]);
  let server = await startServer();
  const { room, token } = await createRoom(server.url);
  const students = Array.from({ length: STUDENT_COUNT }, () => ({
    token: generateRandomHex(16),
    acknowledgedVote: null as { count: number; choice: string } | null,
  }));
  const totals = { acknowledgedCount: 0, unacknowledgedCount: 0 };

  for (let killIndex = 0; ; killIndex++) {
    const stage = await connectClient(server.url, { room, token, view: 'stage' });
    const clients = await Promise.all(
      students.map((student) => connectClient(server.url, { room, token: student.token, view: 'student' })),
    );
    clients.forEach(({ slices: { answer } }, index) => {
      const { acknowledgedVote } = students[index]!;
      const isVotePersisted =
        !acknowledgedVote ||
        (answer &&
          (answer.count > acknowledgedVote.count ||
            (answer.count === acknowledgedVote.count && answer.choice === acknowledgedVote.choice)));
      assert.ok(isVotePersisted, `An acknowledged vote is missing after kill ${killIndex}.`);
    });
    if (killIndex === killCount) {
      await server.kill();
      return totals;
    }

    if (killIndex === 0)
      await Promise.all(clients.map((client) => sendCommand(client, { type: 'join', name: 'Student' })));
    else await sendCommand(stage, { type: 'cancel', question: stage.slices.question!.id });
    await sendCommand(stage, { type: 'ask' });
    const { roundId } = stage.slices.question!;

    // SIGKILL immediately follows an acknowledgement, which is when a vote that is not yet on disk would be lost.
    let acksUntilKill = 1 + randomBelow((STUDENT_COUNT * VOTES_PER_STUDENT * 3) / 4);
    await Promise.all(
      clients.map(async (client, index) => {
        students[index]!.acknowledgedVote = null;
        await sleep(randomBelow(40));
        for (let count = 1; count <= VOTES_PER_STUDENT && client.socket.connected; count++) {
          const choice = randomBelow(2) ? 'update' : 'keep';
          const reply = await client.socket
            .timeout(20_000)
            .emitWithAck('command', { type: 'vote', id: generateRandomHex(8), roundId, choice, count })
            .catch(() => null);
          if (!reply) return void totals.unacknowledgedCount++;
          assert.equal(reply.rejected, undefined);
          students[index]!.acknowledgedVote = { count, choice };
          totals.acknowledgedCount++;
          if (--acksUntilKill === 0) process.kill(server.pid, 'SIGKILL');
        }
      }),
    );
    await server.kill();
    server = await startServer();
  }
}
