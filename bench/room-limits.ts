// Measures one room at all of its limits simultaneously, on a server whose heap is capped as on a machine with 1 GB of
// memory.
import { createRandomBelow } from '#lib/perceptron/random.ts';
import { MAX_POINTS } from '#lib/perceptron/limits.ts';
import type { RoomEvent } from '#lib/room/core/events.ts';
import { MAX_ROOM_POINTS, MAX_STUDENTS } from '#lib/room/core/limits.ts';
import { createOpenedEvent } from '#lib/room/lifecycle/opened-event.ts';
import { replayEvents } from '#lib/room/core/replay.ts';
import { generateRandomHex } from '#tests/support/device.ts';
import { launchServer } from '#tests/support/cli-process.ts';
import { hashToken } from '#server/auth/token.ts';
import { LIMITS } from '#server/limits.ts';
import { createEventStore } from '#server/storage/event-store.ts';
import { openSqlite } from '#server/storage/sqlite.ts';
import {
  type Measurement,
  runInTempDirectory,
  readPeakMemoryMb,
  runSequentially,
  measureDurationMs,
} from './measurement.ts';
import { generateRandomPoints } from './random-points.ts';
import { type CommandFields, executeCommand } from './room-commands.ts';
import { connectClient, runQuestion, sendVote, type SocketClient } from './socket-client.ts';

const ROOM_CODE = 'ABC234';
const HEAP_LIMIT_MB = 512;
const EVENTS_PER_COMMIT = 500;
const CONNECTIONS_PER_BATCH = 500;
const LIVE_QUESTION_COUNT = 3;
/** The growth of the event log per vote, rounded up. */
const LOG_SIZE_PER_VOTE = 150;

export function measureRoomLimits(): Promise<Measurement[]> {
  return runInTempDirectory(async (dataDirectory) => {
    const hostToken = generateRandomHex(16);
    const tokens = Array.from({ length: LIMITS.subscribersPerRoom - 1 }, () => generateRandomHex(16));
    const voteCount = await writeFullRoom(dataDirectory, hostToken, tokens.slice(0, MAX_STUDENTS));

    process.env.NODE_OPTIONS = `--max-old-space-size=${HEAP_LIMIT_MB}`;
    const server = await launchServer(dataDirectory);
    delete process.env.NODE_OPTIONS;
    const { url } = server;
    try {
      const loadStartMs = performance.now();
      const hostClient = await connectClient(url, { room: ROOM_CODE, view: 'console', token: hostToken });
      const loadMs = performance.now() - loadStartMs;
      const clients: SocketClient[] = [];
      while (clients.length < tokens.length) {
        const batch = tokens.slice(clients.length, clients.length + CONNECTIONS_PER_BATCH);
        clients.push(
          ...(await Promise.all(batch.map((token) => connectClient(url, { room: ROOM_CODE, view: 'student', token })))),
        );
      }
      const students = clients.slice(0, MAX_STUDENTS);
      const lectureMs = await measureDurationMs(() =>
        runSequentially(LIVE_QUESTION_COUNT, () =>
          runQuestion(hostClient, clients, (roundId) =>
            Promise.all(students.map((student) => sendVote(student, roundId))),
          ),
        ),
      );
      return [
        { name: 'Stored votes', value: voteCount, unit: '' },
        { name: 'Loading the room', value: loadMs, unit: 'ms' },
        { name: `A question for ${clients.length} pages`, value: lectureMs / LIVE_QUESTION_COUNT, unit: 'ms' },
        { name: 'Peak memory', value: readPeakMemoryMb(server.pid), unit: 'MB' },
      ];
    } finally {
      await server.kill();
    }
  });
}

/**
 * Writes the maximum number of points for a room, then votes until the log has space only for `LIVE_QUESTION_COUNT`
 * more questions. Returns the vote count.
 */
async function writeFullRoom(dataDirectory: string, hostToken: string, tokens: string[]): Promise<number> {
  const database = await openSqlite(dataDirectory);
  const eventStore = createEventStore(database);
  const hostTokenHash = hashToken(hostToken);
  const studentTokenHashes = tokens.map(hashToken);
  const openedEvent: RoomEvent = { ...createOpenedEvent(hostTokenHash), id: 'opening', timestamp: Date.now() };
  await eventStore.createRoom(ROOM_CODE, hostTokenHash, openedEvent);
  const room = replayEvents([openedEvent]);
  const randomBelow = createRandomBelow(1);
  let batch: RoomEvent[] = [];
  let logSize = 0;

  async function flushBatch(): Promise<void> {
    logSize += (await eventStore.append(1, room.seq - batch.length, batch)) ?? NaN;
    batch = [];
  }
  async function storeCommand(token: string, fields: CommandFields): Promise<void> {
    const event = executeCommand(room, token, fields, randomBelow);
    if (!event) throw new Error(`Command ${fields.type} produced no event.`);
    if (batch.push(event) === EVENTS_PER_COMMIT) await flushBatch();
  }

  for (const [index, token] of studentTokenHashes.entries())
    await storeCommand(token, { type: 'join', name: `Student ${index}` });
  for (let totalPointCount = 2 * MAX_POINTS; totalPointCount <= MAX_ROOM_POINTS; totalPointCount += MAX_POINTS) {
    await storeCommand(hostTokenHash, {
      type: 'load-custom-dataset',
      dataset: { name: 'Large', points: generateRandomPoints(MAX_POINTS, 14) },
    });
    await storeCommand(hostTokenHash, { type: 'ask' });
    await storeCommand(hostTokenHash, { type: 'reveal' });
  }
  await storeCommand(hostTokenHash, { type: 'select-dataset', name: 'XOR' });
  let voteCount = 0;
  for (
    ;
    logSize + (LIVE_QUESTION_COUNT + 1) * studentTokenHashes.length * LOG_SIZE_PER_VOTE < LIMITS.logSize;
    voteCount += studentTokenHashes.length
  ) {
    await storeCommand(hostTokenHash, { type: 'ask' });
    const vote = { type: 'vote', count: room.questions.length } as const;
    for (const token of studentTokenHashes)
      await storeCommand(token, { ...vote, choice: randomBelow(2) ? 'keep' : 'update' });
    await storeCommand(hostTokenHash, { type: 'reveal' });
  }
  await flushBatch();
  await database.close();
  return voteCount;
}
