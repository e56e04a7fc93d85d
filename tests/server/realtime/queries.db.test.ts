import { expect, test, vi } from 'vitest';
import { fetchRecords, sendQuery } from '#lib/client/records.ts';
import { openRawSocket, revealAnswer, submitVote } from '#tests/support/clients.ts';
import { openLectureWithQuestion, readStoredEvents } from '#tests/support/lecture.ts';
import { startTestServer } from '#tests/support/servers.ts';

test('a query sees what another process has just acknowledged, and stores nothing', async () => {
  const { url, storage } = await startTestServer();
  const otherServer = await startTestServer({ storage });
  const { code, stage, hostDevice, device, studentClient, openHostClient, openStudentClient } =
    await openLectureWithQuestion(url);
  const otherStage = await openHostClient('stage', hostDevice, otherServer.url);
  const otherTab = await openStudentClient(device, otherServer.url);

  await submitVote(studentClient, 'update');
  await revealAnswer(stage);
  expect(await sendQuery(otherTab, { type: 'history' })).toMatchObject([{ studentAnswer: { text: 'Update' } }]);
  await stage.tryDispatch({ type: 'adjust', adjustment: { type: 'set-lecture', lectureKey: 'Week 1' } });
  expect(await sendQuery(otherStage, { type: 'lecture-key' })).toBe('Week 1');

  const storedEvents = await readStoredEvents(storage, code);
  expect(await fetchRecords(otherStage)).toHaveProperty('questions.0.state', 'revealed');
  expect(await readStoredEvents(storage, code)).toEqual(storedEvents);
});

test('the client retries a query for which the event log could not be read', async () => {
  const { url, eventStore, rejectionCodes } = await startTestServer();
  const { stage } = await openLectureWithQuestion(url);
  vi.spyOn(eventStore, 'read').mockRejectedValueOnce(new Error('Injected read failure.'));
  expect(await fetchRecords(stage)).toHaveProperty('questions.length', 1);
  expect(rejectionCodes).toEqual(['unavailable']);
});

test('rejects a malformed query, a query sent as a command, and a command sent as a query', async () => {
  const { url } = await startTestServer();
  const { code, hostDevice } = await openLectureWithQuestion(url);
  const client = openRawSocket(url, { room: code, view: 'stage', token: hostDevice.storage.get(`token:host:${code}`) });
  await client.handshakeResult;
  for (const query of [{ type: 'records', startIndex: -1 }, { type: 'constructor' }, { type: 'end', id: '12345678' }])
    expect(await client.sendQuery(query)).toHaveProperty('rejected', 'bad-message');
  expect(await client.sendCommand({ type: 'history' })).toHaveProperty('rejected', 'bad-message');
});
