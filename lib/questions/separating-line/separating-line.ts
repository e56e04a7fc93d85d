// An answer is two points on the line. It is correct if it misclassifies at most `prompt.maxErrorCount` points.
import { extent as computeRange } from 'd3-array';
import { FEATURE_SYMBOLS } from '../../notation/formulas.ts';
import { formatApproximateNumber, formatCount, formatLabel, formatPair } from '../../notation/notation.ts';
import { memoizeByIdentity } from '../../perceptron/memoize.ts';
import type { RandomBelow } from '../../perceptron/random.ts';
import type { Dataset } from '../../perceptron/setup.ts';
import {
  computeAngleAndOffset,
  convertLineToDrawnLine,
  createLineAtAngle,
  formatDrawnLine,
  getPointBounds,
  parseDrawnLine,
  serializeDrawnLine,
} from '../../plot/drawn-line.ts';
import { countLineErrors, findLineErrors } from '../../plot/line-errors.ts';
import { createRejection } from '../../rejection.ts';
import type { Choice, QuestionType } from '../question-type.ts';
import { searchLineGrid } from './grid-search.ts';
import { findWidestSeparator } from './widest-separator.ts';

export interface SeparatingLineData {
  /** `maxErrorCount` is 0 unless no line separates the points, or the gap between the classes is too narrow to draw in. */
  prompt: { maxErrorCount: number };
  /** `distance` is that from the correct answer to its nearest point, or 0 if no line separates the points. */
  solution: { distance: number };
}

export const SEPARATING_LINE_QUESTION_TYPE: QuestionType<'separating-line', SeparatingLineData> = {
  title: 'Draw a separating line',
  storedName: 'separating-line',
  formats: { 'separating-line': { label: 'Draw a separating line', storedName: 'separating-line' } },
  defineStoredFields: ({ NUMBER }) => ({
    prompt: { maxErrorCount: ['maxErrors', NUMBER] },
    solution: { distance: ['distance', NUMBER] },
  }),
  subject: 'dataset',
  // Without a bias, a run may fail on points that a line separates.
  disclosesRunOutcome: ({ setup, solution }) => setup.options.bias || solution.distance === 0,
  generate({ setup: { dataset } }) {
    const { points } = dataset;
    if (new Set(points.map(([, , label]) => label)).size < 2)
      return createRejection('cannot-ask', 'A separating line needs points of both classes.');

    const { line: gridLine, clearPoints } = searchLineGrid(dataset);
    const separator = findWidestSeparator(points);
    const centeredLine = (separator ?? findWidestSeparator(clearPoints))?.line;
    const correctAnswer = serializeDrawnLine(
      centeredLine ? convertLineToDrawnLine(centeredLine, getPointBounds(dataset)) : gridLine,
    );
    // The second term matters only if the points differ by less than floating-point precision.
    const maxErrorCount = Math.max(points.length - clearPoints.length, countAnswerErrors(correctAnswer, dataset));
    return { prompt: { maxErrorCount }, correctAnswer, solution: { distance: separator?.distance ?? 0 } };
  },
  listConcealedItems: () => ['step', 'next', 'history'],
  isPlotted: true,
  isValidAnswer: (choice) => parseDrawnLine(choice) !== null,
  markAnswer: (choice, { setup, prompt }) => countAnswerErrors(choice, setup.dataset) <= prompt.maxErrorCount,
  groupAnswers(answerCounts, { setup: { dataset }, prompt: { maxErrorCount } }) {
    const groupWidth = Math.ceil(dataset.points.length / POINTS_PER_GROUP_WIDTH);
    const minErrorCounts = [0, ...[0, 1, 2].map((index) => maxErrorCount + 1 + index * groupWidth)];
    const groups = minErrorCounts.map((min, index) => ({
      text: formatErrorRange(min, (minErrorCounts[index + 1] ?? Infinity) - 1),
      count: 0,
      isCorrect: index === 0,
    }));
    for (const [choice, count] of answerCounts) {
      const errorCount = countAnswerErrors(choice, dataset);
      const group = groups[minErrorCounts.findLastIndex((min) => min <= errorCount)];
      if (group) group.count += count;
    }
    return groups;
  },
  describePrompt: (question) => `${describeGoal(question.prompt)} ${describeClassRanges(question.setup.dataset)}`,
  describeCorrectAnswer: ({ prompt: { maxErrorCount } }) =>
    maxErrorCount === 0 ? 'any line with no errors' : `at most ${formatCount(maxErrorCount, 'error')}`,
  formatAnswer(_, choice, { setup: { dataset }, correctAnswer }) {
    const equation = formatEquation(choice, dataset);
    return correctAnswer ? `${equation} (${formatCount(countAnswerErrors(choice, dataset), 'error')})` : equation;
  },
  buildFeedback(notation, choice, { setup: { dataset }, prompt: { maxErrorCount } }) {
    const line = parseDrawnLine(choice);
    const points = line ? findLineErrors(line, dataset.points).misclassifiedPoints : dataset.points;
    const [point, errorCount] = [points[0], points.length];
    const subject = `Your line misclassifies ${formatCount(errorCount, 'point')}`;
    if (!point || maxErrorCount > 0) return { text: `${subject}, and the limit is ${maxErrorCount}.` };
    const pointText = `${formatPair(notation, point)} of class ${formatLabel(point[2])}`;
    return { text: `${subject}${errorCount === 1 ? ':' : ', such as'} ${pointText}.` };
  },
  describeSolution(_, { setup: { dataset }, correctAnswer, solution }) {
    const errorText = formatCount(countAnswerErrors(correctAnswer, dataset), 'error');
    return solution.distance > 0
      ? `Many lines make no error, and the furthest from the points is ${formatEquation(correctAnswer, dataset)}.`
      : `No line separates these points, and ${formatEquation(correctAnswer, dataset)} makes ${errorText}.`;
  },
  guessAnswer({ setup: { dataset } }, randomBelow) {
    const bounds = getPointBounds(dataset);
    return serializeDrawnLine(
      createLineAtAngle(bounds, randomBelow(180), 0.2 * bounds.extent * sampleNoise(randomBelow)),
    );
  },
  addInputNoise(choice, { setup: { dataset }, prompt }, randomBelow) {
    const line = parseDrawnLine(choice);
    if (!line) return choice;
    const bounds = getPointBounds(dataset);
    const { degrees, offset } = computeAngleAndOffset(line, bounds);
    // A simulated student adjusts a rough line until it is correct, but may overlook an error or two.
    const acceptedErrorCount = prompt.maxErrorCount + Math.max(0, randomBelow(8) - 5);
    for (let spread = 1; spread > MIN_SPREAD; spread *= 0.8) {
      const noisyChoice = serializeDrawnLine(
        createLineAtAngle(
          bounds,
          degrees + 50 * spread * sampleNoise(randomBelow),
          offset + 0.3 * spread * bounds.extent * sampleNoise(randomBelow),
        ),
      );
      if (countAnswerErrors(noisyChoice, dataset) <= acceptedErrorCount) return noisyChoice;
    }
    return choice;
  },
};

/** Each bar of incorrect answers spans one error count for every so many points. */
const POINTS_PER_GROUP_WIDTH = 100;
const MIN_SPREAD = 0.01;
const MAX_CACHED_ANSWERS = 20_000;

/** The console's bars are rebuilt ten times a second during a vote, from every answer. */
const getErrorCountCache = memoizeByIdentity<Dataset['points'], Map<Choice, number>>(() => new Map());

/** An invalid `choice` misclassifies every point. */
export function countAnswerErrors(choice: Choice, { points }: Dataset): number {
  const cache = getErrorCountCache(points);
  let errorCount = cache.get(choice);
  if (errorCount === undefined) {
    const line = parseDrawnLine(choice);
    errorCount = line ? countLineErrors(line, points) : points.length;
    if (cache.size >= MAX_CACHED_ANSWERS) cache.clear();
    cache.set(choice, errorCount);
  }
  return errorCount;
}

export function describeGoal({ maxErrorCount }: SeparatingLineData['prompt']): string {
  return maxErrorCount === 0
    ? 'Leave each class on its own side.'
    : `Separate the classes as well as you can, with at most ${formatCount(maxErrorCount, 'point')} on the wrong side.`;
}

function formatEquation(choice: Choice, dataset: Dataset): string {
  const line = parseDrawnLine(choice);
  return line ? formatDrawnLine(line, getPointBounds(dataset)) : '';
}

function formatErrorRange(min: number, max: number): string {
  if (min === max) return formatCount(min, 'error');
  return max === Infinity ? `${min}+ errors` : `${min}–${max} errors`;
}

/** Summarizes where each class lies, for a student who cannot see the plot. */
function describeClassRanges({ points }: Dataset): string {
  const sentences = ([1, -1] as const).map((label) => {
    const classPoints = points.filter((point) => point[2] === label);
    const ranges = FEATURE_SYMBOLS.map((symbol, axis) => {
      const [min = 0, max = 0] = computeRange(classPoints, (point) => Number(point[axis]));
      if (min === max) return `${symbol} = ${formatApproximateNumber(min)}`;
      return `${symbol} from ${formatApproximateNumber(min)} to ${formatApproximateNumber(max)}`;
    });
    return `Class ${formatLabel(label)} has ${ranges.join(' and ')}.`;
  });
  return sentences.join(' ');
}

/** Samples a triangular distribution from −1 to 1. */
function sampleNoise(randomBelow: RandomBelow): number {
  return (randomBelow(1001) + randomBelow(1001) - 1000) / 1000;
}

/** `0.5`, or `≈ 0.447` if `distance` is rounded. */
export function formatDistance(distance: number): string {
  const roundedDistance = Number(distance.toPrecision(3));
  const isExact = Math.abs(roundedDistance - distance) < 1e-9 * distance;
  return `${isExact ? '' : '≈ '}${formatApproximateNumber(roundedDistance)}`;
}
