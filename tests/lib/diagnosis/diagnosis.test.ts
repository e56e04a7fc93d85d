import { expect, test } from 'vitest';
import { measureClassAccuracy, BASELINE_COMPOSITION, measureStudentAccuracy } from '#bench/diagnosis.ts';
import { createRandomBelow } from '#lib/perceptron/random.ts';
import { diagnoseStudent } from '#lib/diagnosis/inference.ts';
import type { StudentRule } from '#lib/questions/misconceptions.ts';
import { QUESTION_TYPES } from '#lib/questions/registry.ts';
import { describeEvidence, describeDiagnosis } from '#lib/diagnosis/findings-text.ts';
import {
  recordAttempt,
  generateExercise,
  INITIAL_PRACTICE_STATE,
  collectPracticeObservations,
} from '#lib/diagnosis/practice.ts';
import { simulateAnswer } from '#lib/diagnosis/simulated-student.ts';
import { buildDiagnosisSlice } from '#lib/room/voting/slices.ts';
import { createTestRoom } from '#tests/support/room.ts';

/** Creates a room of 60 students, of whom the first 20 apply `studentRule`. */
function createSimulatedRoom(studentRule: StudentRule) {
  const tokens = Array.from({ length: 60 }, (_, index) => String(index));
  const { room, sendCommand } = createTestRoom(tokens);
  const randomBelow = createRandomBelow(3);
  const submitVotes = (minorityRule: StudentRule) =>
    tokens.forEach((token, index) => {
      const profile = { studentRule: index < 20 ? minorityRule : 'correct', errorRate: 0.03 };
      sendCommand({ type: 'vote', choice: simulateAnswer(profile, room.displayedQuestion!, randomBelow) }, token);
    });
  function runQuestion(format = 'update') {
    sendCommand({ type: 'ask', format });
    submitVotes(studentRule);
    sendCommand({ type: 'reveal' });
  }
  return {
    room,
    sendCommand,
    submitVotes,
    runQuestion,
    getDiagnosisText: () => describeDiagnosis(buildDiagnosisSlice(room)),
  };
}

test('reports the misconception, its share and the missed questions', () => {
  const { runQuestion, getDiagnosisText } = createSimulatedRoom('zero-is-correct');
  for (let step = 0; step < 7; step++) runQuestion();
  expect(getDiagnosisText()).toEqual([
    'About a third treat an activation of 0 as correct. They made errors on questions 1 and 6.',
  ]);
});

test('reports insufficient evidence before any question, and after one that guessing would explain', () => {
  const { room, runQuestion, getDiagnosisText } = createSimulatedRoom('zero-is-correct');
  expect(getDiagnosisText()).toEqual([expect.stringContaining('not enough evidence')]);
  runQuestion();
  expect(getDiagnosisText()).toEqual([expect.stringContaining('not enough evidence')]);
  expect(describeEvidence(buildDiagnosisSlice(room))).toMatch(
    /60 voters on 1 question .* No question so far would detect .* ignore η\.$/,
  );
});

test('groups the misconceptions that the questions cannot distinguish, until a diagnostic question does', () => {
  const { sendCommand, runQuestion, getDiagnosisText } = createSimulatedRoom('always-updates');
  for (let step = 0; step < 7; step++) sendCommand({ type: 'step' });
  for (let step = 7; step < 12; step++) runQuestion();
  expect(getDiagnosisText()).toEqual([
    expect.stringMatching(
      /^About a third update when the point is correct, or update at every point: .*cannot distinguish these/,
    ),
  ]);
  runQuestion('diagnostic');
  expect(getDiagnosisText()).toEqual([expect.stringMatching(/^About a third update at every point\. /)]);
});

test('reports no misconception only after every misconception has been tested', () => {
  const { runQuestion, getDiagnosisText } = createSimulatedRoom('correct');
  for (let step = 0; step < 7; step++) runQuestion();
  expect(getDiagnosisText()).toEqual([expect.stringContaining('not enough evidence')]);
  for (let count = 0; count < 8; count++) runQuestion('diagnostic');
  expect(getDiagnosisText()).toEqual(['No common misconception was found.']);
});

test('uses first-round answers, and ignores changes after discussion', () => {
  const { sendCommand, submitVotes, getDiagnosisText } = createSimulatedRoom('correct');
  for (let step = 0; step < 7; step++) {
    sendCommand({ type: 'ask', format: 'weights' });
    submitVotes('always-updates');
    for (const type of ['close', 'reopen']) sendCommand({ type });
    submitVotes('correct');
    sendCommand({ type: 'reveal' });
  }
  expect(getDiagnosisText()).toEqual([expect.stringContaining('update at every point')]);
});

test('a diagnostic question skips to an upcoming step, or is a what-if that leaves the run unchanged if none remains', () => {
  const { room, sendCommand, runQuestion } = createSimulatedRoom('correct');
  runQuestion('diagnostic');
  const [firstQuestion] = room.questions;
  expect(firstQuestion).toMatchObject({ scored: true, t: room.run.position.t - 1 });
  expect(firstQuestion!.whatIf).toBeUndefined();

  for (const type of ['finish', 'reset']) sendCommand({ type });
  const { run } = room;
  runQuestion('diagnostic');
  expect(room.displayedQuestion).toMatchObject({
    scored: true,
    whatIf: { dataset: { points: { length: 1 } } },
  });
  expect(room.run).toBe(run);
});

test('five diagnostic questions detect a misconception in 30 of 100 students, with few false positives', () => {
  const { truePositivePercent, falsePositivePercent } = measureClassAccuracy(BASELINE_COMPOSITION, 104, 1);
  expect(truePositivePercent).toBeGreaterThanOrEqual(95);
  expect(falsePositivePercent).toBeLessThanOrEqual(5);
});

test('twelve questions detect one student’s misconception, with few false positives', () => {
  const { truePositivePercent, falsePositivePercent } = measureStudentAccuracy(0.1, 200, 1);
  expect(truePositivePercent).toBeGreaterThanOrEqual(90);
  expect(falsePositivePercent).toBeLessThanOrEqual(2);
});

test('practice generates distinct questions, and stops reporting a corrected misconception', () => {
  const randomBelow = createRandomBelow(1);
  const distinctSetups = new Set<string>();
  let practice = INITIAL_PRACTICE_STATE;
  function runPracticeSession(studentRule: StudentRule) {
    for (let count = 0; count < 12; count++) {
      const exercise = generateExercise(practice, randomBelow);
      distinctSetups.add(JSON.stringify(exercise.setup));
      practice = recordAttempt(
        practice,
        exercise,
        simulateAnswer({ studentRule, errorRate: 0 }, exercise, randomBelow),
      );
    }
    return diagnoseStudent(collectPracticeObservations(practice));
  }
  expect([runPracticeSession('forgets-b'), runPracticeSession('correct')]).toEqual(['forgets-b', 'correct']);
  expect(distinctSetups.size).toBe(24);
});

test('neither a diagnostic question’s type nor its number of choices leaks whether the point is a mistake', () => {
  const randomBelow = createRandomBelow(2);
  const outcomesByGroup = new Map<string, boolean[]>();
  let practice = INITIAL_PRACTICE_STATE;
  while (practice.answeredCount < 400) {
    const exercise = generateExercise(practice, randomBelow);
    const choiceCount = QUESTION_TYPES[exercise.questionType].listChoices?.(exercise)?.length;
    const group = `${exercise.questionType} ${choiceCount}`;
    outcomesByGroup.set(group, [...(outcomesByGroup.get(group) ?? []), exercise.row!.updated]);
    practice = recordAttempt(practice, exercise, exercise.correctAnswer);
  }
  const mistakeRates = [...outcomesByGroup.values()]
    .filter(({ length }) => length >= 40)
    .map((outcomes) => outcomes.filter(Boolean).length / outcomes.length);
  expect(mistakeRates.length).toBeGreaterThan(0);
  for (const mistakeRate of mistakeRates) expect(Math.abs(mistakeRate - 0.5)).toBeLessThan(0.25);
});
