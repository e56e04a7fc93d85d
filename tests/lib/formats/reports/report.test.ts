import { expect, test } from 'vitest';
import type { Question } from '#lib/questions/question.ts';
import { computeColumnGrades } from '#lib/grading/column-grades.ts';
import { gradeRoom } from '#lib/grading/room-grades.ts';
import { buildRecordsPage, unpackQuestion } from '#lib/room/voting/records.ts';
import type { Room } from '#lib/room/core/state.ts';
import type { GradingBasis } from '#lib/grading/course-grades.ts';
import { createCanvasExport } from '#tests/support/gradebook-exports.ts';
import { ASK_COMMAND, createTestRoom } from '#tests/support/room.ts';
import { exportCsv, parseCsv } from '#tests/support/graded-room.ts';
import { openGradebook, unwrapResult } from '#tests/support/gradebook-fill.ts';

function roundTripRecords(room: Room) {
  const { questions, metadata } = JSON.parse(JSON.stringify(buildRecordsPage(room, 0))) as ReturnType<
    typeof buildRecordsPage
  >;
  const unpackedQuestions: Question[] = [];
  for (const question of questions) unpackedQuestions.push(unpackQuestion(question, unpackedQuestions));
  return { ...metadata!, questions: unpackedQuestions, code: 'ROOM' };
}

/**
 * Runs four questions whose correct answers are update, keep, update, keep. `votes` has one character per question: u,
 * k, or - for no vote.
 */
function createLecture(students: [name: string, id: string, votes: string][]) {
  const { room, sendCommand } = createTestRoom([]);
  sendCommand({ type: 'update-settings', change: { isForCredit: true } });
  students.forEach(([name, studentId], index) => sendCommand({ type: 'join', name, studentId }, String(index)));
  for (let questionIndex = 0; questionIndex < 4; questionIndex++) {
    sendCommand(ASK_COMMAND);
    students.forEach(([, , votes], index) => {
      const choice = { u: 'update', k: 'keep' }[votes[questionIndex]!];
      if (choice) sendCommand({ type: 'vote', choice }, String(index));
    });
    sendCommand({ type: 'reveal' });
  }
  return { room, sendCommand, getRecords: () => roundTripRecords(room) };
}

test('F3, F18: a missing answer is not scored as incorrect, and credit requires answers to 75% of the questions', () => {
  const { getRecords, sendCommand } = createLecture([
    ['Late', '', '-kuu'],
    ['Later', '', '--uk'],
    ['Early', '', 'u---'],
  ]);
  expect(parseCsv(exportCsv('student', getRecords()))).toMatchObject([
    {
      Name: 'Late',
      'Questions answered': '3',
      'Scored answers': '3',
      Right: '2',
      Credit: 'yes',
      Q1: '',
      Q2: '1',
      Q4: '0',
    },
    { Name: 'Later', 'Questions answered': '2', 'Scored answers': '2', Right: '2', Credit: 'no' },
    { Name: 'Early', 'Questions answered': '1', Credit: 'no' },
  ]);

  sendCommand({ type: 'end' });
  sendCommand({ type: 'update-settings', change: { threshold: 50 } });
  expect(gradeRoom(getRecords()).students.map(({ credit }) => credit)).toEqual(['yes', 'yes', 'no']);
});

test('a repeated question with no answers does not affect credit', () => {
  const { getRecords, sendCommand } = createLecture([['Ann', '', '-kuk']]);
  for (const command of [{ type: 'back' }, ASK_COMMAND, { type: 'reveal' }]) sendCommand(command);
  expect(gradeRoom(getRecords()).students).toMatchObject([{ credit: 'yes' }]);
});

test('the export by answer includes every round, and cancelled and open questions', () => {
  const { room, sendCommand } = createTestRoom(['first']);
  const submitVote = (choice: string) => sendCommand({ type: 'vote', choice }, 'first');
  for (const step of [
    ASK_COMMAND,
    'keep',
    { type: 'cancel' },
    ASK_COMMAND,
    'keep',
    { type: 'close' },
    { type: 'reopen' },
    'update',
    { type: 'reveal' },
    ASK_COMMAND,
    'keep',
  ])
    if (typeof step === 'string') submitVote(step);
    else sendCommand(step);

  const rows = parseCsv(exportCsv('answer', roundTripRecords(room))).map((row) =>
    [row.Question, row.State, row.Round, row.Answer, row.Right, row.Final].join(),
  );
  expect(rows).toEqual([
    ',cancelled,1,No update,0,yes',
    '1,revealed,1,No update,0,no',
    '1,revealed,2,Update,1,yes',
    ',open,1,No update,1,yes',
  ]);
  expect(gradeRoom(roundTripRecords(room)).students).toMatchObject([
    { answeredCount: 1, score: { correctCount: 1, answeredCount: 1 } },
  ]);
});

test.each(['student', 'answer'] as const)('F19: the export by %s preserves accents and escapes formulas', (rowType) => {
  const names = ['Élève 学生', '=1+1', '+A1', '-A1', '@SUM(A1)', 'a,"b"', 'a;=1+1', '＝1+1'];
  const text = exportCsv(
    rowType,
    createLecture(names.map((name, index) => [name, `=2+${2 + index}`, 'u---'])).getRecords(),
  );
  expect(text.startsWith('\uFEFF')).toBe(true);
  expect(parseCsv(text).map((row) => row.Name)).toEqual([
    'Élève 学生',
    "'=1+1",
    "'+A1",
    "'-A1",
    "'@SUM(A1)",
    'a,"b"',
    "a;'=1+1",
    "'＝1+1",
  ]);
  expect(parseCsv(text)[0]!['Student ID']).toBe("'=2+2");
});

test('two students who claim one ID are flagged, regardless of case and whitespace', () => {
  const { getRecords } = createLecture([
    ['One', 'ab12', 'u---'],
    ['Two', '', 'u---'],
    ['Three', ' AB 12', 'u---'],
    ['Four', '', 'u---'],
  ]);
  expect(parseCsv(exportCsv('student', getRecords())).map((row) => [row.Name, row['Same ID as']])).toEqual([
    ['One', 'student 3 (answers overlap)'],
    ['Two', ''],
    ['Four', ''],
  ]);
});

test('computes gradebook grades on each basis over several rooms, and lists all unmatched students', () => {
  const { students } = openGradebook(createCanvasExport(['0012345', '0012346', '0012347', '0012348']));
  const rooms = [
    createLecture([
      ['Ann', '12345', 'ukuk'],
      ['Old phone', '0012346', 'uk--'],
      ['New phone', 'login2', '-uuk'],
      ['Mistyped', '0099999', 'ukuk'],
      ['No ID', '', 'ukuk'],
    ]),
    createLecture([
      ['Ann', '0012345', 'kkuk'],
      ['Brief', '0012347', 'u---'],
    ]),
  ].map(({ getRecords }) => getRecords());

  function computeReport(basis: GradingBasis, points: number) {
    const report = unwrapResult(computeColumnGrades(students, rooms, basis, points));
    return { ...report, grades: report.students.map(({ grade }) => grade) };
  }

  expect(computeReport('participation', 5)).toMatchObject({
    grades: [5, 2.5, 0, null],
    unmatchedAttendees: [{ name: 'Mistyped' }, { name: 'No ID' }],
    absent: [{ name: 'Student 4' }],
    duplicateClaims: [{ name: 'Student 2' }],
  });
  expect(computeReport('score', 10).grades).toEqual([8.75, 5, 5, null]);
  expect(computeReport('total', 8).grades).toEqual([7, 2, 1, null]);
});
