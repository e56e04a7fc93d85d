// Measures many rooms on one server process, all running a question concurrently.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ServerProcess } from '#tests/support/cli-process.ts';
import {
  readCpuTimeMs,
  type Measurement,
  readPeakMemoryMb,
  computePercentile,
  runSequentially,
  summarizeDurations,
  measureDurationMs,
} from './measurement.ts';
import {
  broadcastCommand,
  connectClient,
  connectStudents,
  createRoom,
  disconnectClients,
  runQuestion,
  sendVote,
  type SocketClient,
} from './socket-client.ts';

/** One full heartbeat interval. */
const IDLE_DURATION_MS = 15_000;
const VOTING_DURATION_MS = 10_000;

interface RoomClients {
  stageClient: SocketClient;
  students: SocketClient[];
}

/** Clients connect to `clientUrl`, which may be a proxy. */
export async function measureConcurrentRooms(
  { url, pid }: ServerProcess,
  { roomCount, studentCount }: { roomCount: number; studentCount: number },
  clientUrl = url,
): Promise<Measurement[]> {
  async function measureCpuTimeMs(task: () => Promise<unknown>): Promise<number> {
    const cpuBeforeMs = readCpuTimeMs(pid);
    await task();
    return readCpuTimeMs(pid) - cpuBeforeMs;
  }

  const rooms: RoomClients[] = [];
  const joinCpuMs = await measureCpuTimeMs(() =>
    runSequentially(roomCount, async () => {
      const { room, token } = await createRoom(url);
      rooms.push({
        stageClient: await connectClient(clientUrl, { room, token, view: 'stage' }),
        students: await connectStudents(clientUrl, room, studentCount),
      });
    }),
  );
  const idleCpuMs = await measureCpuTimeMs(() => sleep(IDLE_DURATION_MS));

  const voteLatenciesMs: number[] = [];
  const questionCpuMs = await measureCpuTimeMs(() =>
    Promise.all(rooms.map((roomClients, index) => runSpreadVote(roomClients, index / roomCount, voteLatenciesMs))),
  );
  let stepLatenciesMs: number[] = [];
  const stepCpuMs = await measureCpuTimeMs(async () => {
    stepLatenciesMs = await Promise.all(
      rooms.map(({ stageClient, students }) =>
        measureDurationMs(() => broadcastCommand(stageClient, { type: 'step' }, students)),
      ),
    );
  });

  for (const { stageClient, students } of rooms) disconnectClients(stageClient, ...students);
  const namePrefix = `${roomCount} rooms of ${studentCount}`;
  return [
    { name: `${namePrefix}: CPU for everyone to join`, value: joinCpuMs, unit: 'ms' },
    { name: `${namePrefix}: CPU for each idle second`, value: (1000 * idleCpuMs) / IDLE_DURATION_MS, unit: 'ms' },
    { name: `${namePrefix}: CPU for a question in every room`, value: questionCpuMs, unit: 'ms' },
    { name: `${namePrefix}: CPU for a step in every room`, value: stepCpuMs, unit: 'ms' },
    { name: `${namePrefix}: vote latency, p50`, value: computePercentile(voteLatenciesMs, 50), unit: 'ms' },
    { name: `${namePrefix}: vote latency, p99`, value: computePercentile(voteLatenciesMs, 99), unit: 'ms' },
    ...summarizeDurations(`${namePrefix}: step latency with all rooms stepping`, stepLatenciesMs),
    { name: `${namePrefix}: peak memory`, value: readPeakMemoryMb(pid), unit: 'MB' },
  ];
}

/**
 * Spreads the votes evenly over `VOTING_DURATION_MS`. `phaseOffset`, in [0, 1), staggers the votes of different rooms.
 */
async function runSpreadVote(
  { stageClient, students }: RoomClients,
  phaseOffset: number,
  voteLatenciesMs: number[],
): Promise<void> {
  await runQuestion(stageClient, students, (roundId) =>
    Promise.all(
      students.map(async (student, index) => {
        await sleep(((index + phaseOffset) * VOTING_DURATION_MS) / students.length);
        voteLatenciesMs.push(await measureDurationMs(() => sendVote(student, roundId)));
      }),
    ),
  );
  if (stageClient.slices.outcome?.totals.voteCount !== students.length)
    throw new Error(`Vote lost: expected ${students.length} votes in the outcome.`);
}
