import { expect, test } from 'vitest';
import { formatShortNumber } from '#lib/notation/notation.ts';
import { startRun } from '#lib/perceptron/run/run.ts';
import {
  canPlotWeightsDuringVote,
  WHICH_SIDE_QUESTION_TYPE,
  type WhichSideData,
} from '#lib/questions/which-side/which-side.ts';
import { buildRecords } from '#lib/room/voting/records.ts';
import { exportCsv } from '#tests/support/graded-room.ts';
import { tryCreateQuestion } from '#tests/support/questions.ts';
import { createTestRoom } from '#tests/support/room.ts';
import { createBuiltInSetup } from '#tests/support/setups.ts';

function generateQuestions(bias: boolean) {
  const run = startRun(createBuiltInSetup('Iris', { bias }));
  return Array.from({ length: 1000 }, (_, seed) => tryCreateQuestion<WhichSideData>('which-side', run, seed)!);
}

test.each([true, false])('with bias %s, the key is the sign of an activation that is never 0', (bias) => {
  for (const { prompt, correctAnswer } of generateQuestions(bias)) {
    const { w1, w2, b, x1, x2 } = prompt;
    expect([String(Math.sign(w1 * x1 + w2 * x2 + b)), b !== 0]).toEqual([correctAnswer, bias]);
    expect(correctAnswer).not.toBe('0');
  }
});

test('the sign of w·x, which the figure shows, is the answer to half of the questions', () => {
  const matchCount = generateQuestions(true).filter(
    ({ prompt: { w1, w2, x1, x2 }, correctAnswer }) => String(Math.sign(w1 * x1 + w2 * x2)) === correctAnswer,
  ).length;
  expect(Math.abs(matchCount - 500)).toBeLessThan(50);
});

test.each([true, false])('with bias %s, the figure of a vote has w only if a bias can reverse the sign', (bias) => {
  for (const { prompt } of generateQuestions(bias)) expect(canPlotWeightsDuringVote(prompt)).toBe(bias);
});

test.each([
  [
    -3,
    '1',
    'Your answer has the sign of w·x = 1, but adding b = −3 changes the sign: a = −2.',
    'may have left out the bias',
  ],
  [2, '-1', 'Here w·x = 1 and b = 2 give a = 3, and a > 0 is the +1\u00a0side.', undefined],
  [0, '-1', 'Here w·x = 1 gives a = 1, and a > 0 is the +1\u00a0side.', undefined],
])('with b = %i, explains the incorrect answer %s', (b, choice, expectedText, expectedCause) => {
  const question = { ...generateQuestions(true)[0]!, prompt: { w1: 2, w2: -1, b, x1: 1, x2: 1 } };
  expect(WHICH_SIDE_QUESTION_TYPE.buildFeedback!(formatShortNumber, choice, question).text).toBe(expectedText);
  expect(WHICH_SIDE_QUESTION_TYPE.explainAnswer!(choice, question)).toBe(expectedCause);
});

test('exports the question’s own weights and point, and not the room’s dataset', () => {
  const { room, sendCommand } = createTestRoom();
  sendCommand({ type: 'ask', format: 'which-side' });
  sendCommand({ type: 'vote', choice: '1' }, 'first');
  sendCommand({ type: 'reveal' });
  const { w1, w2, b, x1, x2 } = room.displayedQuestion!.prompt as WhichSideData['prompt'];
  const csvText = exportCsv('answer', buildRecords(room)).replaceAll('−', '-');
  expect(csvText).toContain(`"w = (${w1}, ${w2}), b = ${b}","x = (${x1}, ${x2})"`);
  expect(csvText).not.toContain('Four points');
});
