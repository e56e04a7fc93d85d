// The databases in tests/fixtures were written by released code, and must load without data loss. Never regenerate them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildRecords } from '#lib/room/voting/records.ts';
import type { Room } from '#lib/room/core/state.ts';
import { verifyPassword, getOrCreatePassword } from '#server/auth/password.ts';
import { hashToken } from '#server/auth/token.ts';
import { loadRoom } from '#server/rooms/room-loader.ts';
import { encodeEvents } from '#server/storage/commit-codec.ts';
import { RESEND_WINDOW_MS } from '#server/rooms/room-writer.ts';
import type { EventStore } from '#server/storage/event-store.ts';
import { openRawSocket } from '#tests/support/clients.ts';
import { createTestStorage, startTestServer, type TestStorage } from '#tests/support/servers.ts';
import { exportCsv } from '#tests/support/graded-room.ts';
import { FORMAT_1_DATABASE_PATH, FORMAT_1_DIRECTORY } from '#tests/support/format-1-storage.ts';
import { createManualClock } from '#tests/support/manual-clock.ts';
import { runQuery } from '#tests/support/postgres.ts';

const EXPECTED = JSON.parse(readFileSync(join(FORMAT_1_DIRECTORY, 'expected.json'), 'utf8'));
const VERSION_1_PATH_PREFIX = join(FORMAT_1_DIRECTORY, '../version-1');
const VERSION_1_ROOM_CODE = 'QGXV4U';

async function restoreSqliteBackup(path: string) {
  const storage = await createTestStorage(null);
  expect(await storage.runSubcommand(['restore', path])).toHaveProperty('status', 0);
  return storage;
}

async function restoreFormat1Fixture() {
  const storage = await createTestStorage();
  if (!storage.databaseUrl)
    return { storage: await restoreSqliteBackup(FORMAT_1_DATABASE_PATH), expected: EXPECTED.sqlite };
  await runQuery(storage.databaseUrl, readFileSync(join(FORMAT_1_DIRECTORY, 'rooms.postgres.sql'), 'utf8'));
  return { storage, expected: EXPECTED.postgres };
}

async function restoreVersion1Fixture() {
  const [sqliteStorage, storage] = [
    await restoreSqliteBackup(`${VERSION_1_PATH_PREFIX}.db`),
    await createTestStorage(),
  ];
  if (!storage.databaseUrl) return sqliteStorage;

  // This fixture has no PostgreSQL dump, so its rows are copied from SQLite.
  const [sourceDb, targetDb] = [(await sqliteStorage.openDatabase()).db, (await storage.openDatabase()).db];
  const rooms = await sourceDb.selectFrom('rooms').select(['code', 'creator']).orderBy('id').execute();
  await targetDb.insertInto('rooms').values(rooms).execute();
  for (const table of ['commits', 'settings'] as const)
    await targetDb
      .insertInto(table)
      .values(await sourceDb.selectFrom(table).selectAll().execute())
      .execute();
  return storage;
}

async function readRoom(eventStore: EventStore, code: string) {
  return (await loadRoom(eventStore, (await eventStore.findRoomId(code))!)).room;
}

/** Starts a server on `storage`. Its `revealQuestion` returns the update that `hostClient` receives for the reveal. */
async function startFixtureServer(storage: TestStorage) {
  const { clock, advanceTime } = createManualClock(Date.now());
  async function revealQuestion(hostClient: ReturnType<typeof openRawSocket>, questionId: number) {
    advanceTime(RESEND_WINDOW_MS);
    expect(await hostClient.sendCommand({ type: 'reveal', question: questionId })).toEqual({});
    return hostClient.receivedMessages.findLast(({ question }) => question);
  }
  return { ...(await startTestServer({ storage, clock })), revealQuestion };
}

/** Converts `room` to the structure of a room in `expected.json`, but with tokens as hashes. */
function summarizeRoom(room: Room) {
  const { setup, position } = room.run;
  const { overlay, timerSeconds, isForCredit, ...settings } = room.settings;
  const { sceneState } = room;
  const { selectedRow } = sceneState;
  return {
    eventCount: room.seq,
    origin: room.origin,
    hosts: [...room.hosts].map(([token, { number, authorizedVia }]) => ({
      number,
      how: authorizedVia,
      token,
    })),
    pairings: [...room.pairings].map(([token, code]) => ({ code, token })),
    simulatedCount: room.students.filter(({ simulated }) => simulated).length,
    students: room.students
      .filter(({ simulated }) => !simulated)
      .map(({ number, name, studentId = null, token }) => ({
        number,
        name,
        studentId,
        token,
        removed: room.removedStudents.has(number),
      })),
    settings: {
      ...settings,
      curtain: overlay,
      timer: timerSeconds,
      credit: isForCredit,
      format: settings.format.replace('diagnostic', 'telling'),
    },
    lesson: {
      scene: sceneState.scene,
      beside: sceneState.showsPlot,
      row: selectedRow && { t: selectedRow.t, at: selectedRow.runStep },
      narrowing: sceneState.showsGapDemo,
      seed: sceneState.networkSeed,
      endings: sceneState.endingsEpoch,
      gap: sceneState.gapIndex,
      xor: sceneState.xorStep,
      losses: sceneState.lossesRound,
    },
    run: {
      dataset: setup.dataset.name,
      pointCount: setup.dataset.points.length,
      options: setup.options,
      step: position.t,
      weights: position.weights,
      mistakes: position.mistakes,
    },
    ownData: room.customDataset?.name ?? null,
    dueAt: room.dueAt,
    plan: { title: room.plan.title, stopCount: room.plan.stops.length, stopIndex: room.plan.currentIndex },
    shownQuestion: room.displayedQuestion?.id ?? null,
    questions: room.questions.map(({ id, questionType, state, scored, correctAnswer, rounds }) => ({
      ...{ id, kind: questionType, state, scored, right: correctAnswer },
      rounds: rounds
        .toReversed()
        .map(({ answers }) =>
          [...answers]
            .sort(([firstStudent], [secondStudent]) => firstStudent - secondStudent)
            .map(([student, { choice, isCorrect }]) => [student, choice, isCorrect]),
        ),
    })),
  };
}

function hashTokens(value: unknown) {
  return JSON.parse(JSON.stringify(value), (key, field) => (key === 'token' ? hashToken(field) : field));
}

test('every room replays to the state that the release computed, marks included', async () => {
  const { storage, expected } = await restoreFormat1Fixture();
  const database = await storage.openDatabase();
  expect(expected.rooms).toHaveLength(8);
  for (const expectedRoom of expected.rooms) {
    const room = await readRoom(database.eventStore, expectedRoom.code);
    expect(hashTokens(expectedRoom)).toMatchObject(summarizeRoom(room));
  }
  const password = await getOrCreatePassword(database);
  expect(password.rememberToken).toBe(expected.pass);
  expect(await verifyPassword(password, expected.password)).toBe(true);
  expect(JSON.parse((await storage.runSubcommand(['rooms', '--json'])).stdout)).toEqual(
    // The release counted both browsers of one student, and two questions that nobody answered.
    expected.rooms.map(({ name, summary }: { name: string; summary: object }) =>
      name === 'credit' ? { ...summary, students: 5, questions: 5 } : summary,
    ),
  );
});

test('the exports match the release’s, except for a shared student ID and unanswered questions', async () => {
  const { storage, expected } = await restoreFormat1Fixture();
  const { eventStore } = await storage.openDatabase();
  for (const { name, code, csv } of expected.rooms) {
    const records = buildRecords(await readRoom(eventStore, code));
    const [studentCsv, answerCsv] = (['student', 'answer'] as const).map((rowType) => exportCsv(rowType, records));
    if (name !== 'credit') {
      expect({ student: studentCsv, answer: answerCsv }).toEqual(csv);
      continue;
    }
    // The threshold is 40%, which 2 of 5 reaches and the release's 2 of 7 did not.
    expect(studentCsv!.split('\r\n')).toEqual([
      csv.student.split('\r\n')[0],
      '1,Student A,S-0001,no,5,3,yes,3,2,student 6 (answers overlap),,,1,1,0,,',
      '2,学生 B,000042,no,5,5,yes,5,3,,,,1,0,1,1,0',
      "3,'=1+1,student.c@example.test,no,5,2,yes,2,1,,,,0,1,,,",
      '4,Student D,学号4,no,5,2,yes,2,2,,,,1,,,1,',
      '5,Student E,,no,5,2,yes,2,2,,,,1,1,,,',
      '',
    ]);
    // Browser 6 overlaps with browser 1 and scores no higher, so its answers are listed but not counted.
    expect(answerCsv).toBe(csv.answer.replace(/,6,Student A \(laptop\),s-0001,(.*),yes/g, ',1,Student A,S-0001,$1,no'));
  }
});

test('subcommands work on an unmigrated database, except recover, which writes an event', async () => {
  const { storage, expected } = await restoreFormat1Fixture();
  const { code, csv } = expected.rooms.find(({ name }: { name: string }) => name === 'untimed-vote');
  expect((await storage.runSubcommand(['export', code, '--by', 'answer'])).stdout).toBe(csv.answer);
  expect(await storage.runSubcommand(['recover', code, 'ABCDEF'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Start the server on it once'),
  });
  expect(await storage.runSubcommand(['delete', code, '--yes'])).toHaveProperty('status', 0);
});

test('the codec preserves every stored field of every event type', async () => {
  const { storage } = await restoreFormat1Fixture();
  const { db, eventStore } = await storage.openDatabase();
  const eventTypes = new Set<string>();
  for (const { id } of await db.selectFrom('rooms').select('id').execute()) {
    const commits = await db.selectFrom('commits').select('events').where('room_id', '=', id).orderBy('seq').execute();
    const storedJsonEvents = commits.flatMap(({ events }) => JSON.parse(events));
    const { events } = await eventStore.read(id, 0);
    expect(JSON.parse(encodeEvents(events).text)).toStrictEqual(storedJsonEvents);
    for (const event of storedJsonEvents) for (const { type } of [event, ...(event.facts ?? [])]) eventTypes.add(type);
  }
  expect(eventTypes.size).toBe(39);
});

test.for(['untimed-vote', 'timed-vote'])('the %s room resumes from its open question', async (roomName) => {
  const { storage, expected } = await restoreFormat1Fixture();
  const { code, hosts, students, questions } = expected.rooms.find(({ name }: { name: string }) => name === roomName);
  const { id, right: correctAnswer, rounds } = questions.at(-1);
  const { url, eventStore, revealQuestion } = await startFixtureServer(storage);
  const stage = openRawSocket(url, { room: code, view: 'stage', token: hosts[0].token });
  const studentClient = openRawSocket(url, { room: code, view: 'student', token: students[0].token });
  await Promise.all([stage.handshakeResult, studentClient.handshakeResult]);
  expect(studentClient.receivedMessages[0]).toMatchObject({
    studentInfo: { name: students[0].name },
    question: { id, state: 'open' },
  });

  const { roundId } = studentClient.receivedMessages[0]!.question as { roundId: number };
  expect(await studentClient.sendCommand({ type: 'vote', roundId, choice: correctAnswer, count: 99 })).toMatchObject({
    answer: { choice: correctAnswer },
  });
  const correctnessByStudent = new Map<number, boolean>(
    rounds.flat().map(([student, , isCorrect]: [number, string, boolean]) => [student, isCorrect]),
  );
  correctnessByStudent.set(1, true);
  expect(await revealQuestion(stage, id)).toMatchObject({
    question: {
      totals: {
        voteCount: correctnessByStudent.size,
        correctCount: [...correctnessByStudent.values()].filter(Boolean).length,
      },
    },
  });
  // The room's event log now contains commits in both formats.
  const room = await readRoom(eventStore, code);
  expect(room.displayedQuestion).toMatchObject({ id, state: 'revealed' });
});

test('a version 1 database loads with all of its rooms, its answers and its password', async () => {
  const storage = await restoreVersion1Fixture();
  expect(JSON.parse((await storage.runSubcommand(['rooms', '--json'])).stdout)).toMatchObject([
    { code: VERSION_1_ROOM_CODE, state: 'locked', students: 4, questions: 9 },
    { state: 'rehearsal', students: 60 },
  ]);
  for (const groupBy of ['student', 'answer']) {
    expect((await storage.runSubcommand(['export', VERSION_1_ROOM_CODE, '--by', groupBy])).stdout).toBe(
      readFileSync(`${VERSION_1_PATH_PREFIX}.by-${groupBy}.csv`, 'utf8'),
    );
  }
  expect(await verifyPassword(await getOrCreatePassword(await storage.openDatabase()), 'the fixture password')).toBe(
    true,
  );
});

test('a version 1 room resumes from its open question, with the same hosts, students and plan', async () => {
  const { url, revealQuestion } = await startFixtureServer(await restoreVersion1Fixture());
  const connectAs = (view: string, tokenOwner: string) =>
    openRawSocket(url, { room: VERSION_1_ROOM_CODE, view, token: `fixture-token-of-the-${tokenOwner}` });
  expect(await connectAs('stage', 'tablet').handshakeResult).toHaveProperty('rejected', 'not-host');

  const [consoleClient, studentClient] = [connectAs('console', 'phone'), connectAs('student', 'student-2')];
  await Promise.all([consoleClient.handshakeResult, studentClient.handshakeResult]);
  expect(studentClient.receivedMessages[0]).toMatchObject({
    studentInfo: { name: '=1+1', score: { correctCount: 4, answeredCount: 9 } },
    answer: { choice: 'update' },
  });
  expect(consoleClient.receivedMessages[0]).toMatchObject({
    plan: { title: 'Week 1' },
    planProgress: { stopCount: 13 },
    controls: { customDatasetName: 'Mine' },
    tally: { votedCount: 2 },
  });

  await consoleClient.sendCommand({ type: 'restore', student: 5, includeRemovedTogether: false });
  expect(await revealQuestion(consoleClient, 119)).toMatchObject({
    question: { totals: { correctCount: 1, voteCount: 2 } },
    tally: { joinedCount: 5 },
    run: { t: 1 },
  });
});
