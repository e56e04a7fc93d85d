// Tests every registered question type and format, so a new type is tested by being registered.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { buildDisplayedQuestion } from '#lib/client/displayed-question.ts';
import { predictAnswer } from '#lib/diagnosis/observations.ts';
import { generateExercise, INITIAL_PRACTICE_STATE, recordAttempt } from '#lib/diagnosis/practice.ts';
import { simulateRound } from '#lib/diagnosis/simulated-class.ts';
import { simulateAnswer } from '#lib/diagnosis/simulated-student.ts';
import { createEventsCodec } from '#lib/formats/event-codec.ts';
import { QUESTION_CODEC, QUESTION_FORMAT_CODEC } from '#lib/formats/question-codec.ts';
import { POINTS_CODEC } from '#lib/formats/setup-codec.ts';
import { formatFullNumber } from '#lib/notation/notation.ts';
import { createRandomBelow } from '#lib/perceptron/random.ts';
import { computeProgress } from '#lib/perceptron/run/progress.ts';
import { computeRecentRows, computeRunSnapshot } from '#lib/perceptron/run/run-snapshot.ts';
import { startRun } from '#lib/perceptron/run/run.ts';
import { decodeWireUpdate, encodeWireUpdate } from '#lib/protocol/wire.ts';
import { STUDENT_RULES } from '#lib/questions/misconceptions.ts';
import {
  getFormatType,
  getQuestionFormat,
  QUESTION_FORMAT_NAMES,
  QUESTION_FORMATS,
  type QuestionFormatName,
} from '#lib/questions/question-formats.ts';
import { isCorrect, QUESTION_TYPES } from '#lib/questions/registry.ts';
import { replayEvents } from '#lib/room/core/replay.ts';
import type { Room } from '#lib/room/core/state.ts';
import { createStopFromState } from '#lib/room/plan/plan.ts';
import { buildRecords } from '#lib/room/voting/records.ts';
import { buildSetupSlice } from '#lib/room/run/slices.ts';
import { buildQuestionSlice } from '#lib/room/voting/question-slices.ts';
import { exportCsv } from '#tests/support/graded-room.ts';
import { runArbitrary, tryCreateQuestion } from '#tests/support/questions.ts';
import { createTestRoom } from '#tests/support/room.ts';
import { advanceBySteps, createBuiltInSetup } from '#tests/support/setups.ts';

const EVENTS_CODEC = createEventsCodec(POINTS_CODEC);
const SAMPLE_SETUP = createBuiltInSetup('Separable');
const STUDENT_TOKENS = ['first', 'second', 'third'];

/** For a type that needs more points than `runArbitrary` has. */
const sampleRunArbitrary = fc.nat(40).map((stepCount) => advanceBySteps(startRun(SAMPLE_SETUP), stepCount));

const copyAsJson = (value: unknown) => JSON.parse(JSON.stringify(value));

/** Returns the question that a page builds from the slices that it receives. */
function receiveQuestion(room: Room) {
  const update = {
    seq: room.seq,
    question: buildQuestionSlice(room, 0),
    setup: buildSetupSlice(room),
    run: computeProgress(room.run),
  };
  const { question, setup, run } = decodeWireUpdate(copyAsJson(encodeWireUpdate(update))) as typeof update;
  return buildDisplayedQuestion(question!, setup, computeRunSnapshot(setup, run, computeRecentRows(setup, run), run.t));
}

/** Creates a room in which a plan's stop has asked `format`, on the data of a Practice exercise. */
function askThroughPlan(format: QuestionFormatName, seed: number) {
  const { setup, t } = generateExercise(INITIAL_PRACTICE_STATE, createRandomBelow(seed), format);
  const testRoom = createTestRoom(STUDENT_TOKENS);
  const stop = { ...createStopFromState(setup, t, testRoom.room.sceneState), question: format };
  testRoom.sendCommand({ type: 'load-plan', plan: { title: '', stops: [stop] } });
  testRoom.sendCommand({ type: 'go-to-stop', to: 'next' });
  expect(testRoom.room.displayedQuestion).toHaveProperty('state', 'open');
  return { ...testRoom, question: testRoom.room.displayedQuestion! };
}

test('keeps the released stored names, and the labels and order of the released formats', () => {
  const releasedFormats = [
    ['update', 'update', 'Update or not?'],
    ['update-numbers', 'update-numbers', 'Numbers only: update or not?'],
    ['update-picture', 'update-picture', 'Picture only: update or not?'],
    ['weights', 'weights', 'Which new weights?'],
    ['weights-typed', 'weights-typed', 'Typed: which new weights?'],
    ['mistake', 'mistake', 'Which point is the next mistake?'],
    ['line', 'line', 'Where will the line go?'],
    ['converge', 'converge', 'Will it converge?'],
    ['converge-new', 'converge-new', 'Unseen data: will it converge?'],
    ['diagnostic', 'telling', 'A diagnostic question'],
  ];
  expect(
    QUESTION_FORMAT_NAMES.filter((format) => releasedFormats.some(([name]) => name === format)).map((format) => [
      format,
      QUESTION_FORMAT_CODEC.encode(format),
      QUESTION_FORMATS[format].label,
    ]),
  ).toEqual(releasedFormats);
  expect(QUESTION_TYPES).toMatchObject({
    'update-or-not': { storedName: 'update-or-not' },
    'new-weights': { storedName: 'new-weights' },
    'next-mistake': { storedName: 'next-mistake' },
    'where-line': { storedName: 'where-line' },
    converge: { storedName: 'converge' },
  });
});

test.each([
  '{"kind":"update-or-not","only":"numbers","t":1,"weights":["1","0","1"],"right":"keep"}',
  '{"kind":"new-weights","choices":["1,0,1","2,1,2"],"t":1,"weights":["1","0","1"],"right":"1,0,1"}',
  '{"kind":"next-mistake","t":1,"weights":["1","0","1"],"right":"none"}',
  '{"kind":"next-mistake","skipped":43,"t":1,"weights":["1","0","1"],"right":"7"}',
  '{"kind":"where-line","tolerance":0.2,"t":1,"weights":["1","0","1"],"right":"0,0,1,1"}',
  '{"kind":"converge","t":0,"weights":["0","0","0"],"right":"no","ending":{"type":"inseparable","witness":[0,1]}}',
])('keeps the stored bytes of a type’s own data: %s', (text) => {
  expect(JSON.stringify(QUESTION_CODEC.encode(QUESTION_CODEC.decode(JSON.parse(text))))).toBe(text);
});

test('no two types or formats share a name, a stored name or a label', () => {
  const questionTypes = Object.values(QUESTION_TYPES);
  const formats = Object.values(QUESTION_FORMATS);
  for (const names of [
    questionTypes.map(({ storedName }) => storedName),
    [...questionTypes.flatMap((questionType) => Object.keys(questionType.formats)), 'diagnostic'],
    formats.map(({ storedName }) => storedName),
    formats.map(({ label }) => label),
  ])
    expect([...new Set(names)]).toEqual(names);
});

describe.each(QUESTION_FORMAT_NAMES)('the format %s', (format) => {
  test('marks its key and the correct rule as correct, and accepts every simulated answer', async () => {
    await fc.assert(
      fc.property(fc.oneof({ arbitrary: runArbitrary, weight: 5 }, sampleRunArbitrary), fc.nat(), (run, seed) => {
        const isAboutRun = getFormatType(format)?.subject === 'run';
        const question = tryCreateQuestion(format, isAboutRun ? startRun(run.setup) : run, seed);
        fc.pre(question !== null);
        const questionType = QUESTION_TYPES[question.questionType];
        const correctAnswers = [question.correctAnswer, predictAnswer('correct', question)];
        for (const choice of correctAnswers) expect(isCorrect(choice, question)).toBe(true);
        const simulatedAnswers = [...STUDENT_RULES, null].map((studentRule) =>
          simulateAnswer({ studentRule, errorRate: 0.3 }, question, createRandomBelow(seed)),
        );
        for (const choice of [...correctAnswers, ...simulatedAnswers]) {
          expect(questionType.isValidAnswer(choice, question)).toBe(true);
          expect(questionType.formatAnswer(formatFullNumber, choice, question)).not.toMatch(
            /^$|NaN|undefined|Infinity/,
          );
        }
      }),
      { numRuns: 50 },
    );
  });

  test('generates varied exercises for Practice, which counts a correct answer', () => {
    const randomBelow = createRandomBelow(1);
    const exercises = Array.from({ length: 4 }, () => generateExercise(INITIAL_PRACTICE_STATE, randomBelow, format));
    expect(new Set(exercises.map(({ setup }) => JSON.stringify(setup))).size).toBe(4);
    for (const exercise of exercises)
      expect(recordAttempt(INITIAL_PRACTICE_STATE, exercise, exercise.correctAnswer).correctCount).toBe(1);
  });

  test.each([1, 2, 3])('sends its prompt at once, and its answer key only at the reveal (seed %i)', (seed) => {
    const { room, sendCommand, question } = askThroughPlan(format, seed);
    const { questionType, prompt, t, weights, correctAnswer, row, solution } = question;
    const publicFields = { questionType, prompt, t, weights };
    const pickFields = (source: object, names: string[]) =>
      Object.fromEntries(Object.entries(source).filter(([name]) => names.includes(name)));
    const fieldNames = [...Object.keys(publicFields), 'correctAnswer', 'row', 'solution'];

    expect(pickFields(receiveQuestion(room), fieldNames)).toEqual(publicFields);
    const pendingSlice = buildQuestionSlice(room, 0);
    const alteredKey = { correctAnswer: 'altered', row: undefined, solution: { altered: true }, unlistedField: 1 };
    expect(buildQuestionSlice({ ...room, displayedQuestion: { ...question, ...alteredKey } }, 0)).toEqual(pendingSlice);

    sendCommand({ type: 'reveal' });
    expect(pickFields(receiveQuestion(room), fieldNames)).toEqual({ ...publicFields, correctAnswer, row, solution });
  });

  test('takes two simulated rounds, is restored from its stored events, and is exported', () => {
    const { room, eventLog, sendCommand, question } = askThroughPlan(format, 1);
    expect(sendCommand({ type: 'vote', choice: '' }, 'first')).toHaveProperty('rejected', 'bad-message');
    for (const commandTypes of [['close', 'reopen'], ['reveal']]) {
      const votes = simulateRound(question, createRandomBelow(1));
      for (const [index, token] of STUDENT_TOKENS.entries())
        expect(sendCommand({ type: 'vote', choice: votes.at(-index)!.choice }, token)).toHaveProperty('type', 'voted');
      for (const type of commandTypes) sendCommand({ type });
    }

    const restoredRoom = replayEvents(EVENTS_CODEC.decode(copyAsJson(EVENTS_CODEC.encode(eventLog))));
    expect(
      restoredRoom.questions,
      'defineStoredFields must give each field of the type’s data an unused stored name',
    ).toEqual(room.questions);
    expect(restoredRoom.plan.stops[0]!.stop.question).toBe(format);

    const reportedFormat = getQuestionFormat(question);
    if (getFormatType(format) && !QUESTION_FORMATS[format].usesNewSample)
      expect(reportedFormat, 'a type with several formats needs getFormat').toBe(format);
    const answerRows = exportCsv('answer', buildRecords(restoredRoom)).trim().split('\r\n').slice(1);
    expect(answerRows).toEqual(Array(6).fill(expect.stringContaining(QUESTION_FORMATS[reportedFormat].label)));
  });
});
