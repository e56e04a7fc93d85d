import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { getProblem } from '#lib/perceptron/problem.ts';
import { createRandomBelow } from '#lib/perceptron/random.ts';
import { DEFAULT_OPTIONS } from '#lib/perceptron/setup.ts';
import { trainPerceptron } from '#lib/perceptron/trace.ts';
import {
  computeAngleAndOffset,
  getDataBounds,
  createLineAtAngle,
  parseDrawnLine,
  convertWeightsToDrawnLine,
  serializeDrawnLine,
} from '#lib/plot/drawn-line.ts';
import { hasLine } from '#lib/plot/geometry.ts';
import { createResponseProfile } from '#lib/diagnosis/observations.ts';
import { STUDENT_RULES, MISCONCEPTIONS } from '#lib/questions/misconceptions.ts';
import type { ConvergeData } from '#lib/questions/converge/converge.ts';
import type { NewWeightsData } from '#lib/questions/new-weights/new-weights.ts';
import type { QuestionFormatName } from '#lib/questions/question-formats.ts';
import type { NextMistakeData } from '#lib/questions/next-mistake/next-mistake.ts';
import { isCorrect, QUESTION_TYPES } from '#lib/questions/registry.ts';
import { simulateAnswer } from '#lib/diagnosis/simulated-student.ts';
import { computeAnswerDistribution } from '#lib/questions/answer-distribution.ts';
import { applyStudentUpdate, predictUpdate } from '#lib/questions/step-state.ts';
import { parseNumberInput } from '#lib/perceptron/number-input.ts';
import { startRun } from '#lib/perceptron/run/run.ts';
import { createTestRoom } from '#tests/support/room.ts';
import { advanceBySteps, createBuiltInSetup, setupArbitrary, createTestSetup } from '#tests/support/setups.ts';
import { runArbitrary, tryCreateQuestion } from '#tests/support/questions.ts';

function createRoomWithQuestion(stepCount: number, format: QuestionFormatName, students?: string[]) {
  const testRoom = createTestRoom(students);
  for (let step = 0; step < stepCount; step++) testRoom.sendCommand({ type: 'step' });
  return {
    ...testRoom,
    outcome: testRoom.sendCommand({ type: 'ask', format }),
    question: testRoom.room.displayedQuestion!,
  };
}

describe('misconceptions', () => {
  const listPredictedUpdates = (x2: string, y: 1 | -1) => {
    const setup = createTestSetup([['1', x2, y]], { eta: '0.5', start: ['1', '2', '-3'] });
    return STUDENT_RULES.map(
      (studentRule) => predictUpdate(studentRule, { setup, t: 0, weights: setup.options.start })?.join(' ') ?? 'keep',
    );
  };

  // In the order of `STUDENT_RULES`: correct, zero-is-correct, no-bias-in-score, ignores-label, updates-when-correct,
  // always-updates, always-adds, forgets-b, ignores-eta.
  test('predict their updates for a point labelled −1 with a score of 0', () => {
    const update = '0.5 1.5 -3.5';
    expect(listPredictedUpdates('1', -1)).toEqual([
      update,
      'keep',
      update,
      'keep',
      'keep',
      update,
      '1.5 2.5 -3.5',
      '0.5 1.5 -3',
      '0 1 -4',
    ]);
  });

  test('predict their updates for a point labelled −1 that only the bias makes correct', () => {
    const update = '0.5 2 -3.5';
    expect(listPredictedUpdates('0', -1)).toEqual([
      'keep',
      'keep',
      update,
      update,
      update,
      update,
      'keep',
      'keep',
      'keep',
    ]);
  });
});

test.each([
  ['update', ['yes', '', '__proto__']],
  ['weights', ['9,9,9']],
  ['weights-typed', ['1,0', '1,0,1,0', '1.0,0,1', '+1,0,1', '1,,1', '=1,0,1', '1e3,0,0']],
  ['mistake', ['0', '5', '01', '-1', '1.5']],
  ['line', ['0,0,0,0', '0,0,1', '0,0,1,NaN', '0,0,1,1e999', ',,1,1']],
  ['converge', ['update']],
] as const)('%s rejects invalid answers', (format, choices) => {
  const { sendCommand } = createRoomWithQuestion(0, format);
  for (const choice of choices)
    expect(sendCommand({ type: 'vote', choice }, 'first')).toHaveProperty('rejected', 'bad-message');
});

test('rejects a picture-only question while there is no line', () => {
  expect(createRoomWithQuestion(0, 'update-picture').outcome).toHaveProperty('rejected', 'cannot-ask');
  expect(createRoomWithQuestion(1, 'update-picture').question.prompt).toEqual({ displayMode: 'picture' });
});

describe('the new-weights question', () => {
  test('has two to four distinct choices, and each incorrect one comes from a misconception', async () => {
    await fc.assert(
      fc.property(runArbitrary, fc.nat(), fc.constantFrom('weights', 'diagnostic'), (run, seed, format) => {
        const question = tryCreateQuestion<NewWeightsData>(format, run, seed);
        if (question?.questionType !== 'new-weights') return;
        const { correctAnswer } = question;
        const choices = question.prompt.choices!;
        expect([2, 3, 4]).toContain(new Set(choices).size);
        expect(choices).toHaveLength(new Set(choices).size);
        expect(choices).toContain(correctAnswer);
        const misconceptionAnswers = MISCONCEPTIONS.map((misconception) =>
          applyStudentUpdate(misconception, question).join(),
        );
        expect([question.weights.join(), ...misconceptionAnswers]).toEqual(expect.arrayContaining(choices));
      }),
    );
  });

  test('puts the correct answer at each index with similar frequency', () => {
    const { run } = createRoomWithQuestion(2, 'update').room;
    const correctIndexes = Array.from({ length: 400 }, (_, seed) =>
      tryCreateQuestion<NewWeightsData>('weights', run, seed)!.prompt.choices!.indexOf('1,-1,0'),
    );
    for (const index of [0, 1, 2, 3])
      expect(correctIndexes.filter((correctIndex) => correctIndex === index).length).toBeGreaterThan(70);
  });

  test('gives the cause of each frequent incorrect answer, and groups the others', () => {
    const answers = ['1,-1,0', '1,-1,1', '1,-1,1', '1,1,0', '1,1,0', '7,7,7'];
    const { sendCommand, question } = createRoomWithQuestion(
      2,
      'weights-typed',
      answers.map((_, index) => String(index)),
    );
    answers.forEach((choice, index) => sendCommand({ type: 'vote', choice }, String(index)));
    expect(computeAnswerDistribution(question).bars).toEqual([
      { text: 'w = (1, −1), b = 0', count: 1, isCorrect: true },
      { text: 'w = (1, −1), b = 1', count: 2, isCorrect: false, cause: 'forget to update b' },
      { text: 'w = (1, 1), b = 0', count: 2, isCorrect: false, cause: 'add x regardless of the label' },
      { text: 'Other answers', count: 1, isCorrect: false },
    ]);
  });

  test.each([
    ['0.5', ['0.5', '.5', '0,5', ',5', '1/2', ' 1 / 2 ', '+0.50', '½', '-1/-2', '０．５', '1.5/3']],
    ['-0.5', ['-0.5', '−0.5', '–.5', '- 0,5', '−1/2', '1/−2', '−½']],
    ['0', ['0', '-0', '0/7']],
  ])('parses every input form of %s', (expected, inputs) => {
    expect(inputs.map((input) => parseNumberInput(input, 'b'))).toEqual(inputs.map(() => expected));
  });

  test.each(['', 'half', '1/0', '1/3', '1/2/2', '1 1/2', '1½', '1,000', '1 2', '2²'])(
    'rejects the input “%s”',
    (input) => {
      expect(parseNumberInput(input, 'b')).toHaveProperty('rejected');
    },
  );
});

describe('the next-mistake question', () => {
  test('wraps around the epoch, and Reveal advances the run through the mistake', () => {
    const { room, sendCommand, question } = createRoomWithQuestion(3, 'mistake');
    expect(question.correctAnswer).toBe('3');
    sendCommand({ type: 'reveal' });
    expect(room.run.position).toMatchObject({ t: 6, weights: ['2', '0', '1'] });
  });

  test('covers ten points of a large dataset that include the next mistake, and Reveal advances through it', () => {
    const { room, sendCommand } = createTestRoom();
    for (const command of [
      { type: 'select-dataset', name: 'Iris' },
      { type: 'step' },
      { type: 'ask', format: 'mistake' },
    ])
      sendCommand(command);
    expect(sendCommand({ type: 'vote', choice: '11' }, 'first')).toHaveProperty('rejected');
    sendCommand({ type: 'reveal' });
    const { correctAnswer, prompt } = room.displayedQuestion!;
    expect(prompt).toEqual({ skippedCount: 50 - Number(correctAnswer) });
    expect(room.run.position).toMatchObject({ t: 51, weights: ['1.9', '3.3', '0'] });
  });

  test('gives a distant mistake any of the ten numbers, and a near one any number up to its position', () => {
    const irisRun = startRun(createBuiltInSetup('Iris'));
    const listAnswers = (t: number) =>
      new Set(
        Array.from(
          { length: 100 },
          (_, seed) => tryCreateQuestion('mistake', advanceBySteps(irisRun, t), seed)!.correctAnswer,
        ),
      );
    expect(listAnswers(1).size).toBe(10);
    expect(listAnswers(45)).toEqual(new Set(['1', '2', '3', '4', '5', '6']));
  });

  test('does not disclose the answer through a small count of skipped points', () => {
    const irisRun = startRun(createBuiltInSetup('Iris'));
    const questions = Array.from({ length: 15 }, (_, index) => advanceBySteps(irisRun, 35 + index)).flatMap((run) =>
      Array.from({ length: 60 }, (_, seed) => tryCreateQuestion<NextMistakeData>('mistake', run, seed)!),
    );
    for (const skippedCount of [1, 2, 5]) {
      const answers = questions.flatMap(({ prompt, correctAnswer }) =>
        prompt.skippedCount === skippedCount ? correctAnswer : [],
      );
      expect(new Set(answers).size).toBe(10);
    }
  });

  test('also skips points if no mistake remains in a large dataset, and Reveal advances past the ten', () => {
    let run = startRun(createBuiltInSetup('Iris'));
    while (run.position.t < 500) run = advanceBySteps(run, Infinity);
    const questions = Array.from({ length: 20 }, (_, seed) => tryCreateQuestion('mistake', run, seed)!);
    const skippedCounts = questions.map(({ prompt }) => (prompt as NextMistakeData['prompt']).skippedCount ?? 0);
    expect(new Set(skippedCounts).size).toBeGreaterThan(10);
    for (const [index, question] of questions.entries()) {
      expect(question.correctAnswer).toBe('none');
      expect(QUESTION_TYPES['next-mistake'].getStepAfterReveal!(question)).toBe(510 + skippedCounts[index]!);
    }
  });

  test('has the answer none once every point is correct, and Reveal ends the run', () => {
    const { room, sendCommand, question } = createRoomWithQuestion(7, 'mistake');
    expect(question.correctAnswer).toBe('none');
    sendCommand({ type: 'reveal' });
    expect(room.run.position.t).toBe(12);
  });
});

describe('the where-line question', () => {
  test('skips steps that do not move the line, and is rejected if no remaining step moves it', () => {
    expect(createRoomWithQuestion(3, 'line').room.run.position.t).toBe(5);
    const lateRoom = createRoomWithQuestion(7, 'line');
    expect(lateRoom.outcome).toHaveProperty('rejected', 'cannot-ask');
    expect(lateRoom.room.run.position.t).toBe(7);
  });

  test('never marks the previous line as correct', async () => {
    await fc.assert(
      fc.property(runArbitrary, (run) => {
        const question = tryCreateQuestion('line', run);
        if (!question || !hasLine(question.weights)) return;
        expect(
          isCorrect(
            serializeDrawnLine(convertWeightsToDrawnLine(question.weights, getDataBounds(run.setup.dataset))),
            question,
          ),
        ).toBe(false);
      }),
    );
  });

  test.each([
    [9.9, 0, true],
    [-10.1, 0, false],
    [180, 0, true],
    [0, 0.19, true],
    [0, -0.21, false],
  ])('marks a line with an angle error of %s° and an offset error of %s as %s', (angleError, offsetError, expected) => {
    const { question } = createRoomWithQuestion(6, 'line');
    expect(question.prompt).toEqual({ tolerance: 0.2 });
    const correctLine = parseDrawnLine(question.correctAnswer)!;
    const bounds = { center: correctLine[0], extent: 2 };
    expect(
      isCorrect(
        serializeDrawnLine(
          createLineAtAngle(bounds, computeAngleAndOffset(correctLine, bounds).degrees + angleError, offsetError),
        ),
        question,
      ),
    ).toBe(expected);
  });
});

describe('the converge question', () => {
  test('agrees with a long run, under every tie rule and with or without a bias', async () => {
    await fc.assert(
      fc.property(setupArbitrary, (setup) => {
        const question = tryCreateQuestion<ConvergeData>('converge', startRun(setup));
        if (!question || question.solution.runOutcome.type === 'converges-later') return;
        const { converged } = trainPerceptron(getProblem({ ...setup, options: { ...setup.options, maxEpochs: 2000 } }));
        expect(question.correctAnswer).toBe(converged ? 'yes' : 'no');
      }),
    );
  });

  test('has the answer yes for separable data that reaches the epoch limit first', () => {
    const { room, sendCommand } = createTestRoom();
    sendCommand({ type: 'set-options', options: { ...DEFAULT_OPTIONS, maxEpochs: 1 } });
    sendCommand({ type: 'ask', format: 'converge' });
    expect(room.displayedQuestion).toMatchObject({
      correctAnswer: 'yes',
      solution: { runOutcome: { type: 'converges-later' } },
    });
  });

  test('is allowed only before a run, leaves the run at step 0, and is scored once', () => {
    expect(createRoomWithQuestion(1, 'converge').outcome).toHaveProperty('rejected', 'cannot-ask');
    const { room, sendCommand, question } = createRoomWithQuestion(0, 'converge');
    sendCommand({ type: 'reveal' });
    sendCommand({ type: 'ask', format: 'converge' });
    expect([question.scored, room.displayedQuestion!.scored, room.run.position.t]).toEqual([true, false, 0]);
  });
});

test('a simulated student is deterministic for a seed, and makes errors at about its errorRate', () => {
  const { question } = createRoomWithQuestion(0, 'update');
  const simulateAnswers = (seed: number) => {
    const randomBelow = createRandomBelow(seed);
    return Array.from({ length: 2000 }, () =>
      simulateAnswer(createResponseProfile('zero-is-correct'), question, randomBelow),
    );
  };
  expect(simulateAnswers(5)).toEqual(simulateAnswers(5));
  expect(simulateAnswers(5).filter((choice) => choice === 'update').length / 2000).toBeCloseTo(0.1, 1);
});
