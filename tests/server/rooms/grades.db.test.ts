import { expect, onTestFinished, test, vi } from 'vitest';
import { subscribeToAnswers } from '#lib/client/answer-feed.ts';
import { createSocketTransportFactory } from '#lib/client/network/socket-transport.ts';
import { fetchRecords } from '#lib/client/records.ts';
import { fetchLectureKey, markSections } from '#lib/client/sections.ts';
import type { Question } from '#lib/questions/question.ts';
import type { RequestedChange } from '#lib/room/adjustments/change-schema.ts';
import type { Records } from '#lib/room/voting/records.ts';
import { parseCsv } from '#tests/support/graded-room.ts';
import {
  askQuestion,
  openLecture,
  revealAnswer,
  getStudentScore,
  getSlices,
  submitVote,
} from '#tests/support/clients.ts';
import { createDevice } from '#tests/support/device.ts';
import { createTestStorage, startTestServer } from '#tests/support/servers.ts';

test('every adjustment type is stored after the room ends, is sent to other consoles, and appears in the export', async () => {
  const storage = await createTestStorage();
  const { code, stage, joinStudent, openHostClient } = await openLecture((await startTestServer({ storage })).url);
  const studentClients = [await joinStudent(), await joinStudent(), await joinStudent()];
  const consoleClient = await openHostClient('console');
  for (const choice of ['update', 'update']) {
    await askQuestion(stage, ...studentClients);
    for (const studentClient of studentClients) await submitVote(studentClient, choice);
    await revealAnswer(stage);
  }
  const questionId = getSlices(stage).question!.id;
  await stage.tryDispatch({ type: 'end' });
  await expect.poll(() => getStudentScore(studentClients[0]!)).toEqual({ correctCount: 1, answeredCount: 2 });

  const adjustments: RequestedChange[] = [
    { type: 'set-id', student: 1, studentId: 'A1' },
    { type: 'merge', students: [1, 2, 3] },
    { type: 'split', student: 3 },
    { type: 'excuse', studentId: 'A9' },
    { type: 'set-lecture', lectureKey: 'Week 1' },
    { type: 'drop', question: questionId },
    { type: 'restore', question: questionId },
  ];
  for (const adjustment of adjustments) expect(await stage.tryDispatch({ type: 'adjust', adjustment })).toBeNull();
  await expect
    .poll(() => getSlices(consoleClient).grading!.adjustments)
    .toMatchObject(adjustments.map((change) => ({ author: 1, change })));
  await consoleClient.tryDispatch({
    type: 'undo-adjustment',
    adjustmentId: getSlices(consoleClient).grading!.adjustments.at(-1)!.id,
  });

  await expect.poll(() => getStudentScore(studentClients[0]!)).toEqual({ correctCount: 1, answeredCount: 1 });
  expect(getSlices(studentClients[1]!).studentInfo).toMatchObject({ hasId: true });
  for (const client of [stage, ...studentClients])
    expect(JSON.stringify(getSlices(client))).not.toMatch(/A1|A9|Week 1/);
  expect(parseCsv((await storage.runSubcommand(['export', code])).stdout)).toMatchObject([
    { Student: '1', 'Student ID': 'A1', 'Questions asked': '1', 'Same ID as': 'student 2', Q2: '' },
    { Student: '3', 'Student ID': '' },
    { Student: '', 'Student ID': 'A9', Credit: 'excused' },
  ]);
  expect(JSON.parse((await storage.runSubcommand(['rooms', '--json'])).stdout)).toMatchObject([
    { students: 2, questions: 1 },
  ]);
});

test('a console fetches only new answers at a reveal, all of them at a removal, and none at a join', async () => {
  const { stage, joinStudent, openHostClient } = await openLecture((await startTestServer()).url);
  const studentClients = [await joinStudent(), await joinStudent()];
  const consoleClient = await openHostClient('console');
  const deliverSpy = vi.spyOn(consoleClient, 'deliverQuery');
  let questions: readonly Question[] = [];
  onTestFinished(subscribeToAnswers(consoleClient, (fetchedQuestions) => (questions = fetchedQuestions as Question[])));
  const countAnswers = () => questions.map(({ rounds }) => rounds[0].answers.size);

  for (const expectedCounts of [[2], [2, 2]]) {
    await askQuestion(stage, ...studentClients);
    for (const studentClient of studentClients) await submitVote(studentClient, 'update');
    await revealAnswer(stage);
    await expect.poll(countAnswers).toEqual(expectedCounts);
  }
  await joinStudent();
  await stage.tryDispatch({ type: 'adjust', adjustment: { type: 'excuse', studentId: 'A1' } });
  await expect.poll(() => getSlices(consoleClient).roster).toHaveLength(3);
  await stage.tryDispatch({ type: 'remove', student: 1, includeLater: false });
  await expect.poll(countAnswers).toEqual([1, 1]);

  expect(deliverSpy.mock.calls.map(([query]) => query)).toMatchObject(
    [0, 0, 1, 0].map((startIndex) => ({ startIndex, omitStudents: true })),
  );
  expect(questions[1]!.setup.dataset.points).toHaveLength(4);
  expect(questions[1]!.setup.dataset.points).toBe(questions[0]!.setup.dataset.points);
  expect(await fetchRecords(consoleClient, { omitStudents: true })).toMatchObject<Partial<Records>>({
    students: [],
  });
});

test('rooms are marked as sections under one lecture key, and two lectures are never merged implicitly', async () => {
  const { url } = await startTestServer();
  const transportFactory = createSocketTransportFactory(url);
  const hostDevice = createDevice();
  const firstLecture = await openLecture(url, undefined, hostDevice);
  const openLectureCopy = async () => (await openLecture(url, { sourceCode: firstLecture.code }, hostDevice)).code;
  const fetchLectureKeys = (...codes: string[]) =>
    Promise.all(codes.map((code) => fetchLectureKey(transportFactory, hostDevice, code)));

  const secondCode = await openLectureCopy();
  expect(await markSections(transportFactory, hostDevice, [firstLecture.code, secondCode], '')).toBeNull();
  const [thirdCode, nextWeekCode] = [await openLectureCopy(), await openLectureCopy()];
  const lectureKey = `Lecture ${firstLecture.code}`;
  expect(await fetchLectureKeys(firstLecture.code, secondCode, thirdCode)).toEqual([lectureKey, lectureKey, null]);

  expect(await markSections(transportFactory, hostDevice, [thirdCode, nextWeekCode], 'Week 2')).toBeNull();
  expect(await markSections(transportFactory, hostDevice, [secondCode, thirdCode], '')).toHaveProperty(
    'message',
    expect.stringContaining('different lectures'),
  );
  const otherHostRoomCode = (await openLecture(url)).code;
  expect(await markSections(transportFactory, hostDevice, [thirdCode, otherHostRoomCode], 'Week 3')).toHaveProperty(
    'rejected',
    'not-host',
  );
  expect(await fetchLectureKeys(secondCode, thirdCode, nextWeekCode)).toEqual([lectureKey, 'Week 2', 'Week 2']);
});
