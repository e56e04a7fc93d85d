// Checks each sentence of feedback against arithmetic that is independent of the engine.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Exercise, generateExercise, INITIAL_PRACTICE_STATE } from '#lib/diagnosis/practice.ts';
import { predictAnswer } from '#lib/diagnosis/observations.ts';
import { formatFullNumber, formatShortNumber } from '#lib/notation/notation.ts';
import { createRandomBelow } from '#lib/perceptron/random.ts';
import { startRun } from '#lib/perceptron/run/run.ts';
import type { PointText, Setup, TrainingOptions } from '#lib/perceptron/setup.ts';
import type { ConvergeData } from '#lib/questions/converge/converge.ts';
import { type Misconception, MISCONCEPTIONS } from '#lib/questions/misconceptions.ts';
import { QUESTION_FORMAT_NAMES, type QuestionFormatName } from '#lib/questions/question-formats.ts';
import { isCorrect, QUESTION_TYPES } from '#lib/questions/registry.ts';
import { runArbitrary, tryCreateQuestion } from '#tests/support/questions.ts';
import { createBuiltInSetup, createTestSetup, setupArbitrary } from '#tests/support/setups.ts';

const NUMBER = '([+−]?[\\d.]*\\d)';
const PAIR = `\\(${NUMBER}, ${NUMBER}\\)`;

/** The generated values have at most 8 decimal places, so rounding to 9 removes only floating-point error. */
const roundValue = (value: number) => Number(value.toFixed(9)) + 0;
const parseValue = (text: string) => Number(text.replace('−', '-'));

/** Returns the captured numbers of each match of `pattern` in `text`. */
function findValues(text: string, pattern: string) {
  return [...text.matchAll(new RegExp(pattern, 'g'))].map((match) => match.slice(1).map(parseValue));
}

function evaluatePoint(weights: readonly (string | number)[], [x1, x2, y]: PointText, { tie }: TrainingOptions) {
  const [w1 = 0, w2 = 0, b = 0] = weights.map(Number);
  const dotProduct = roundValue(w1 * Number(x1) + w2 * Number(x2));
  const a = roundValue(dotProduct + b);
  const isMistake = a === 0 ? tie !== (y === 1 ? 'positive' : 'negative') : y * a < 0;
  return { w: [w1, w2], b, x: [Number(x1), Number(x2)], y, dotProduct, a, isMistake };
}

function evaluateVisit({ setup: { dataset, options }, t, weights }: Exercise, visitNumber: number) {
  return evaluatePoint(weights, dataset.points[(t + visitNumber - 1) % dataset.points.length]!, options);
}

function buildFeedback(question: Exercise, choice: string) {
  return QUESTION_TYPES[question.questionType].buildFeedback(formatFullNumber, choice, question);
}

/** Returns the incorrect answers of every misconception, and some random ones. */
function listIncorrectAnswers(question: Exercise, seed: number) {
  const questionType = QUESTION_TYPES[question.questionType];
  const randomBelow = createRandomBelow(seed);
  const answers = [
    ...MISCONCEPTIONS.map((misconception) => predictAnswer(misconception, question)),
    ...Array.from({ length: 8 }, () => questionType.guessAnswer(question, randomBelow)),
  ];
  return [...new Set(answers)].filter(
    (choice): choice is string =>
      !!choice && questionType.isValidAnswer(choice, question) && !isCorrect(choice, question),
  );
}

/** Asserts every number and claim in `text`, and that it has at least one number. */
function expectTrueOfStep(text: string, question: Exercise) {
  const { eta, tie, bias } = question.setup.options;
  const visitNumber = findValues(text, '[Pp]oint (\\d+)')[0]?.[0] ?? 1;
  const { w, b, x, y, dotProduct, a, isMistake } = evaluateVisit(question, visitNumber);
  const newW = w.map((weight, index) => roundValue(weight + Number(eta) * y * x[index]!));
  const sign = y === 1 ? '\\+' : '−';

  const expectedValuesByPattern = {
    [`(?<!·)\\ba = ${NUMBER}`]: [a],
    [`\\by = ${NUMBER}`]: [y],
    [`\\bb = ${NUMBER}`]: [b],
    [`η = ${NUMBER}`]: [Number(eta)],
    [`w·x = ${NUMBER}`]: [dotProduct],
    [`y·a = ${NUMBER}`]: [y * a],
    [`label is ${NUMBER}`]: [y],
    [`the ${NUMBER} side`]: [Math.sign(a)],
    [`predicts ${NUMBER}`]: [{ update: NaN, positive: 1, negative: -1 }[tie]],
    [`w ← ${PAIR} ${sign} ${eta === '1' ? '' : `${eta}·`}${PAIR} = ${PAIR}`]: [...w, ...x, ...newW],
    [`b ← ${NUMBER} ${sign} ${NUMBER} = ${NUMBER}`]: [b, Number(eta), roundValue(b + Number(eta) * y)],
  };
  const matches = Object.entries(expectedValuesByPattern).flatMap(([pattern, expectedValues]) =>
    findValues(text, pattern).map((values) => ({ pattern, values, expectedValues })),
  );
  expect(matches, text).not.toEqual([]);
  for (const { values, expectedValues } of matches) expect(values, text).toEqual(expectedValues);
  expect(
    matches.filter(({ pattern }) => pattern.includes('←')),
    text,
  ).toHaveLength(text.split('←').length - 1);

  const truthByClaim = {
    '≤ 0': isMistake && tie === 'update',
    '< 0': y * a < 0,
    '> 0': y * a > 0,
    'includes 0': a === 0,
    predicts: a === 0,
    'is a mistake': isMistake,
    'is the first mistake': isMistake && String(visitNumber) === question.correctAnswer,
    'is not a mistake': !isMistake,
    'as correct': isMistake && a === 0,
    'as a mistake': !isMistake && a === 0,
    '←': isMistake,
    'b ←': bias,
    'left out b': b !== 0,
    'left out η': eta !== '1',
    'without the label': y === -1,
    subtracted: y === -1,
  };
  for (const [claim, isTrue] of Object.entries(truthByClaim)) if (text.includes(claim)) expect(isTrue, text).toBe(true);
}

const PHRASES: Partial<Record<Misconception, string>> = {
  'zero-is-correct': 'as correct',
  'no-bias-in-score': 'left out b',
  'ignores-label': 'without the label',
  'always-adds': 'added the point',
  'forgets-b': 'unchanged',
  'ignores-eta': 'left out η',
};
const SPECIFIC_MISCONCEPTIONS = Object.keys(PHRASES) as Misconception[];
const STEP_FORMATS = [
  'update',
  'update-numbers',
  'update-picture',
  'weights',
  'weights-typed',
  'mistake',
  'diagnostic',
] as const;

describe.each(STEP_FORMATS)('feedback on the format %s', (format) => {
  test('is true of its numbers, and names a misconception only if no other specific one gives the answer', async () => {
    await fc.assert(
      fc.property(runArbitrary, fc.nat(), (run, seed) => {
        const question = tryCreateQuestion(format, run, seed);
        fc.pre(question !== null);
        for (const choice of listIncorrectAnswers(question, seed)) {
          const { text, misconception } = buildFeedback(question, choice);
          expect(text).toMatch(/^[A-Z](?:(?!\. ).)+\.$/);
          expectTrueOfStep(text, question);
          expect(SPECIFIC_MISCONCEPTIONS.find((name) => text.includes(PHRASES[name]!))).toBe(misconception);

          const causes = SPECIFIC_MISCONCEPTIONS.filter((name) => predictAnswer(name, question) === choice);
          if (misconception) expect(causes).toContain(misconception);
          // Without numbers, only the treatment of a point on the line can be inferred.
          if (format === 'update-picture') expect([undefined, 'zero-is-correct']).toContain(misconception);
          else if (misconception === 'zero-is-correct')
            expect(causes.filter((name) => name !== 'ignores-label')).toEqual([misconception]);
          else if (misconception) expect(causes).toEqual([misconception]);
          else if (causes.length === 1)
            expect([causes, text]).toEqual([['ignores-label'], expect.stringContaining('a = 0')]);

          if (text.includes('vector is correct'))
            expect(choice.split(',').slice(0, 2)).toEqual(question.correctAnswer.split(',').slice(0, 2));
          if (text.includes('bias is correct')) expect(choice.split(',')[2]).toBe(question.correctAnswer.split(',')[2]);
        }
      }),
      { numRuns: format === 'diagnostic' ? 40 : 400 },
    );
  });
});

test('feedback on convergence gives weights that classify every point, or points that no line separates', async () => {
  await fc.assert(
    fc.property(setupArbitrary, (setup) => {
      const question = tryCreateQuestion<ConvergeData>('converge', startRun(setup));
      fc.pre(question !== null);
      const { text, misconception } = buildFeedback(question, question.correctAnswer === 'yes' ? 'no' : 'yes');
      const { dataset, options } = setup;
      const { runOutcome } = question.solution;
      expect(misconception).toBeUndefined();

      if (runOutcome.type === 'converges') {
        const weights = [...findValues(text, `w = ${PAIR}`)[0]!, ...findValues(text, `b = ${NUMBER}`).flat()];
        expect(dataset.points.filter((point) => evaluatePoint(weights, point, options).isMistake)).toEqual([]);
        expect(text).toContain(`Epoch ${runOutcome.epochs} `);
        return;
      }
      expect(text.includes('through the origin')).toBe(!options.bias);
      if (runOutcome.type === 'converges-later') return;
      const points = [...text.matchAll(/(\(.*?) on its (.)1 side/g)].flatMap(([, pairs, sign]) =>
        findValues(pairs!, PAIR).map(([x1, x2]): PointText => [String(x1), String(x2), sign === '+' ? 1 : -1]),
      );
      expect(dataset.points).toEqual(expect.arrayContaining(points));
      expect(tryCreateQuestion('converge', startRun(createTestSetup(points, options)))?.correctAnswer).toBe('no');
    }),
    { numRuns: 300 },
  );
});

const createStep = (point: PointText, start: Setup['options']['start'], options: Partial<TrainingOptions> = {}) =>
  createTestSetup([point], { start, ...options });
const HALF_STEP = createStep(['2', '1', -1], ['1', '0', '1'], { eta: '0.5' });

test.each<[QuestionFormatName, Setup, string, string]>([
  ['update', createBuiltInSetup('Four points'), 'keep', 'You treated a = 0 as correct, but y·a ≤ 0 includes 0.'],
  [
    'update',
    createStep(['1', '0', -1], ['0', '0', '0'], { tie: 'positive' }),
    'keep',
    'You treated a = 0 as correct, but here it predicts +1, and y = −1.',
  ],
  [
    'update',
    createStep(['1', '0', 1], ['0', '0', '0'], { tie: 'positive' }),
    'update',
    'You treated a = 0 as a mistake, but here it predicts +1, and y = +1.',
  ],
  // Leaving out b gives w·x = 1 and the same answer.
  [
    'update',
    createStep(['1', '0', 1], ['1', '0', '-1']),
    'keep',
    'The point is a mistake: a = 0, and y·a ≤ 0 includes 0.',
  ],
  [
    'update',
    createStep(['1', '0', 1], ['-1', '0', '2']),
    'update',
    'You probably left out b = 2 and used w·x = −1, but a = 1 and y = +1, so y·a = 1 > 0.',
  ],
  [
    'update',
    createStep(['2', '0', -1], ['-1', '0', '0']),
    'update',
    'You probably tested a = −2 without the label, but y = −1, so y·a = 2 > 0.',
  ],
  [
    'update',
    createStep(['2', '0', 1], ['1', '0', '0']),
    'update',
    'The point is not a mistake: a = 2 and y = +1, so y·a = 2 > 0.',
  ],
  [
    'update-picture',
    HALF_STEP,
    'keep',
    'The point is a mistake: its label is −1, but it is on the +1 side of the line, with a = 3.',
  ],
  [
    'weights-typed',
    HALF_STEP,
    '2,0.5,0.5',
    'You added the point, but y = −1 means that it is subtracted: w ← (1, 0) − 0.5·(2, 1) = (0, −0.5).',
  ],
  ['weights-typed', HALF_STEP, '0,-0.5,1', 'You left b = 1 unchanged, but an update moves it too: b ← 1 − 0.5 = 0.5.'],
  [
    'weights-typed',
    HALF_STEP,
    '-1,-1,0',
    'You left out η = 0.5, which scales the update: w ← (1, 0) − 0.5·(2, 1) = (0, −0.5).',
  ],
  ['weights-typed', HALF_STEP, '0,-0.5,7', 'The weight vector is correct, but b ← 1 − 0.5 = 0.5.'],
  [
    'mistake',
    createBuiltInSetup('Four points'),
    'none',
    'You treated a = 0 as correct at point 1, but y·a ≤ 0 includes 0.',
  ],
  ['mistake', createBuiltInSetup('Four points'), '3', 'Point 1 is the first mistake: a = 0, and y·a ≤ 0 includes 0.'],
])('%s, case %#: the feedback has the expected wording', (format, setup, choice, expectedText) => {
  expect(buildFeedback(tryCreateQuestion(format, startRun(setup))!, choice).text).toBe(expectedText);
});

test.each(QUESTION_FORMAT_NAMES)('every incorrect answer to the format %s has feedback', (format) => {
  for (let seed = 1; seed <= 5; seed++) {
    const question = generateExercise(INITIAL_PRACTICE_STATE, createRandomBelow(seed), format);
    for (const choice of listIncorrectAnswers(question, seed)) {
      const feedback = QUESTION_TYPES[question.questionType].buildFeedback(formatShortNumber, choice, question);
      expect(feedback.text).toMatch(/\d.*\.$/);
    }
  }
});
