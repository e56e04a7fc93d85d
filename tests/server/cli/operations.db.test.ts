// The CLI subcommands, logs and metrics, tested against a running server.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { sendCreateRoomRequest } from '#lib/client/network/create-room-request.ts';
import { fetchRecords } from '#lib/client/records.ts';
import type { Records } from '#lib/room/voting/records.ts';
import { runCommand } from '#tests/support/cli-process.ts';
import { findFreePort } from '#tests/support/ports.ts';
import { systemClock } from '#server/clock.ts';
import { DATABASE_FILE } from '#server/storage/sqlite.ts';
import { openLectureWithQuestion } from '#tests/support/lecture.ts';
import {
  openRawSocket,
  getConnectionStatus,
  openLecture,
  revealAnswer,
  getSlices,
  submitVote,
} from '#tests/support/clients.ts';
import { createDevice, generateRandomHex } from '#tests/support/device.ts';
import { startBuiltServer, createTestStorage, createTempDirectory, startTestServer } from '#tests/support/servers.ts';
import { exportCsv } from '#tests/support/graded-room.ts';

const DAY_MS = 24 * 3_600_000;

async function startServerWithRevealedQuestion() {
  const server = await startTestServer();
  const lecture = await openLectureWithQuestion(server.url, '=Zoë');
  await submitVote(lecture.studentClient, 'update');
  await revealAnswer(lecture.stage);
  return { ...server, ...lecture, runSubcommand: server.storage.runSubcommand };
}

test('rooms lists every room, including a damaged one', async () => {
  const { url, code, storage, runSubcommand } = await startServerWithRevealedQuestion();
  const [rehearsalLecture, damagedLecture] = [await openLecture(url, { rehearsal: true }), await openLecture(url)];
  await (
    await storage.openDatabase()
  ).write((db) => sql`update commits set events = '{' where room_id = 3`.execute(db));

  expect(JSON.parse((await runSubcommand(['rooms', '--json'])).stdout)).toMatchObject([
    { code, state: 'open', students: 1, questions: 1 },
    { code: rehearsalLecture.code, state: 'rehearsal', students: 60 },
    { code: damagedLecture.code, state: 'damaged' },
  ]);
  const tableResult = await runCommand(['--data', storage.data, ...storage.flags, 'rooms']);
  expect(tableResult.stdout).toMatch(
    new RegExp(`^Code .*\\n${code}  open +(\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d +){2}1 +1\\n`),
  );
  expect(await runSubcommand(['export', damagedLecture.code])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Event 1 cannot be read'),
  });
  expect(await runCommand(['rooms', '--data', createTempDirectory()])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no database'),
  });
});

test('a subcommand does not initialize an empty database, and fails if two databases are specified', async () => {
  const { data: dataDirectory, flags, runSubcommand } = await createTestStorage();
  writeFileSync(join(dataDirectory, DATABASE_FILE), '');
  for (const attempt of [1, 2])
    expect([attempt, await runSubcommand(['password'])]).toMatchObject([
      attempt,
      { status: 1, stderr: expect.stringContaining('It is empty') },
    ]);

  vi.stubEnv('PERCEPTRON_LIVE_DATABASE_URL', flags[1] ?? 'postgres://127.0.0.1:1/rooms');
  expect(await runCommand(['rooms', '--data', dataDirectory])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Remove one'),
  });
});

test('export writes the same CSV files as the report', async () => {
  const { code, stage, runSubcommand } = await startServerWithRevealedQuestion();
  const records = (await fetchRecords(stage)) as Records;
  const { stdout } = await runSubcommand(['export', code.toLowerCase()]);
  expect(stdout).toBe(exportCsv('student', records));
  expect(stdout).toContain("1,'=Zoë,");
  expect((await runSubcommand(['export', code, '--by', 'answer'])).stdout).toBe(exportCsv('answer', records));
});

test('delete removes only the specified room, from the database and from the running server', async () => {
  const { url, code, stage, studentClient, storage, runSubcommand } = await startServerWithRevealedQuestion();
  const otherLecture = await openLectureWithQuestion(url);
  expect(await runSubcommand(['delete', code, 'ZZZZZZ'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no room ZZZZZZ'),
  });
  expect(await runSubcommand(['delete', code], 'y\n')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--yes'),
  });
  expect((await runSubcommand(['rooms'])).stdout).toContain(code);

  expect(await runSubcommand(['delete', code, '--yes'])).toHaveProperty('status', 0);
  for (const client of [stage, studentClient])
    await expect.poll(() => getConnectionStatus(client)).toHaveProperty('rejected', 'no-room');
  expect(
    JSON.stringify(await (await storage.openDatabase()).db.selectFrom('commits').selectAll().execute()),
  ).not.toContain('Zoë');
  await submitVote(otherLecture.studentClient, 'keep');
});

test('recover makes a new browser the host of an ended room, and can revoke the previous host', async () => {
  const { code, stage, openHostClient, runSubcommand } = await startServerWithRevealedQuestion();
  await stage.tryDispatch({ type: 'end' });
  const newHostDevice = createDevice();
  const consoleClient = await openHostClient('console', newHostDevice);
  await expect.poll(() => getSlices(consoleClient).pairing?.code).toBeTruthy();
  expect(await runSubcommand(['recover', code, 'ZZZZZZ'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('No device'),
  });

  expect(
    await runSubcommand(['recover', code, getSlices(consoleClient).pairing!.code!, '--revoke-others']),
  ).toHaveProperty('status', 0);
  await expect.poll(() => getSlices(consoleClient).devices).toMatchObject([{ authorizedVia: 'recovered' }]);
  expect(await fetchRecords(consoleClient)).toMatchObject({ students: [{ name: '=Zoë' }] });
  await expect.poll(() => getConnectionStatus(stage)).toHaveProperty('rejected', 'not-host');
});

test('only --keep-days deletes rooms automatically, based on the time of last use', async () => {
  const storage = await createTestStorage();
  const startServerOnDay = (day: number, keepDays?: number) =>
    startTestServer({ storage, keepDays, clock: { ...systemClock, now: () => day * DAY_MS } });
  const firstServer = await startServerOnDay(1);
  const [expiredLecture, revisitedLecture] = [await openLecture(firstServer.url), await openLecture(firstServer.url)];
  await firstServer.stop();
  await (
    await revisitedLecture.openHostClient('stage', revisitedLecture.hostDevice, (await startServerOnDay(9000)).url)
  ).tryDispatch({ type: 'step' });

  const { eventStore } = await storage.openDatabase();
  expect(await eventStore.findRoomId(expiredLecture.code)).not.toBeNull();
  await startServerOnDay(9029, 30);
  await expect.poll(() => eventStore.findRoomId(expiredLecture.code)).toBeNull();
  expect(await eventStore.findRoomId(revisitedLecture.code)).not.toBeNull();
});

test('logs are JSON lines, and neither logs nor metrics contain a token, password, name or student ID', async () => {
  const [storage, metricsPort] = [await createTestStorage(), await findFreePort()];
  const server = await startBuiltServer(storage, ['--port', '0', '--metrics-port', String(metricsPort)]);
  const password = (await storage.runSubcommand(['password'])).stdout.trim();
  const { code, stage, studentClient, device, hostDevice } = await openLectureWithQuestion(server.url, 'Private Name');
  await stage.tryDispatch({ type: 'update-settings', change: { isForCredit: true } });
  await studentClient.submitStudentId('SECRET-ID');
  await submitVote(studentClient, 'update');
  await sendCreateRoomRequest(server.url, { token: generateRandomHex(16), password });
  await openRawSocket(server.url, { room: 'Private Name', view: 'screen' }).handshakeResult;

  expect((await fetch(`${server.url}/metrics`)).status).toBe(404);
  const metrics = await (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
  for (const line of [
    'events_total{type="voted"} 1',
    'refusals_total{reason="no-room"} 1',
    'rooms 1',
    'database_up 1',
  ]) {
    expect(metrics).toContain(`\nperceptron_live_${line}\n`);
  }
  expect(metrics).not.toContain(code);

  await server.kill('SIGTERM');
  const logEntries = server
    .getStderr()
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(logEntries).toMatchObject([
    { level: 'info', msg: 'Started' },
    { room: code },
    { room: expect.any(String) },
    { msg: 'Stopped' },
  ]);
  const tokens = [hostDevice.storage.get(`token:host:${code}`)!, device.storage.get(`token:student:${code}`)!];
  for (const secret of [...tokens, password, 'Private', 'SECRET'])
    expect(server.startupMessage + server.getStderr() + metrics).not.toContain(secret);
});
