// An answer is a point's visit number, where 1 is the first point that the question covers, or `none`.
import { formatCount, formatLabel, formatPair } from '../../notation/notation.ts';
import { getPointAtStep } from '../../perceptron/problem.ts';
import type { PointText, Setup } from '../../perceptron/setup.ts';
import type { RandomBelow } from '../../perceptron/random.ts';
import { createRejection } from '../../rejection.ts';
import { getStepLimit } from '../../perceptron/run/run.ts';
import { pickRandomItem } from '../sampling.ts';
import type { StudentRule } from '../misconceptions.ts';
import type { Choice, PublicQuestion, QuestionType } from '../question-type.ts';
import { buildConditionFeedback, describeDecidingStep, listCauses } from '../step-feedback.ts';
import { computeStepRow, type StepState, predictUpdate } from '../step-state.ts';
import { groupBy } from '../../group-by.ts';

export const NO_MISTAKE = 'none';

export interface NextMistakeData {
  /** `skippedCount` correctly classified points are visited before point 1. It defaults to 0. */
  prompt: { skippedCount?: number };
}

type NextMistakeQuestion = PublicQuestion<NextMistakeData>;

/**
 * Returns the number of upcoming points that the question covers: all of them, unless there are too many to distinguish
 * on the plot.
 */
export function getLookaheadCount({ dataset: { points } }: Setup): number {
  return points.length <= 30 ? points.length : 10;
}

export function isLookaheadFullEpoch(setup: Setup): boolean {
  return getLookaheadCount(setup) === setup.dataset.points.length;
}

export const NEXT_MISTAKE_QUESTION_TYPE: QuestionType<'mistake', NextMistakeData> = {
  title: 'Which point is the next mistake?',
  storedName: 'next-mistake',
  formats: { mistake: { label: 'Which point is the next mistake?', storedName: 'mistake' } },
  defineStoredFields: ({ allowMissing, NUMBER }) => ({ prompt: { skippedCount: ['skipped', allowMissing(NUMBER)] } }),
  subject: 'step',
  generate(stepState, { randomBelow }) {
    const skippedCount = chooseSkippedCount(stepState, randomBelow);
    const prompt = skippedCount > 0 ? { skippedCount } : {};
    const correctAnswer = predictAnswer('correct', { ...stepState, prompt });
    if (correctAnswer === NO_MISTAKE) return { prompt, correctAnswer };
    const t = stepState.t + skippedCount + Number(correctAnswer) - 1;
    if (t < getStepLimit(stepState.setup)) return { prompt, correctAnswer, row: computeStepRow({ ...stepState, t }) };
    return createRejection('cannot-ask', 'The run is too near its epoch limit for that question.');
  },
  // No covered point is a mistake. If the question covers every point, the run has converged.
  getStepAfterReveal: (question) =>
    isLookaheadFullEpoch(question.setup) ? Infinity : getFirstStep(question) + getLookaheadCount(question.setup),
  listConcealedItems: () => ['step', 'next', 'history'],
  isPlotted: true,
  predictAnswer,
  guessAnswer: (question, randomBelow) =>
    pickRandomItem([NO_MISTAKE, ...listUpcomingPoints(question).keys()], randomBelow),
  isValidAnswer: (choice, question) => choice === NO_MISTAKE || listVisitNumbers(question).includes(choice),
  formatAnswer(notation, choice, question) {
    if (choice === NO_MISTAKE) return 'None';
    const point = getPointByVisitNumber(choice, question);
    return `Point ${choice}: ${formatPair(notation, point)}, y = ${formatLabel(point[2])}`;
  },
  buildFeedback(notation, choice, question) {
    // The earlier of the two answers is the first point that the student judged incorrectly.
    const visitNumber = Math.min(
      ...[choice, question.correctAnswer].filter((answer) => answer !== NO_MISTAKE).map(Number),
    );
    const causes = listCauses((cause) => predictAnswer(cause, question) === choice);
    const stepState = { ...question, t: getFirstStep(question) + visitNumber - 1 };
    return buildConditionFeedback(notation, stepState, causes, String(visitNumber));
  },
  describeSolution: (notation, { setup, weights, row, correctAnswer }) =>
    row
      ? describeDecidingStep(notation, { setup, weights, t: row.t }, correctAnswer).text
      : 'These weights classify every numbered point correctly.',
};

/**
 * Returns the number of points to skip so that the question covers the next mistake, at a random visit number. Students
 * see the count, so every count must be possible with every answer: it is also random if the mistake is near, or if none
 * remains.
 */
function chooseSkippedCount(stepState: StepState, randomBelow: RandomBelow): number {
  const { setup, t } = stepState;
  if (isLookaheadFullEpoch(setup)) return 0;
  const lookaheadCount = getLookaheadCount(setup);
  const stepCount = Math.min(setup.dataset.points.length, getStepLimit(setup) - t);
  let mistakeOffset = 0;
  while (mistakeOffset < stepCount && !computeStepRow({ ...stepState, t: t + mistakeOffset }).updated) mistakeOffset++;
  const maxSkippedCount = Math.max(0, stepCount - lookaheadCount);
  if (mistakeOffset === stepCount) return randomBelow(maxSkippedCount + 1);
  return Math.max(0, Math.min(maxSkippedCount, mistakeOffset - randomBelow(lookaheadCount)));
}

/** Returns the step that visits point 1. */
function getFirstStep({ t, prompt }: NextMistakeQuestion): number {
  return t + (prompt.skippedCount ?? 0);
}

export function describeNumbering({ setup, prompt: { skippedCount } }: NextMistakeQuestion): string {
  const lookaheadCount = getLookaheadCount(setup);
  if (skippedCount)
    return `After ${formatCount(skippedCount, 'correct point')}, these ${lookaheadCount} are visited in order.`;
  const subject = isLookaheadFullEpoch(setup) ? 'Points' : `The next ${lookaheadCount} points`;
  return `${subject} are numbered in visiting order: 1\u00A0is\u00A0next.`;
}

function predictAnswer(studentRule: StudentRule, question: NextMistakeQuestion): Choice {
  return (
    listVisitNumbers(question).find((_, offset) =>
      predictUpdate(studentRule, { ...question, t: getFirstStep(question) + offset }),
    ) ?? NO_MISTAKE
  );
}

export function getPointByVisitNumber(visitNumber: Choice, question: NextMistakeQuestion): PointText {
  return getPointAtStep(question.setup.dataset.points, getFirstStep(question) + Number(visitNumber) - 1);
}

/**
 * Returns the upcoming points by visit number. A duplicate of an earlier point cannot be the next mistake, and is
 * omitted.
 */
export function listUpcomingPoints(question: NextMistakeQuestion): Map<Choice, PointText> {
  const entries = listVisitNumbers(question).map(
    (visitNumber) => [visitNumber, getPointByVisitNumber(visitNumber, question)] as const,
  );
  return new Map(Array.from(groupBy(entries, ([, point]) => point.join()).values(), ([firstEntry]) => firstEntry));
}

function listVisitNumbers({ setup }: StepState): Choice[] {
  return Array.from({ length: getLookaheadCount(setup) }, (_, offset) => String(offset + 1));
}
