// Measures server start-up, loading a room with a long event log, and the reconnection of a whole class after a crash.
import { ASK_COMMAND } from '#lib/client/host-commands.ts';
import { launchServer } from '#tests/support/cli-process.ts';
import { findFreePort } from '#tests/support/ports.ts';
import {
  type Measurement,
  runInTempDirectory,
  computeMedian,
  runSequentially,
  measureDurationMs,
} from './measurement.ts';
import {
  isConnectedWithSavedVote,
  isDisconnected,
  connectStudentClients,
  hasQuestion,
  waitUntil,
} from './student-clients.ts';
import { connectClient, connectStudents, openRoom, runQuestion, sendCommand, sendVote } from './socket-client.ts';

/** Every student votes while the server is down. */
export function measureReconnect(studentCount: number): Promise<Measurement[]> {
  return runInTempDirectory(async (dataDirectory) => {
    const flags = ['--port', String(await findFreePort())];
    const originalServer = await launchServer(dataDirectory, flags);
    const { room, token, stageClient } = await openRoom(originalServer.url);
    const students = await connectStudentClients(originalServer.url, room, studentCount);
    await sendCommand(stageClient, ASK_COMMAND);
    await waitUntil(() => students.every(hasQuestion));
    await originalServer.kill();
    await waitUntil(() => students.every(isDisconnected));
    for (const student of students) student.submitVote('update');

    const restartedServer = await launchServer(dataDirectory, flags);
    const durationMs = await measureDurationMs(() => waitUntil(() => students.every(isConnectedWithSavedVote)));
    const { slices } = await connectClient(restartedServer.url, { room, token, view: 'stage' });
    if (slices.tally?.votedCount !== studentCount)
      throw new Error(`Vote lost during the restart: expected ${studentCount} votes in the tally.`);
    for (const student of students) student.close();
    await restartedServer.kill();
    return [
      {
        name: `Reconnection of ${studentCount} students after a restart, with their votes saved`,
        value: durationMs,
        unit: 'ms',
      },
    ];
  });
}

export function measureRoomLoading(studentCount: number, questionCount: number): Promise<Measurement[]> {
  return runInTempDirectory(async (dataDirectory) => {
    let server = await launchServer(dataDirectory);
    const { room, token, stageClient } = await openRoom(server.url);
    await sendCommand(stageClient, { type: 'select-dataset', name: 'Non-separable' });
    const students = await connectStudents(server.url, room, studentCount);
    await runSequentially(questionCount, (questionIndex) =>
      runQuestion(stageClient, [], (roundId) =>
        Promise.all(
          students.map((student, index) => sendVote(student, roundId, (index + questionIndex) % 3 ? 'keep' : 'update')),
        ),
      ),
    );

    const runs = await runSequentially(3, async () => {
      await server.kill();
      const startMs = await measureDurationMs(async () => (server = await launchServer(dataDirectory)));
      return {
        startMs,
        loadMs: await measureDurationMs(() => connectClient(server.url, { room, token, view: 'stage' })),
      };
    });
    await server.kill();
    const namePrefix = `${studentCount} students and ${questionCount} questions`;
    return [
      { name: `${namePrefix}: start-up`, value: computeMedian(runs.map(({ startMs }) => startMs)), unit: 'ms' },
      { name: `${namePrefix}: loading the room`, value: computeMedian(runs.map(({ loadMs }) => loadMs)), unit: 'ms' },
    ];
  });
}
