import { expect, test } from 'vitest';
import { findOtherSections, MAX_SEARCHED_ROOMS } from '#lib/client/sections.ts';
import { fillGradebook } from '#lib/formats/gradebooks/gradebook-sink.ts';
import { createFraction, scaleToPoints } from '#lib/grading/fraction.ts';
import { listStudentAdjustments } from '#lib/grading/adjustment-descriptions.ts';
import { isDelivered } from '#lib/grading/grade-sink.ts';
import type { GradingBasis } from '#lib/grading/course-grades.ts';
import { computeColumnGrades, findUngradableReason } from '#lib/grading/column-grades.ts';
import { describeScore } from '#lib/formats/reports/grade-annotations.ts';
import { searchRoster } from '#lib/room/roster/roster-queries.ts';
import { buildRosterSlice } from '#lib/room/roster/slices.ts';
import { decideCommand } from '#lib/room/core/decide-command.ts';
import { MAX_ADJUSTMENTS } from '#lib/room/adjustments/commands.ts';
import { buildLeaderboard } from '#lib/room/voting/leaderboard.ts';
import { buildStudentInfoSlice } from '#lib/room/core/private-slices.ts';
import { createCanvasExport } from '#tests/support/gradebook-exports.ts';
import { buildGradedRoom, type GradedRoom, parseCsv, exportCsv } from '#tests/support/graded-room.ts';
import { openGradebook, unwrapResult } from '#tests/support/gradebook-fill.ts';

const GRADEBOOK = openGradebook(createCanvasExport(['A1', 'A2', 'A3']));

/** Throws an Error with the message of any rejection. */
function computeReport(rooms: GradedRoom[], basis: GradingBasis, points = 10) {
  const records = rooms.map((room, index) => room.getRecords(`ROOM${index}`));
  const report = unwrapResult(computeColumnGrades(GRADEBOOK.students, records, basis, points));
  return { ...report, grades: report.students.map(({ grade }) => grade) };
}

/** Formats each row of the export by student as "name, ID, answered of asked, correct of scored, credit". */
function listExportRows(room: GradedRoom) {
  return parseCsv(exportCsv('student', room.getRecords())).map(
    (row) =>
      `${row.Name}, ${row['Student ID']}, ${row['Questions answered']} of ${row['Questions asked']}, ` +
      `${row.Right} of ${row['Scored answers']}, ${row.Credit}`,
  );
}

test('questions that received no answers are not counted until they are restored', () => {
  const room = buildGradedRoom([
    { name: 'Ann', id: 'A1', marks: '--rr' },
    { name: 'Bo', id: 'A2', marks: '--rr' },
  ]);
  expect(listExportRows(room)).toEqual(['Ann, A1, 2 of 2, 2 of 2, yes', 'Bo, A2, 2 of 2, 2 of 2, yes']);
  for (const basis of ['participation', 'score', 'total'] as const)
    expect(computeReport([room], basis).grades).toEqual([10, 10, null]);

  room.adjustQuestion('restore', 0);
  expect(listExportRows(room)[0]).toBe('Ann, A1, 2 of 3, 2 of 2, no');
});

test('a dropped question is excluded from the export totals, a browser’s private score and the leaderboard', () => {
  const room = buildGradedRoom([{ name: 'Ann', id: 'A1', marks: 'rwr' }]);
  room.adjustQuestion('drop', 0);
  expect(parseCsv(exportCsv('student', room.getRecords()))).toMatchObject([{ Right: '1', Q1: '', Q2: '0', Q3: '1' }]);
  expect(parseCsv(exportCsv('answer', room.getRecords())).map(({ State }) => State)).toEqual([
    'dropped',
    'revealed',
    'revealed',
  ]);
  expect(buildStudentInfoSlice(room.room, 'Ann')!.score).toEqual({ correctCount: 1, answeredCount: 2 });
  expect(buildLeaderboard(room.room).topEntries).toMatchObject([{ correctCount: 1 }]);

  room.undoAdjustment();
  expect(buildStudentInfoSlice(room.room, 'Ann')!.score).toEqual({ correctCount: 2, answeredCount: 3 });
});

test('a student who moves to a second browser has one row with all of their answers', () => {
  const room = buildGradedRoom([
    { name: 'Phone', id: 'A1', marks: 'rr--' },
    { name: 'Laptop', id: 'a1', marks: '--rr' },
  ]);
  expect(listExportRows(room)).toEqual(['Phone, A1, 4 of 4, 4 of 4, yes']);
  for (const basis of ['participation', 'score', 'total'] as const)
    expect(computeReport([room], basis)).toMatchObject({
      grades: [10, null, null],
      overlapping: [],
      lateIds: [],
    });
  expect(buildStudentInfoSlice(room.room, 'Laptop')!.score).toEqual({ correctCount: 2, answeredCount: 2 });
});

test('a browser that claims an ID after the end, with incorrect answers, is flagged and lowers no grade', () => {
  const room = buildGradedRoom([
    { name: 'Other', marks: 'wwww', lateId: 'A1' },
    { name: 'Ann', id: 'A1', marks: 'rrrr' },
  ]);
  expect(listExportRows(room)).toEqual(['Ann, A1, 4 of 4, 4 of 4, yes']);
  expect(parseCsv(exportCsv('student', room.getRecords()))[0]!['Same ID as']).toBe(
    'student 1 (answers overlap, ID given after a reveal)',
  );
  const flaggedStudents = [{ name: 'Student 1' }];
  for (const basis of ['participation', 'score', 'total'] as const)
    expect(computeReport([room], basis)).toMatchObject({
      grades: [10, null, null],
      overlapping: flaggedStudents,
      lateIds: flaggedStudents,
    });
});

test('an ID is late only if it changes after the reveal of a question that the browser answered, and until it is confirmed', () => {
  const room = buildGradedRoom([
    { name: 'Respelled', id: 'A1', marks: 'r', lateId: 'a1' },
    { name: 'No answer', marks: '-', lateId: 'A2' },
    { name: 'Changed', id: 'A9', marks: 'r', lateId: 'A3' },
  ]);
  expect(room.getGrades().students.map(({ hasLateId }) => hasLateId)).toEqual([false, false, true]);
  room.applyAdjustment({ type: 'set-id', student: 3, studentId: 'A3' });
  expect(room.getGrades().students[2]).toMatchObject({ hasLateId: false });
});

test('the export reports the highest accuracy if it differs from that of the highest score', () => {
  const room = buildGradedRoom([
    { name: 'Phone', id: 'A1', marks: 'rr--' },
    { name: 'Laptop', id: 'A1', marks: '--rw' },
  ]);
  expect(parseCsv(exportCsv('student', room.getRecords()))).toMatchObject([
    { Right: '3', 'Scored answers': '4', 'Same ID as': 'student 2 (best share 2 of 2)' },
  ]);
  expect([computeReport([room], 'score').grades[0], computeReport([room], 'total').grades[0]]).toEqual([10, 7.5]);
});

test('three browsers count together only after a merge, which a later claimant does not join', () => {
  const room = buildGradedRoom([
    { name: 'One', id: 'A1', marks: 'rw---' },
    { name: 'Two', id: 'A1', marks: '--r--' },
    { name: 'Three', id: 'A1', marks: '-r-r-' },
    { name: 'Other', marks: 'ww--w' },
  ]);
  expect(listExportRows(room)[0]).toBe('One, A1, 3 of 5, 3 of 3, no');
  room.applyAdjustment({ type: 'merge', students: [1, 2, 3] });
  expect(listExportRows(room)[0]).toBe('One, A1, 4 of 5, 4 of 4, yes');
  expect(room.getGrades().students[0]).toMatchObject({ hasOverlap: false });

  room.sendCommand({ type: 'identify', studentId: 'A1' }, 'Other');
  expect(listExportRows(room)).toEqual(['One, A1, 4 of 5, 4 of 4, yes']);
  expect(room.getGrades().students[0]).toMatchObject({ hasOverlap: true });
});

test('a student client cannot change an ID that the instructor set by a correction, a merge or a split', () => {
  const room = buildGradedRoom([
    { name: 'Typo', id: 'A22', marks: 'r-' },
    { name: 'First', id: 'A1', marks: 'r-' },
    { name: 'Second', marks: '-r' },
    { name: 'Other', id: 'A1', marks: 'ww' },
  ]);
  room.applyAdjustment({ type: 'set-id', student: 1, studentId: ' A2 ' });
  room.applyAdjustment({ type: 'merge', students: [3, 2] });
  room.applyAdjustment({ type: 'split', student: 4 });
  const expected = ['Typo, A2, 1 of 2, 1 of 1, no', 'First, A1, 2 of 2, 2 of 2, yes', 'Other, , 2 of 2, 0 of 2, yes'];
  expect(listExportRows(room)).toEqual(expected);

  for (const token of ['Typo', 'First', 'Second', 'Other']) {
    expect(room.sendCommand({ type: 'identify', studentId: 'A3' }, token)).toHaveProperty('rejected');
    expect(buildStudentInfoSlice(room.room, token)).toMatchObject({ hasId: true });
  }
  expect(listExportRows(room)).toEqual(expected);

  room.undoAdjustment(0);
  expect(room.sendCommand({ type: 'identify', studentId: 'A3' }, 'Typo')).toHaveProperty('type', 'identified');
});

test('browsers that were merged without an ID take the first ID that either submits', () => {
  const room = buildGradedRoom([
    { name: 'One', marks: 'r-' },
    { name: 'Two', marks: '-r' },
  ]);
  room.applyAdjustment({ type: 'merge', students: [1, 2] });
  room.sendCommand({ type: 'identify', studentId: 'A1' }, 'Two');
  expect(listExportRows(room)).toEqual(['One, A1, 2 of 2, 2 of 2, yes']);
});

test.for([1, 2])('splitting browser %i from a merge restores each browser’s original ID', (student) => {
  const room = buildGradedRoom([
    { name: 'Ann', id: 'A1', marks: 'r' },
    { name: 'Bo', id: 'A2', marks: 'w' },
    { name: 'Claims Ann', id: 'A1', marks: '-' },
    { name: 'Claims Bo', id: 'A2', marks: '-' },
  ]);
  const expected = listExportRows(room);
  room.applyAdjustment({ type: 'merge', students: [1, 2] });
  room.applyAdjustment({ type: 'split', student });
  expect(listExportRows(room)).toEqual(expected);
});

test('three sections of one lecture give a student their best grade, not a third of the points', () => {
  const rooms = [
    buildGradedRoom([{ name: 'Ann', id: 'A1', marks: 'rrrr' }]),
    buildGradedRoom([{ name: 'Bo', id: 'A2', marks: 'rr' }]),
    buildGradedRoom([
      { name: 'Cy', id: 'A3', marks: 'rww' },
      { name: 'Ann', id: 'login1', marks: 'w--' },
    ]),
  ];
  expect(computeReport(rooms, 'participation', 9).grades).toEqual([3, 3, 3]);
  for (const room of rooms) room.applyAdjustment({ type: 'set-lecture', lectureKey: 'Week 1' });
  expect(computeReport(rooms, 'participation', 9)).toMatchObject({
    grades: [9, 9, 9],
    lectures: [{ key: 'Week 1', codes: ['ROOM0', 'ROOM1', 'ROOM2'] }],
  });
  expect(computeReport(rooms, 'total', 9).grades).toEqual([9, 9, 3]);
});

test('an absent student can be excused, under any ID that matches their row', () => {
  const firstRoom = buildGradedRoom([{ name: 'Ann', id: 'A1', marks: 'rr' }]);
  const secondRoom = buildGradedRoom([
    { name: 'Ann', id: 'A1', marks: 'w-' },
    { name: 'Bo', id: 'A2', marks: 'rw' },
  ]);
  for (const studentId of ['login2', 'A3', 'A4']) firstRoom.applyAdjustment({ type: 'excuse', studentId });
  expect(listExportRows(firstRoom)[1]).toBe(', login2, 0 of 2, 0 of 0, excused');
  expect(computeReport([firstRoom, secondRoom], 'total')).toMatchObject({
    grades: [5, 5, null],
    absent: [{ name: 'Student 3' }],
    unmatchedAttendees: [{ studentId: 'A4', number: null }],
  });

  secondRoom.applyAdjustment({ type: 'excuse', studentId: 'A3' });
  expect(computeReport([firstRoom, secondRoom], 'total')).toMatchObject({
    grades: [5, 5, 'excused'],
    absent: [],
  });
});

test('a student who voted only on an unscored question is present, and is listed as ungraded', () => {
  const browsers = [
    { name: 'Ann', id: 'A1', marks: '-r' },
    { name: 'Bo', id: 'A2', marks: 'r-' },
    { name: 'Cy', id: 'A3', marks: '--' },
  ];
  const room = buildGradedRoom(browsers, { unscoredIndexes: [1] });
  expect(room.getGrades().students.map(describeScore)).toEqual(['present', '1 of 1', 'absent']);
  expect(computeReport([room], 'score')).toMatchObject({
    grades: [null, 10, null],
    absent: [],
    ungraded: [{ name: 'Student 1' }, { name: 'Student 3' }],
  });
});

test('reports why a room contributes no grades to a gradebook', () => {
  const browsers = [{ name: 'Ann', marks: 'r' }];
  const rooms = [
    buildGradedRoom(browsers),
    buildGradedRoom(browsers, { rehearsal: true }),
    buildGradedRoom([]),
    buildGradedRoom([], { questionCount: 1 }),
  ];
  expect(rooms.map((room) => findUngradableReason(room.getRecords()))).toEqual([
    null,
    expect.stringContaining('rehearsal'),
    expect.stringContaining('no revealed question'),
    expect.stringContaining('only dropped questions'),
  ]);
});

test('a grade halfway between two hundredths is rounded up', () => {
  expect(scaleToPoints(createFraction(1, 2), 2.01)).toBe(1.01);
  expect(scaleToPoints(createFraction(2, 3), 10)).toBe(6.67);
});

test('only a host can adjust grades, with its number as the author, even when the log is full', () => {
  const { room, sendCommand, applyAdjustment } = buildGradedRoom([{ name: 'Ann', id: 'A1', marks: 'r' }]);
  const adjustment = { type: 'excuse', studentId: 'A1' } as const;
  expect(applyAdjustment(adjustment, 'Ann')).toHaveProperty('rejected', 'not-host');
  sendCommand({ type: 'request-pairing' }, 'tablet');
  sendCommand({ type: 'pair', code: room.pairings.get('tablet') });

  const context = { principal: { token: 'tablet' }, now: 0, randomBelow: () => 0, isLogFull: true };
  expect(decideCommand(room, { type: 'adjust', id: 'adjusting', adjustment }, context)).toMatchObject({
    author: 2,
  });
  applyAdjustment(adjustment);
  expect(applyAdjustment({ type: 'excuse', studentId: 'a1' })).toBeNull();
  const undoCommand = { type: 'undo-adjustment', id: 'undoing', adjustmentId: room.seq } as const;
  expect(decideCommand(room, undoCommand, context)).toMatchObject({ type: 'adjustment-undone', author: 2 });
});

test('rejects an invalid adjustment and reports the cause', () => {
  const room = buildGradedRoom([
    { name: 'Ann', marks: 'r' },
    { name: 'Removed', marks: 'r' },
  ]);
  room.sendCommand({ type: 'remove', student: 2, includeLater: false });
  const rejections = [
    room.applyAdjustment({ type: 'set-id', student: 0, studentId: 'A1' }),
    room.applyAdjustment({ type: 'merge', students: [1, 2] }),
    room.applyAdjustment({ type: 'excuse', studentId: ' ' }),
    room.applyAdjustment({ type: 'drop', question: 1 }),
    room.applyAdjustment({ type: 'set-lecture', lectureKey: 'x'.repeat(61) }),
  ];
  expect(rejections).toMatchObject(
    [/no student 0/, /2 is removed/, /student’s ID/, /revealed question/, /60 characters/].map((message) => ({
      message: expect.stringMatching(message),
    })),
  );
  expect([
    room.applyAdjustment({ type: 'merge', students: [1, 1] }),
    room.applyAdjustment({ type: 'split', student: 1 }),
  ]).toEqual([null, null]);
});

test('a room with MAX_ADJUSTMENTS adjustments accepts another after an undo', () => {
  const room = buildGradedRoom([]);
  for (let index = 0; index < MAX_ADJUSTMENTS; index++)
    room.applyAdjustment({ type: 'set-lecture', lectureKey: `${index}` });
  expect(room.applyAdjustment({ type: 'excuse', studentId: 'A1' })).toHaveProperty('rejected', 'too-many');
  room.undoAdjustment();
  expect(room.applyAdjustment({ type: 'excuse', studentId: 'A1' })).toHaveProperty('type', 'adjusted');
});

test('a section with no scored question is rejected, so that its students do not receive 0', () => {
  const rooms = [
    buildGradedRoom([{ name: 'Ann', id: 'A1', marks: 'r' }], { unscoredIndexes: [0] }),
    buildGradedRoom([{ name: 'Bo', id: 'A2', marks: 'r' }]),
  ];
  expect(() => computeReport(rooms, 'total')).not.toThrow();
  for (const room of rooms) room.applyAdjustment({ type: 'set-lecture', lectureKey: 'Week 1' });
  expect(() => computeReport(rooms, 'total')).toThrow('Room ROOM0 has no scored question');
  expect(computeReport(rooms, 'participation')).toMatchObject({
    grades: [10, 10, null],
  });
});

test('a student who submitted a number in one browser and a login in another is graded once, and is listed in mixedIds', () => {
  const room = buildGradedRoom([
    { name: 'Ann', id: 'A1', marks: 'r-' },
    { name: 'Ann’s laptop', id: 'login1', marks: '-r' },
    { name: 'Bo', id: 'A2', marks: 'r-' },
    { name: 'Bo’s laptop', id: 'a2', marks: '-r' },
  ]);
  expect(computeReport([room], 'total')).toMatchObject({
    grades: [10, 10, null],
    mixedIds: [{ name: 'Student 1' }],
  });
});

function listExcusedIds(room: GradedRoom) {
  return room.getGrades().students.flatMap(({ credit, studentId }) => (credit === 'excused' ? studentId : []));
}

test('an excuse follows its student through a correction and its undo, but not through an ID change by the student client', () => {
  const room = buildGradedRoom([{ name: 'Ann', id: 'A1', marks: 'w' }]);
  expect(room.applyAdjustment({ type: 'excuse', studentId: 'A2', student: 1 })).toHaveProperty('rejected');
  room.applyAdjustment({ type: 'excuse', studentId: 'A1', student: 1 });
  room.applyAdjustment({ type: 'set-id', student: 1, studentId: 'A2' });
  expect(computeReport([room], 'total')).toMatchObject({
    grades: [null, 'excused', null],
  });
  expect(listStudentAdjustments(room.room.adjustments, room.getGrades().students[0]!)).toHaveLength(2);
  room.undoAdjustment();
  expect(listExcusedIds(room)).toEqual(['A1']);
  room.sendCommand({ type: 'identify', studentId: 'A3' }, 'Ann');
  expect(listExcusedIds(room)).toEqual(['A1']);
  room.undoAdjustment();
  expect(listExcusedIds(room)).toEqual([]);
});

test('an excuse follows its student when an earlier correction is undone, and through a merge', () => {
  const room = buildGradedRoom([
    { name: 'Ann', id: 'A1', marks: 'w' },
    { name: 'Bo', id: 'A3', marks: 'w' },
  ]);
  room.applyAdjustment({ type: 'set-id', student: 1, studentId: 'A2' });
  room.applyAdjustment({ type: 'excuse', studentId: 'A2', student: 1 });
  expect(listExcusedIds(room)).toEqual(['A2']);
  room.undoAdjustment(0);
  expect(listExcusedIds(room)).toEqual(['A1']);
  room.applyAdjustment({ type: 'merge', students: [2, 1] });
  expect(listExcusedIds(room)).toEqual(['A3']);
  room.applyAdjustment({ type: 'split', student: 2 });
  expect(listExcusedIds(room)).toEqual(['A1']);
});

test('an excuse stays with the ID if it names no browser, or if its browser is split off as another person', () => {
  const room = buildGradedRoom([
    { name: 'Typo', id: 'A1', marks: 'w' },
    { name: 'Other', id: 'A2', marks: 'w' },
    { name: 'Bo', id: 'A2', marks: 'w' },
  ]);
  room.applyAdjustment({ type: 'excuse', studentId: 'A1' });
  room.applyAdjustment({ type: 'excuse', studentId: 'A2', student: 2 });
  room.applyAdjustment({ type: 'split', student: 2 });
  for (const student of [1, 2]) room.applyAdjustment({ type: 'set-id', student, studentId: `B${student}` });
  expect(listExcusedIds(room)).toEqual(['A2', 'A1']);
});

test.for([
  ['4.00', 'ww', true],
  ['', 'ww', true],
  ['6.00', 'rw', true],
  ['B+', 'rr', true],
  ['4.00', 'rw', false],
  ['', 'rw', false],
] as const)(
  'for the existing cell "%s", an unconfirmed late ID with marks %s is withheld: %s',
  ([cell, marks, isWithheld]) => {
    const gradebook = openGradebook(`Name,Number,Quiz\nAnn,A1,${cell}\nBo,A2,7\n`, 'Number');
    const room = buildGradedRoom([
      { name: 'Late', marks, lateId: 'A1' },
      { name: 'Bo', id: 'A2', marks: 'ww' },
      { name: 'Claims Bo', marks: 'ww', lateId: 'A2' },
    ]);
    function fillColumn() {
      const { students } = unwrapResult(computeColumnGrades(gradebook.students, [room.getRecords()], 'total', 10));
      return fillGradebook(gradebook, { index: 2, title: 'Quiz', points: 10 }, students);
    }
    const { text, outcomes } = fillColumn();
    expect(outcomes.filter(({ status }) => status === 'withheld')).toMatchObject(
      isWithheld ? [{ oldValue: cell }] : [],
    );
    expect(text.includes('A1')).toBe(!isWithheld);
    expect(text).toContain('A2,0.00');

    room.applyAdjustment({ type: 'set-id', student: 1, studentId: 'A1' });
    expect(fillColumn().outcomes.map(isDelivered)).toEqual([true, true]);
  },
);

test('the roster retains a browser’s earlier IDs, and search matches them', () => {
  const { room, sendCommand } = buildGradedRoom([{ name: 'Ann', id: 'A1', marks: 'r', lateId: 'a1' }]);
  for (const studentId of ['A2', 'A3']) sendCommand({ type: 'identify', studentId }, 'Ann');
  expect(searchRoster(buildRosterSlice(room), 'A1')).toMatchObject([{ earlierIds: ['a1', 'A2'], studentId: 'A3' }]);
});

test('a lecture has the weight of its longest section, and a student earns their ratio in the section that they attended', () => {
  const rooms = [
    buildGradedRoom([{ name: 'Bo', id: 'A2', marks: 'rrrr' }]),
    buildGradedRoom([{ name: 'Ann', id: 'A1', marks: 'rw' }]),
    buildGradedRoom([{ name: 'Ann', id: 'A1', marks: 'rrrrww' }]),
  ];
  for (const room of rooms.slice(0, 2)) room.applyAdjustment({ type: 'set-lecture', lectureKey: 'Week 1' });
  expect(computeReport(rooms, 'total').grades).toEqual([6, 4, null]);
});

test('the section search fetches only the rooms nearest in date', async () => {
  const rooms = Array.from({ length: 300 }, (_, timestamp) => ({ code: `${timestamp}`, timestamp }));
  const fetchedCodes: string[] = [];
  const codes = await findOtherSections(rooms, '100', 'Week 1', (code) => {
    fetchedCodes.push(code);
    return Promise.resolve({ 99: 'WEEK 1', 101: 'Week 2', 103: 'Week 1' }[code] ?? null);
  });
  expect(codes).toEqual(['99', '103']);
  expect(fetchedCodes).toHaveLength(MAX_SEARCHED_ROOMS);
});
