import { expect, test } from 'vitest';
import { predictAnswer } from '#lib/diagnosis/observations.ts';
import { generateExercise, INITIAL_PRACTICE_STATE } from '#lib/diagnosis/practice.ts';
import { formatPracticeUrl, parsePracticeTopic } from '#lib/diagnosis/practice-topic.ts';
import { createRandomBelow } from '#lib/perceptron/random.ts';
import { MISCONCEPTIONS } from '#lib/questions/misconceptions.ts';
import { QUESTION_FORMAT_NAMES } from '#lib/questions/question-formats.ts';

test('every topic has a URL of its own, which parses back to it', () => {
  const topics = [...QUESTION_FORMAT_NAMES, ...MISCONCEPTIONS];
  const urls = topics.map(formatPracticeUrl);
  expect(new Set(urls).size).toBe(topics.length);
  expect(urls.map((url) => parsePracticeTopic(new URL(url, 'http://localhost').search))).toEqual(topics);
});

test.each([
  ['', null],
  ['?other=update', null],
  ['?practice=', 'diagnostic'],
  ['?practice=constructor', 'diagnostic'],
])('the query string "%s" gives the topic %s', (search, expectedTopic) => {
  expect(parsePracticeTopic(search)).toBe(expectedTopic);
});

test.each(MISCONCEPTIONS)('the exercises on %s detect it, and have both outcomes', (misconception) => {
  const randomBelow = createRandomBelow(1);
  const exercises = Array.from({ length: 48 }, () =>
    generateExercise(INITIAL_PRACTICE_STATE, randomBelow, misconception),
  );
  const mistakeCount = exercises.filter(({ row }) => row?.updated).length;
  expect(Math.min(mistakeCount, exercises.length - mistakeCount)).toBeGreaterThanOrEqual(8);
  const detectingExercises = exercises.filter(
    (exercise) => predictAnswer(misconception, exercise) !== exercise.correctAnswer,
  );
  expect(detectingExercises.length).toBeGreaterThanOrEqual(16);
  expect(exercises.some(({ row }) => row?.a === '0')).toBe(misconception === 'zero-is-correct');
});
