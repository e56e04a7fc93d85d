// Property tests of the grading invariants, on generated rooms.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findMaxWeightDisjointSets } from '#lib/grading/disjoint-pair.ts';
import type { Fraction } from '#lib/grading/fraction.ts';
import { type GradingBasis, computeGrades } from '#lib/grading/course-grades.ts';
import { gradeRoom, type RoomGrades } from '#lib/grading/room-grades.ts';
import type { RequestedChange } from '#lib/room/adjustments/change-schema.ts';
import { buildRecords } from '#lib/room/voting/records.ts';
import { replayEvents } from '#lib/room/core/replay.ts';
import { type BrowserSpec, buildGradedRoom, type GradedRoom, parseCsv, exportCsv } from '#tests/support/graded-room.ts';

const STUDENT_IDS = ['a', 'b', 'c'];
const GRADING_BASES: GradingBasis[] = ['participation', 'score', 'total'];
const QUESTION_COUNT = 6;
const QUESTION_INDEXES = Array.from({ length: QUESTION_COUNT }, (_, index) => index);

const anyId = fc.constantFrom(...STUDENT_IDS);
const anyMarks = fc
  .array(fc.constantFrom('-', '-', '-', 'r', 'r', 'w'), {
    minLength: QUESTION_COUNT,
    maxLength: QUESTION_COUNT,
  })
  .map((marks) => marks.join(''));
const anyIndex = fc.nat(QUESTION_COUNT - 1);

function createBrowsersArbitrary(prefix: string, minLength: number) {
  const anyBrowser = fc.record({
    id: fc.option(anyId, { nil: undefined }),
    marks: anyMarks,
    lateId: fc.oneof({ arbitrary: fc.constant(undefined), weight: 4 }, { arbitrary: anyId, weight: 1 }),
  });
  return fc
    .array(anyBrowser, { minLength, maxLength: 6 })
    .map((browsers) => browsers.map((spec, index): BrowserSpec => ({ ...spec, name: `${prefix}${index}` })));
}

/** `firstIndex` and `secondIndex` index the spec's own browsers, and `firstIndex` also indexes its questions. */
const anyAction = fc.record({
  type: fc.constantFrom('set-id', 'merge', 'merge', 'split', 'excuse', 'drop', 'restore', 'set-lecture'),
  firstIndex: anyIndex,
  secondIndex: anyIndex,
  id: anyId,
});
type Action = typeof anyAction extends fc.Arbitrary<infer Value> ? Value : never;

const anyRoom = fc.record({
  browsers: createBrowsersArbitrary('student ', 1),
  unscoredIndexes: fc.array(anyIndex, { maxLength: 2 }),
  actions: fc.array(anyAction, { maxLength: 5 }),
  threshold: fc.constantFrom(1, 50, 75),
});
type RoomSpec = typeof anyRoom extends fc.Arbitrary<infer Value> ? Value : never;

function createChangeRequest(room: GradedRoom, browsers: BrowserSpec[], action: Action): RequestedChange {
  const { type, firstIndex, secondIndex, id } = action;
  const getBrowserNumber = (index: number) => room.getStudentNumber(browsers[index % browsers.length]!.name);
  switch (type) {
    case 'set-id':
      return { type, student: getBrowserNumber(firstIndex), studentId: id };
    case 'merge':
      return { type, students: [getBrowserNumber(firstIndex), getBrowserNumber(secondIndex)] };
    case 'split':
      return { type, student: getBrowserNumber(firstIndex) };
    case 'excuse':
      return { type, studentId: id };
    case 'set-lecture':
      return { type, lectureKey: id };
    default:
      return { type, question: room.room.questions[firstIndex]!.id };
  }
}

/** With `isPinned`, the set of counted questions does not depend on how many browsers answer. */
function buildRoomFromSpec(
  spec: RoomSpec,
  { before = [] as BrowserSpec[], after = [] as BrowserSpec[], isPinned = false } = {},
) {
  const room = buildGradedRoom([...before, ...spec.browsers, ...after], spec);
  room.sendCommand({ type: 'update-settings', change: { threshold: spec.threshold } });
  if (isPinned) for (const index of QUESTION_INDEXES) room.adjustQuestion('restore', index);
  for (const action of spec.actions) room.applyAdjustment(createChangeRequest(room, spec.browsers, action));
  return room;
}

function convertRatioToNumber(ratio: Fraction | null | undefined) {
  return ratio ? Number(ratio.numerator) / Number(ratio.denominator) : null;
}

function listGradeRatios(rooms: GradedRoom[], id: string) {
  const total = computeGrades(rooms.map((room) => room.getRecords())).students.get(id);
  return GRADING_BASES.map((basis) => convertRatioToNumber(total?.ratios[basis]));
}

function listStudentMetrics({ students, countedQuestionCount, scoredQuestionCount }: RoomGrades) {
  return students.map(({ key, answeredCount, score, accuracy, credit, hasOverlap }) => ({
    key,
    answeredCount,
    score,
    accuracy,
    credit,
    hasOverlap,
    countedQuestionCount,
    scoredQuestionCount,
  }));
}

function omitActions(spec: RoomSpec, ...types: Action['type'][]): RoomSpec {
  return { ...spec, actions: spec.actions.filter(({ type }) => !types.includes(type)) };
}

test('each metric is the maximum over single browsers and over pairs with no question in common', async () => {
  const anyClaims = fc.array(anyMarks, { minLength: 1, maxLength: 7 });
  await fc.assert(
    fc.property(anyClaims, fc.array(anyIndex, { maxLength: 3 }), (claims, unscoredIndexes) => {
      const room = buildGradedRoom(
        claims.map((marks, index) => ({ name: `${index}`, id: 'a', marks })),
        { unscoredIndexes },
      );
      const [actual, ...otherStudents] = room.getGrades().students;

      const haveCommonQuestion = (first: string, second: string) =>
        QUESTION_INDEXES.some((index) => first[index] !== '-' && second[index] !== '-');
      const pairs = claims.flatMap((first, index) => claims.slice(index + 1).map((second) => [first, second] as const));
      const candidates = [
        ...claims.map((marks) => [marks]),
        ...pairs.filter(([first, second]) => !haveCommonQuestion(first, second)),
      ].map((members) => {
        const indexedMarks = members.flatMap((marks) => Array.from(marks, (mark, index) => ({ mark, index })));
        const submittedMarks = indexedMarks.filter(({ mark }) => mark !== '-');
        const scoredMarks = submittedMarks.filter(({ index }) => !unscoredIndexes.includes(index));
        const correctCount = scoredMarks.filter(({ mark }) => mark === 'r').length;
        return {
          submittedCount: submittedMarks.length,
          correctCount,
          answeredCount: scoredMarks.length,
          ratio: correctCount / (scoredMarks.length || 1),
        };
      });
      const findBestScore = (...keys: (keyof (typeof candidates)[number])[]) => {
        const [bestCandidate] = candidates.toSorted(
          (first, second) => keys.map((key) => second[key] - first[key]).find(Boolean) ?? 0,
        );
        return { correctCount: bestCandidate!.correctCount, answeredCount: bestCandidate!.answeredCount };
      };

      expect(otherStudents).toEqual([]);
      expect(actual).toMatchObject({
        answeredCount: Math.max(...candidates.map(({ submittedCount }) => submittedCount)),
        score: findBestScore('correctCount', 'ratio', 'answeredCount'),
        accuracy: findBestScore('ratio', 'answeredCount'),
        hasOverlap: pairs.some(([first, second]) => haveCommonQuestion(first, second)),
      });
    }),
    { numRuns: 400 },
  );
});

test('the disjoint pair search matches brute force, across several bitmap words', async () => {
  const anySet = fc.record({
    weight: fc.integer({ min: -5, max: 200 }),
    elements: fc.uniqueArray(fc.nat(15), { minLength: 5, maxLength: 12 }),
  });
  await fc.assert(
    fc.property(fc.array(anySet, { minLength: 1, maxLength: 130, size: 'max' }), (sets) => {
      const pairWeights = sets.flatMap((first, index) =>
        sets
          .slice(index + 1)
          .filter((second) => !second.elements.some((element) => first.elements.includes(element)))
          .map((second) => first.weight + second.weight),
      );
      const selectedSets = findMaxWeightDisjointSets(sets.map((set) => ({ ...set, item: set })));
      const elements = selectedSets.flatMap((set) => set.elements);
      expect(new Set(elements).size).toBe(elements.length);
      expect(selectedSets.reduce((sum, { weight }) => sum + weight, 0)).toBe(
        Math.max(...sets.map(({ weight }) => weight), ...pairWeights),
      );
    }),
  );
});

test('additional browsers lower no metric in a room and no ratio over several rooms, whatever IDs they submit', async () => {
  const anyCase = fc.record({
    spec: anyRoom,
    otherBrowsers: createBrowsersArbitrary('other ', 0),
    splitIndex: anyIndex,
  });
  await fc.assert(
    fc.property(fc.array(anyCase, { minLength: 1, maxLength: 3 }), (cases) => {
      const baselineRooms = cases.map(({ spec }) => buildRoomFromSpec(spec, { isPinned: true }));
      const roomsWithOtherBrowsers = cases.map(({ spec, otherBrowsers, splitIndex }, index) => {
        const room = buildRoomFromSpec(
          { ...spec, actions: [] },
          {
            before: otherBrowsers.slice(0, splitIndex),
            after: otherBrowsers.slice(splitIndex),
            isPinned: true,
          },
        );
        // The instructor makes the same adjustments. A request that is a no-op without the other browsers is skipped.
        const referenceRoom = buildRoomFromSpec({ ...spec, actions: [] }, { isPinned: true });
        for (const action of spec.actions)
          if (referenceRoom.applyAdjustment(createChangeRequest(referenceRoom, spec.browsers, action)))
            room.applyAdjustment(createChangeRequest(room, spec.browsers, action));

        for (const expected of baselineRooms[index]!.getGrades().students.filter(({ key }) => key !== null)) {
          const actual = room.getGrades().students.find(({ key }) => key === expected.key)!;
          expect(actual.answeredCount).toBeGreaterThanOrEqual(expected.answeredCount);
          expect(actual.score.correctCount).toBeGreaterThanOrEqual(expected.score.correctCount);
          expect(actual.accuracy.correctCount / (actual.accuracy.answeredCount || 1)).toBeGreaterThanOrEqual(
            expected.accuracy.correctCount / (expected.accuracy.answeredCount || 1),
          );
          if (expected.credit !== 'no') expect(actual.credit).toBe(expected.credit);
        }
        return room;
      });

      for (const id of STUDENT_IDS) {
        const actual = listGradeRatios(roomsWithOtherBrowsers, id);
        listGradeRatios(baselineRooms, id).forEach((ratio, index) =>
          expect(actual[index] ?? 0).toBeGreaterThanOrEqual(ratio ?? 0),
        );
      }
    }),
    { numRuns: 200 },
  );
});

test('dropping a question yields the grades of a room in which it was never asked', async () => {
  await fc.assert(
    fc.property(anyRoom, anyIndex, (spec, index) => {
      const room = buildRoomFromSpec(omitActions(spec, 'drop', 'restore'), { isPinned: true });
      const records = room.getRecords();
      const expected = gradeRoom({ ...records, questions: records.questions.toSpliced(index, 1) });
      room.adjustQuestion('drop', index);
      expect(listStudentMetrics(room.getGrades())).toEqual(listStudentMetrics(expected));
    }),
  );
});

test('a question is dropped by default if and only if it has no answers, or under a tenth of the maximum answer count', async () => {
  const anyAnswerCounts = fc.array(fc.oneof(fc.nat(4), fc.nat(41)), { minLength: 1, maxLength: 5 });
  await fc.assert(
    fc.property(anyAnswerCounts, (answerCounts) => {
      const maxAnswerCount = Math.max(...answerCounts);
      const browsers = Array.from({ length: maxAnswerCount }, (_, index) => ({
        name: `${index}`,
        marks: answerCounts.map((count) => (index < count ? 'r' : '-')).join(''),
      }));
      const room = buildGradedRoom(browsers, { questionCount: answerCounts.length });
      expect(room.getGrades().questions.map(({ dropReason }) => dropReason)).toEqual(
        answerCounts.map((count) => (count === 0 || count < maxAnswerCount / 10 ? 'few-answers' : null)),
      );
      answerCounts.forEach((_, index) => room.adjustQuestion('restore', index));
      expect(room.getGrades().countedQuestionCount).toBe(answerCounts.length);
    }),
    { examples: [[[20, 2, 1]], [[21, 2, 3]], [[0]]] },
  );
});

test('a rehearsal, with its simulated students, changes no total', async () => {
  await fc.assert(
    fc.property(anyRoom, createBrowsersArbitrary('participant ', 1), (spec, participants) => {
      const room = buildRoomFromSpec(spec);
      const rehearsal = buildGradedRoom(participants, { rehearsal: true });
      for (const id of STUDENT_IDS) expect(listGradeRatios([rehearsal, room], id)).toEqual(listGradeRatios([room], id));
      expect(rehearsal.applyAdjustment({ type: 'set-id', student: 1, studentId: 'a' })).toHaveProperty(
        'rejected',
        'no-student',
      );
    }),
    { numRuns: 40 },
  );
});

test('excusing a lecture yields the total of a course without any of its sections', async () => {
  await fc.assert(
    fc.property(fc.array(anyRoom, { minLength: 3, maxLength: 4 }), anyId, (specs, id) => {
      const [firstSection, secondSection, ...otherRooms] = specs.map((spec) =>
        buildRoomFromSpec(omitActions(spec, 'set-lecture')),
      );
      for (const section of [firstSection!, secondSection!])
        section.applyAdjustment({ type: 'set-lecture', lectureKey: 'Week 1' });
      firstSection!.applyAdjustment({ type: 'excuse', studentId: id.toUpperCase() });
      const expected = listGradeRatios(otherRooms, id);
      const isInOtherRooms = computeGrades(otherRooms.map((room) => room.getRecords())).students.has(id);
      const actual = listGradeRatios([firstSection!, secondSection!, ...otherRooms], id);
      if (isInOtherRooms) expect(actual).toEqual(expected);
      else expect(actual.filter(Boolean)).toEqual([]);
    }),
  );
});

test('a student’s best section of a lecture counts', async () => {
  await fc.assert(
    fc.property(fc.array(anyRoom, { minLength: 2, maxLength: 3 }), anyId, (specs, id) => {
      const sections = specs.map((spec) => buildRoomFromSpec(omitActions(spec, 'set-lecture', 'excuse')));
      sections.forEach((room, index) =>
        room.applyAdjustment({ type: 'set-lecture', lectureKey: index ? 'week  1' : 'Week 1' }),
      );
      expect(listGradeRatios(sections, id).map((ratio) => ratio ?? 0)).toEqual(
        GRADING_BASES.map((_, index) => Math.max(...sections.map((room) => listGradeRatios([room], id)[index] ?? 0))),
      );
    }),
  );
});

test('each adjustment is an event with its author, and undoing it is equivalent to omitting that event from the log', async () => {
  await fc.assert(
    fc.property(anyRoom, fc.array(fc.boolean(), { minLength: 5, maxLength: 5 }), (spec, shouldUndo) => {
      const room = buildRoomFromSpec(spec);
      const events = room.eventLog.filter((event) => event.type === 'adjusted');
      expect(room.room.adjustments.map(({ author, change }) => ({ author, change }))).toEqual(
        events.map(({ change }) => ({ author: 1, change })),
      );

      const undoneEvents = new Set<unknown>(events.filter((_, index) => shouldUndo[index]));
      const expected = gradeRoom(buildRecords(replayEvents(room.eventLog.filter((event) => !undoneEvents.has(event)))));
      for (const { id } of room.room.adjustments.filter((_, index) => shouldUndo[index]))
        expect(room.sendCommand({ type: 'undo-adjustment', adjustmentId: id })).toMatchObject({
          author: 1,
          adjustment: id,
        });
      expect(room.getGrades()).toEqual(expected);
      expect(gradeRoom(buildRecords(replayEvents(room.eventLog)))).toEqual(expected);
    }),
  );
});

test('the exports by student and by answer agree', async () => {
  await fc.assert(
    fc.property(anyRoom, (spec) => {
      const room = buildRoomFromSpec(spec);
      const { students, questions } = room.getGrades();
      const rows = parseCsv(exportCsv('student', room.getRecords()));
      const finalAnswers = parseCsv(exportCsv('answer', room.getRecords())).filter(
        ({ State, Final }) => State === 'revealed' && Final === 'yes',
      );

      expect(
        rows.map((row) => [row['Questions answered'], row['Scored answers'], row.Right, row.Credit].join()),
      ).toEqual(
        students.map(({ answeredCount, score, credit }) =>
          [answeredCount, score.answeredCount, score.correctCount, credit].join(),
        ),
      );
      for (const row of rows) {
        const studentAnswers = finalAnswers.filter(({ Student }) => Student === row.Student);
        const scoredAnswers = studentAnswers.filter(({ Scored }) => Scored === 'yes');
        expect(`${scoredAnswers.length}`).toBe(row['Scored answers']);
        expect(`${scoredAnswers.filter(({ Right }) => Right === '1').length}`).toBe(row.Right);
        expect(Object.values(row).slice(-QUESTION_COUNT)).toEqual(
          questions.map(({ number }) =>
            studentAnswers
              .filter(({ Question }) => Question === `${number}`)
              .map(({ Right }) => Right)
              .join(),
          ),
        );
      }
    }),
  );
});
