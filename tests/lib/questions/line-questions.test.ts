// The rules of the two questions that are answered with a line. registry.test.ts tests what all types share.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { computeRunningScore, EMPTY_VOTE_STATE, getVoteStatus, reduceVoteState } from '#lib/client/vote-state.ts';
import { collectObservations } from '#lib/diagnosis/observations.ts';
import { simulateRound } from '#lib/diagnosis/simulated-class.ts';
import { formatShortNumber } from '#lib/notation/notation.ts';
import { getBuiltInDataset } from '#lib/perceptron/datasets.ts';
import type { Label } from '#lib/perceptron/perceptron.ts';
import { getProblem } from '#lib/perceptron/problem.ts';
import { createRandomBelow } from '#lib/perceptron/random.ts';
import { startRun } from '#lib/perceptron/run/run.ts';
import { getSeparability } from '#lib/perceptron/separability.ts';
import { type Dataset, DEFAULT_OPTIONS, type PointText } from '#lib/perceptron/setup.ts';
import { computeActivationAtPosition } from '#lib/plot/boundary.ts';
import { createLineAtAngle, FINE_SHIFT_STEP_COUNT, getPointBounds, serializeDrawnLine } from '#lib/plot/drawn-line.ts';
import { convertToPosition } from '#lib/plot/geometry.ts';
import { countLineErrors } from '#lib/plot/line-errors.ts';
import { computeAnswerDistribution } from '#lib/questions/answer-distribution.ts';
import { isCorrect, QUESTION_TYPES } from '#lib/questions/registry.ts';
import { searchLineGrid } from '#lib/questions/separating-line/grid-search.ts';
import type { SeparatingLineData } from '#lib/questions/separating-line/separating-line.ts';
import { findWidestSeparator } from '#lib/questions/separating-line/widest-separator.ts';
import { buildAnswerSlice } from '#lib/room/core/private-slices.ts';
import { buildSetupSlice } from '#lib/room/run/slices.ts';
import { buildQuestionSlice } from '#lib/room/voting/question-slices.ts';
import { buildRecords } from '#lib/room/voting/records.ts';
import { exportCsv } from '#tests/support/graded-room.ts';
import { tryCreateQuestion } from '#tests/support/questions.ts';
import { createTestRoom } from '#tests/support/room.ts';
import { advanceBySteps, createBuiltInSetup } from '#tests/support/setups.ts';

const ASK_COMMAND = { type: 'ask', format: 'separating-line' };
/** On Four points. */
const [SEPARATING_LINE, LINE_THROUGH_POINT, HORIZONTAL_LINE] = ['0.2,0,0.4,1', '0,0,0,1', '0,0.5,1,0.5'];

const coordinateArbitrary = fc.integer({ min: -30, max: 30 }).map((tenths) => String(tenths / 10));
const datasetArbitrary = fc
  .array(fc.tuple(coordinateArbitrary, coordinateArbitrary, fc.constantFrom<Label>(1, -1)), {
    minLength: 2,
    maxLength: 8,
  })
  .filter((points) => new Set(points.map(([, , label]) => label)).size === 2)
  .map((points): Dataset => ({ name: '', points }));

const createLineQuestion = (dataset: Dataset, options = DEFAULT_OPTIONS) =>
  tryCreateQuestion<SeparatingLineData>('separating-line', startRun({ dataset, options }));

describe('the widest separator', () => {
  test('exists exactly for separable points, and no direction has a wider margin', async () => {
    await fc.assert(
      fc.property(datasetArbitrary, (dataset) => {
        const separator = findWidestSeparator(dataset.points);
        expect(separator !== null).toBe(getSeparability(getProblem({ dataset, options: DEFAULT_OPTIONS })).separable);
        if (!separator) return;

        const computeMinMargin = (w: { x: number; y: number }, b: number, label: Label) =>
          Math.min(
            ...dataset.points
              .filter((point) => point[2] === label)
              .map((point) => label * computeActivationAtPosition({ w, b }, convertToPosition(point))),
          );
        for (const label of [1, -1] as const)
          expect(computeMinMargin(separator.line.w, separator.line.b, label)).toBeCloseTo(separator.distance, 9);
        const margins = Array.from({ length: 120 }, (_, index) => {
          const w = { x: Math.cos((index * Math.PI) / 60), y: Math.sin((index * Math.PI) / 60) };
          return (computeMinMargin(w, 0, 1) + computeMinMargin(w, 0, -1)) / 2;
        });
        expect(Math.max(...margins)).toBeLessThanOrEqual(separator.distance + 1e-9);
      }),
    );
  });

  test('is x₁ = 0.5 on Four points, whether or not the run has a bias', () => {
    for (const bias of [true, false]) {
      const question = createLineQuestion(getBuiltInDataset('Four points'), { ...DEFAULT_OPTIONS, bias })!;
      expect(question).toMatchObject({ prompt: { maxErrorCount: 0 }, solution: { distance: 0.5 } });
      const text = QUESTION_TYPES['separating-line'].formatAnswer(formatShortNumber, question.correctAnswer, question);
      expect(text).toBe('x₁ = 0.5 (0 errors)');
    }
  });
});

describe('the error limit', () => {
  test('is met by the key, and by a line that the sliders can set', async () => {
    await fc.assert(
      fc.property(datasetArbitrary, (dataset) => {
        const question = createLineQuestion(dataset)!;
        for (const choice of [question.correctAnswer, serializeDrawnLine(searchLineGrid(dataset).line)])
          expect(isCorrect(choice, question)).toBe(true);
        expect(question.solution.distance > 0 || question.prompt.maxErrorCount > 0).toBe(true);
      }),
      { numRuns: 50 },
    );
  });

  test.each([
    ['Iris', 0],
    ['AND', 0],
    ['Separable', 0],
    ['XOR', 1],
    ['Non-separable', 2],
  ] as const)('on %s is %i, which no line of the sliders improves on', (name, expectedCount) => {
    const dataset = getBuiltInDataset(name);
    expect(createLineQuestion(dataset)!.prompt.maxErrorCount).toBe(expectedCount);
    if (expectedCount === 0) return;
    const bounds = getPointBounds(dataset);
    let minCount = Infinity;
    for (let degrees = 0; degrees < 180; degrees++) {
      for (let shift = -70; shift <= 70; shift++) {
        const line = createLineAtAngle(bounds, degrees, (shift * bounds.extent) / FINE_SHIFT_STEP_COUNT);
        minCount = Math.min(minCount, countLineErrors(line, dataset.points));
      }
    }
    expect(minCount).toBe(expectedCount);
  });

  test('allows an error if the gap is too narrow to draw in', () => {
    const points: PointText[] = [
      ['-10', '0', -1],
      ['0', '0', -1],
      ['0.001', '0', 1],
      ['10', '0', 1],
    ];
    const { prompt, solution } = createLineQuestion({ name: '', points })!;
    expect(prompt.maxErrorCount).toBe(1);
    expect(solution.distance).toBeCloseTo(0.0005, 9);
  });

  test('is not defined for a single class', () => {
    expect(createLineQuestion({ name: '', points: [['1', '0', 1]] })).toBeNull();
  });
});

describe('"Draw a separating line" in a room', () => {
  function collectVotes() {
    const testRoom = createTestRoom(['first', 'second', 'third']);
    testRoom.sendCommand({ type: 'step' });
    testRoom.sendCommand(ASK_COMMAND);
    const choices = { first: SEPARATING_LINE, second: LINE_THROUGH_POINT, third: HORIZONTAL_LINE };
    for (const [token, choice] of Object.entries(choices)) testRoom.sendCommand({ type: 'vote', choice }, token);
    return testRoom;
  }

  test('groups the lines by their errors, and changes neither the run nor the diagnosis', () => {
    const { room, sendCommand } = collectVotes();
    const { position } = room.run;
    sendCommand({ type: 'reveal' });
    expect(computeAnswerDistribution(room.displayedQuestion!).bars).toEqual([
      { text: '0 errors', count: 1, isCorrect: true },
      { text: '1 error', count: 1, isCorrect: false },
      { text: '2 errors', count: 1, isCorrect: false },
      { text: '3+ errors', count: 0, isCorrect: false },
    ]);
    expect(room.run.position).toEqual(position);
    expect(collectObservations(room.questions)).toEqual([]);
    const csv = exportCsv('answer', buildRecords(room));
    expect(csv).toContain('x₁ = 0 (1 error)');
    expect(csv).not.toContain('w = ');
  });

  test('a phone keeps its mark after the dataset changes', () => {
    const { room, sendCommand } = collectVotes();
    const answer = buildAnswerSlice(room, 'first');
    const stateBeforeReveal = reduceVoteState(EMPTY_VOTE_STATE, { setup: buildSetupSlice(room), answer }, false);
    sendCommand({ type: 'reveal' });
    const question = buildQuestionSlice(room, 0);
    const voteState = reduceVoteState(stateBeforeReveal, { question }, true);
    expect(getVoteStatus(question, voteState).status).toBe('correct');

    sendCommand({ type: 'select-dataset', name: 'XOR' });
    const laterState = reduceVoteState(voteState, { setup: buildSetupSlice(room), question: null }, true);
    expect(computeRunningScore(laterState)).toEqual({ correctCount: 1, answeredCount: 1 });
  });

  test.each(['Four points', 'Iris', 'Non-separable'])('a simulated class draws varied lines on %s', (name) => {
    const { room, sendCommand } = createTestRoom();
    sendCommand({ type: 'select-dataset', name });
    sendCommand(ASK_COMMAND);
    const question = room.displayedQuestion!;
    const choices = simulateRound(question, createRandomBelow(1)).map(({ choice }) => choice);
    expect(new Set(choices).size).toBeGreaterThan(55);
    const correctCount = choices.filter((choice) => isCorrect(choice, question)).length;
    expect(correctCount).toBeGreaterThan(25);
    expect(correctCount).toBeLessThan(57);
  });
});

describe('the feedback on an incorrect line', () => {
  test.each([
    ['Four points', LINE_THROUGH_POINT, 'Your line misclassifies 1 point: (0, 1) of class −1.'],
    ['Four points', HORIZONTAL_LINE, 'Your line misclassifies 2 points, such as (1, 0) of class +1.'],
    ['XOR', HORIZONTAL_LINE, 'Your line misclassifies 2 points, and the limit is 1.'],
  ] as const)('counts its errors on %s: %s', (name, choice, text) => {
    const question = createLineQuestion(getBuiltInDataset(name))!;
    expect(QUESTION_TYPES['separating-line'].buildFeedback(formatShortNumber, choice, question)).toEqual({ text });
  });

  // The step changes w = (1, 0), b = 1 to w = (1, −1), b = 0.
  test.each([
    ['-1,0,-1,1', 'You left the line almost where it was, but the update gives w = (1, −1), b = 0.', undefined],
    ['0,1,1,2', 'You left b = 1 unchanged, but an update moves it too: b ← 1 − 1 = 0.', 'forgets-b'],
    ['0,0,1,-1', expect.stringMatching(/^You added the point/), 'always-adds'],
    ['0,0,1,0', 'Your line is 45° off: the new line is perpendicular to w = (1, −1).', undefined],
    ['1,0,2,1', 'Your angle is close, but your line is 0.71 units from the line 1·x₁ − 1·x₂ = 0.', undefined],
  ])('compares %s with the updated line', (choice, text, misconception) => {
    const question = tryCreateQuestion('line', advanceBySteps(startRun(createBuiltInSetup('Four points')), 2))!;
    const feedback = QUESTION_TYPES['where-line'].buildFeedback(formatShortNumber, choice, question);
    expect(feedback).toEqual({ text, misconception });
  });
});
