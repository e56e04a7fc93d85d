import { expect, test } from 'vitest';
import { QUESTION_FORMAT_NAMES, QUESTION_FORMATS } from '#lib/questions/question-formats.ts';
import { buildAnswerHistory } from '#lib/room/voting/answer-history.ts';
import { createTestRoom } from '#tests/support/room.ts';

test('gives each student only their own answer, with its feedback and a topic to practise', () => {
  const { room, sendCommand } = createTestRoom(['correct', 'incorrect', 'absent']);
  sendCommand({ type: 'ask', format: 'update' });
  sendCommand({ type: 'vote', choice: 'update' }, 'correct');
  sendCommand({ type: 'vote', choice: 'keep' }, 'incorrect');
  expect(buildAnswerHistory(room, 'incorrect')).toEqual([]);
  sendCommand({ type: 'reveal' });

  const question = {
    number: 1,
    promptText: 'Four points, with w = (0, 0), b = 0, x = (1, 0), y = +1',
    correctAnswer: 'Update',
  };
  expect(['correct', 'incorrect', 'absent', 'stranger'].map((token) => buildAnswerHistory(room, token))).toMatchObject([
    [{ ...question, studentAnswer: { text: 'Update', isCorrect: true }, feedbackText: undefined }],
    [
      {
        ...question,
        studentAnswer: { text: 'No update', isCorrect: false },
        feedbackText: 'You treated a = 0 as correct, but y·a ≤ 0 includes 0.',
        practiceTopic: 'zero-is-correct',
      },
    ],
    [
      {
        ...question,
        studentAnswer: null,
        feedbackText: 'The point is a mistake: a = 0, and y·a ≤ 0 includes 0.',
        practiceTopic: 'update',
      },
    ],
    [],
  ]);
});

test.each(QUESTION_FORMAT_NAMES)('explains an unanswered question of the format %s, and blames no error', (format) => {
  const { room, sendCommand } = createTestRoom();
  if (QUESTION_FORMATS[format].needsLine) sendCommand({ type: 'step' });
  sendCommand({ type: 'ask', format });
  sendCommand({ type: 'reveal' });
  expect(buildAnswerHistory(room, 'first')).toMatchObject([
    {
      studentAnswer: null,
      promptText: expect.stringMatching(/\w/),
      feedbackText: expect.stringMatching(/^(?!You).+\.$/),
    },
  ]);
});

test.each([
  ['separating-line', { promptText: 'Dataset: Four points', correctAnswer: 'any line with no errors' }],
  ['which-side', { promptText: expect.stringMatching(/^The weights are w = .+ The point is x = /) }],
  ['line', { feedbackText: expect.stringMatching(/^The point is a mistake, so w ← /) }],
] as const)('gives the data and the solution of an unanswered question of the format %s', (format, expectedTexts) => {
  const { room, sendCommand } = createTestRoom();
  sendCommand({ type: 'ask', format });
  sendCommand({ type: 'reveal' });
  expect(buildAnswerHistory(room, 'first')).toMatchObject([expectedTexts]);
});
