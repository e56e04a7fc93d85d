// Measures the capacity of one process on PostgreSQL behind nginx, and the failover time after a room's process is
// killed.
import { ASK_COMMAND } from '#lib/client/host-commands.ts';
import { launchServer, type ServerProcess } from '#tests/support/cli-process.ts';
import { startNginx } from '#tests/support/nginx.ts';
import { createDatabase, startPostgres } from '#tests/support/postgres.ts';
import { measureConcurrentRooms } from './concurrent-rooms.ts';
import {
  readCpuTimeMs,
  type Measurement,
  runSequentially,
  summarizeDurations,
  measureDurationMs,
} from './measurement.ts';
import {
  isConnectedWithSavedVote,
  isDisconnected,
  connectStudentClients,
  hasQuestion,
  waitUntil,
} from './student-clients.ts';
import { connectClient, createRoom, sendCommand } from './socket-client.ts';

const FAILOVER_RUN_COUNT = 5;
const CAPACITY_LOAD = { roomCount: 50, studentCount: 200 };

export async function measureHosting(studentCount: number): Promise<Measurement[]> {
  const postgres = await startPostgres();

  async function runWithCluster<Result>(
    processCount: number,
    task: (url: string, processes: ServerProcess[]) => Promise<Result>,
  ): Promise<Result> {
    const flags = ['--port', '0', '--database-url', await createDatabase(postgres.url)];
    const processes = await runSequentially(processCount, () => launchServer('unused', flags));
    const nginx = await startNginx(processes.map(({ url }) => Number(new URL(url).port)));
    try {
      return await task(nginx.url, processes);
    } finally {
      await Promise.all([nginx.stop(), ...processes.map((server) => server.kill())]);
    }
  }

  try {
    const failoverDurationsMs = await runSequentially(FAILOVER_RUN_COUNT, () =>
      runWithCluster(2, (url, processes) => measureFailoverMs(url, processes, studentCount)),
    );
    const capacityMeasurements = await runWithCluster(1, async (url, [server]) =>
      server ? measureConcurrentRooms(server, CAPACITY_LOAD, url) : [],
    );
    return [
      ...summarizeDurations(`Failover of ${studentCount} students, with their votes saved`, failoverDurationsMs),
      ...capacityMeasurements,
    ];
  } finally {
    await postgres.remove();
  }
}

async function measureFailoverMs(url: string, processes: ServerProcess[], studentCount: number): Promise<number> {
  const { room, token } = await createRoom(processes[0]?.url ?? '');
  const students = await connectStudentClients(url, room, studentCount);
  const [activeServer, standbyServer] = processes.toSorted(
    (left, right) => readCpuTimeMs(right.pid) - readCpuTimeMs(left.pid),
  );
  const stageClient = await connectClient(activeServer?.url ?? '', { room, token, view: 'stage' });
  await sendCommand(stageClient, ASK_COMMAND);
  await waitUntil(() => students.every(hasQuestion));

  for (const student of students) student.submitVote('update');
  const durationMs = await measureDurationMs(async () => {
    await activeServer?.kill();
    await waitUntil(() => students.some(isDisconnected));
    await waitUntil(() => students.every(isConnectedWithSavedVote));
  });

  const { socket, slices } = await connectClient(standbyServer?.url ?? '', { room, token, view: 'stage' });
  if (slices.tally?.votedCount !== studentCount)
    throw new Error(`Vote lost during failover: expected ${studentCount} votes in the tally.`);
  socket.disconnect();
  for (const student of students) student.close();
  return durationMs;
}
