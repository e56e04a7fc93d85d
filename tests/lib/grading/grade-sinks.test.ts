// The contract of `GradeSink`, on every implementation.
import { expect, test } from 'vitest';
import { createGradebookSink } from '#lib/formats/gradebooks/gradebook-sink.ts';
import { createCsvSink } from '#lib/formats/reports/csv-sink.ts';
import { computeColumnGrades } from '#lib/grading/column-grades.ts';
import type { DeliveryOutcome, FileWriter } from '#lib/grading/grade-sink.ts';
import { computeRoomResults } from '#lib/grading/room-results.ts';
import {
  createBlackboardExport,
  createBrightspaceExport,
  createCanvasExport,
  createGradescopeExport,
  createMoodleExport,
} from '#tests/support/gradebook-exports.ts';
import { openGradebook, unwrapResult } from '#tests/support/gradebook-fill.ts';
import { buildGradedRoom, parseCsv } from '#tests/support/graded-room.ts';

const STUDENT_IDS = ['A1', 'A2', 'A3'];
/** One point for each counted question, so that every destination holds a student's number of correct answers. */
const MAX_POINTS = 4;
const EXPECTED_POINTS = [3, 4, 1];

/** A1 uses two disjoint browsers, A2 is also claimed by an overlapping one, A3 has a corrected ID, and Q5 is dropped. */
function buildRecords() {
  const room = buildGradedRoom([
    { name: 'Phone', id: 'A1', marks: 'rw--r' },
    { name: 'Laptop', id: 'a1', marks: '--rr-' },
    { name: 'Bo', id: 'A2', marks: 'rrrrw' },
    { name: 'Claims Bo', id: 'A2', marks: 'wrwww' },
    { name: 'Typo', id: 'A33', marks: 'w-r-r' },
  ]);
  room.applyAdjustment({ type: 'set-id', student: 5, studentId: 'A3' });
  room.adjustQuestion('drop', 4);
  return room.getRecords();
}

const RECORDS = buildRecords();

interface SinkCase {
  name: string;
  deliverGrades: (writeFile: FileWriter) => Promise<DeliveryOutcome[]>;
  /** Returns a student's points from their `rows` in the delivered file. */
  readPoints: (rows: Record<string, string>[]) => number;
}

function createGradebookCase(createExport: (ids: string[]) => string, studentIds = STUDENT_IDS): SinkCase {
  const gradebook = openGradebook(createExport(studentIds));
  const target = { index: null, title: 'Lecture', points: MAX_POINTS };
  const grades = unwrapResult(computeColumnGrades(gradebook.students, [RECORDS], 'total', MAX_POINTS));
  return {
    name: `the gradebook file for ${gradebook.layout.system}`,
    deliverGrades: (writeFile) => createGradebookSink(gradebook, target, writeFile).deliverGrades(grades),
    readPoints: ([row = {}]) => Number(Object.entries(row).find(([title]) => title.startsWith('Lecture'))?.[1]),
  };
}

const SINK_CASES: SinkCase[] = [
  {
    name: 'the CSV by student',
    deliverGrades: (writeFile) => createCsvSink('student', writeFile).deliverGrades(computeRoomResults(RECORDS)),
    readPoints: ([row]) => Number(row?.Right),
  },
  {
    name: 'the CSV by answer',
    deliverGrades: (writeFile) => createCsvSink('answer', writeFile).deliverGrades(computeRoomResults(RECORDS)),
    readPoints: (rows) =>
      rows.filter(({ State, Final, Right }) => State === 'revealed' && Final === 'yes' && Right === '1').length,
  },
  ...[
    createCanvasExport,
    createMoodleExport,
    createBlackboardExport,
    createBrightspaceExport,
    createGradescopeExport,
  ].map((createExport) => createGradebookCase(createExport)),
];

const failWrite: FileWriter = () => Promise.reject(new Error('The disk is full.'));

test.for(SINK_CASES)('$name delivers the computed points, with an outcome for each student', async (sinkCase) => {
  let text = '';
  const outcomes = await sinkCase.deliverGrades((lines) => {
    text = [...lines].join('');
    return Promise.resolve();
  });

  const rowsByStudent = STUDENT_IDS.map((id) =>
    // Brightspace prefixes an ID with "#".
    parseCsv(text).filter((row) => Object.values(row).some((cell) => cell === id || cell === `#${id}`)),
  );
  expect(rowsByStudent.map(sinkCase.readPoints)).toEqual(EXPECTED_POINTS);
  expect(outcomes).toEqual(STUDENT_IDS.map(() => ({ status: 'delivered' })));
});

test.for(SINK_CASES)('$name reports no outcome if its file cannot be written', async ({ deliverGrades }) => {
  await expect(deliverGrades(failWrite)).rejects.toThrow('The disk is full.');
});

test('the gradebook sink writes no file if no student has a grade', async () => {
  expect(await createGradebookCase(createCanvasExport, ['B1']).deliverGrades(failWrite)).toEqual([
    { status: 'omitted' },
  ]);
});
