import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { systemClock } from '#server/clock.ts';
import { IDLE_TIMEOUT_MS } from '#server/rooms/room-registry.ts';
import { openLectureWithQuestion, readStoredEvents } from '#tests/support/lecture.ts';
import { openRawSocket, openLecture, getSlices, submitVote } from '#tests/support/clients.ts';
import { startBuiltServer, fetchHealthStatus, startTestServer } from '#tests/support/servers.ts';

test('an idle room is evicted from memory, and concurrent clients share one reload', async () => {
  const evictionTasks: (() => void)[] = [];
  const scheduleTask: typeof systemClock.scheduleTask = (delayMs, task) =>
    delayMs === IDLE_TIMEOUT_MS ? (evictionTasks.push(task), () => undefined) : systemClock.scheduleTask(delayMs, task);
  const { url, eventStore, getStatus } = await startTestServer({ clock: { ...systemClock, scheduleTask } });
  const runEvictionTwice = () => [1, 2].forEach(() => evictionTasks.pop()!());
  const { stage, openScreenClient } = await openLecture(url);
  await stage.tryDispatch({ type: 'step' });
  runEvictionTwice();
  expect(getStatus().roomCount).toBe(1);

  stage.close();
  await expect.poll(() => getStatus().connectionCount).toBe(0);
  runEvictionTwice();
  expect(getStatus().roomCount).toBe(0);

  const findSpy = vi.spyOn(eventStore, 'findRoomId');
  for (const client of await Promise.all([openScreenClient(), openScreenClient(), openScreenClient()]))
    expect(getSlices(client).run?.t).toBe(1);
  expect(findSpy).toHaveBeenCalledTimes(1);
});

test.each([
  ['text that is not JSON', sql`update commits set events = '[{"name": "Private Name' where seq = 2`],
  ['a missing commit', sql`delete from commits where seq = 2`],
  ['an event without its required fields', sql`update commits set events = '[{"type": "asked"}]' where seq = 2`],
  ['an unknown event', sql`update commits set events = '[{"type": "flown"}]' where seq = 2`],
  ['a newer format', sql`update commits set format = 99 where seq = 2`],
  ['an invalid setup', sql`update commits set events = replace(events, '"eta":"1"', '"eta":"fast"') where seq = 1`],
])('a room with %s is rejected as damaged, and other rooms keep working', async (_description, statement) => {
  const { url, storage, stop } = await startTestServer();
  const { code, hostDevice } = await openLectureWithQuestion(url);
  await stop();
  await (await storage.openDatabase()).write((db) => statement.execute(db));

  const server = await startBuiltServer(storage);
  const token = hostDevice.storage.get(`token:host:${code}`);
  expect(await openRawSocket(server.url, { room: code, view: 'console', token }).handshakeResult).toHaveProperty(
    'rejected',
    'damaged',
  );
  const otherLecture = await openLectureWithQuestion(server.url);
  await submitVote(otherLecture.studentClient, 'keep');
  expect(await fetchHealthStatus(server.url)).toBe(200);
  await expect.poll(server.getStderr).toMatch(new RegExp(`"level":"error".*"room":"${code}"`));
  expect(server.getStderr()).not.toContain('Private');
});

test('a room whose latest commit is deleted while the server runs is reloaded, and its log stays readable', async () => {
  const { url, storage, errorReports } = await startTestServer();
  const { code, stage, studentClient } = await openLectureWithQuestion(url);
  await stage.tryDispatch({ type: 'rename', student: 1, name: 'Renamed' });
  const lostSeq = (await readStoredEvents(storage, code)).length;
  await (await storage.openDatabase()).write((db) => db.deleteFrom('commits').where('seq', '=', lostSeq).execute());

  await submitVote(studentClient, 'update');
  expect(getSlices(studentClient).studentInfo?.name).toBe('Student');
  expect((await readStoredEvents(storage, code)).slice(lostSeq - 1)).toMatchObject([{ type: 'voted' }]);
  expect(errorReports).toEqual(['The database has lost a room’s latest events']);
});
