// An answer is two points on the line. In the correct answer, the first is the point nearest to the data's centre.
import {
  formatApproximateNumber,
  formatLineEquation,
  formatWeights,
  formatWeightVector,
} from '../../notation/notation.ts';
import type { Setup, WeightsText } from '../../perceptron/setup.ts';
import {
  computeAngleAndOffset,
  type DrawnLine,
  formatDrawnLine,
  getDataBounds,
  createLineAtAngle,
  parseDrawnLine,
  convertWeightsToDrawnLine,
  serializeDrawnLine,
} from '../../plot/drawn-line.ts';
import {
  computeDisplacement,
  computeBoundingBox,
  containsPoint,
  listCorners,
  hasLine,
  normalizeVector,
  type Vector2,
  computeCrossProduct,
} from '../../plot/geometry.ts';
import { createRejection } from '../../rejection.ts';
import type { QuestionType } from '../question-type.ts';
import { buildUpdateFeedback, describeUpdate, listCauses } from '../step-feedback.ts';
import { computeStepRow, describeEta, predictUpdate } from '../step-state.ts';

export const TOLERANCE_DEGREES = 10;
/**
 * sin² of `TOLERANCE_DEGREES`. Marking uses only + − and ×, so that clients and the server get bit-identical results.
 */
const MAX_SINE_SQUARED = 0.030153689607045803;
/** The distance tolerance, as a fraction of the data's extent. */
const TOLERANCE_RATIO = 0.1;

export interface WhereLineData {
  /** `tolerance` is the maximum distance between a drawn line and the correct line. */
  prompt: { tolerance: number };
}

export const WHERE_LINE_QUESTION_TYPE: QuestionType<'line', WhereLineData> = {
  title: 'Where will the line go?',
  storedName: 'where-line',
  formats: { line: { label: 'Where will the line go?', storedName: 'line' } },
  defineStoredFields: ({ NUMBER }) => ({ prompt: { tolerance: ['tolerance', NUMBER] } }),
  subject: 'step',
  generate(stepState) {
    const { setup, weights } = stepState;
    const row = computeStepRow(stepState);
    const { extent, box } = getDataBounds(setup.dataset);
    const tolerance = Number((TOLERANCE_RATIO * extent).toPrecision(1));
    const [lineBefore, lineAfter] = [findBoundaryLine(weights, setup), findBoundaryLine(row.after, setup)];

    const visibleBox = computeBoundingBox(listCorners(box), TOLERANCE_RATIO * extent);
    if (
      lineAfter &&
      containsPoint(visibleBox, lineAfter[0]) &&
      !(lineBefore && isLineWithinTolerance(lineBefore, lineAfter, tolerance))
    ) {
      return { prompt: { tolerance }, correctAnswer: serializeDrawnLine(lineAfter), row };
    }
    return createRejection('cannot-ask', 'No upcoming step moves the line far enough to ask where it goes.');
  },
  skipsRejectedSteps: true,
  listConcealedItems: () => ['step', 'history'],
  isApproximate: true,
  isPlotted: true,
  predictAnswer(studentRule, { setup, t, weights }) {
    const line = findBoundaryLine(predictUpdate(studentRule, { setup, t, weights }) ?? weights, setup);
    return serializeDrawnLine(line ?? createLineAtAngle(getDataBounds(setup.dataset), 0, 0));
  },
  guessAnswer({ setup }, randomBelow) {
    const bounds = getDataBounds(setup.dataset);
    return serializeDrawnLine(
      createLineAtAngle(bounds, randomBelow(180), (bounds.extent * (randomBelow(101) - 50)) / 100),
    );
  },
  addInputNoise(choice, { setup, prompt }, randomBelow) {
    const line = parseDrawnLine(choice);
    if (!line) return choice;
    const bounds = getDataBounds(setup.dataset);
    const { degrees, offset } = computeAngleAndOffset(line, bounds);
    const sampleNoise = (): number => (randomBelow(101) + randomBelow(101) - 100) / 100;
    return serializeDrawnLine(
      createLineAtAngle(bounds, degrees + 12 * sampleNoise(), offset + prompt.tolerance * sampleNoise()),
    );
  },
  isValidAnswer: (choice) => parseDrawnLine(choice) !== null,
  markAnswer(choice, { correctAnswer, prompt: { tolerance } }) {
    const [line, correctLine] = [parseDrawnLine(choice), parseDrawnLine(correctAnswer)];
    return line !== null && correctLine !== null && isLineWithinTolerance(line, correctLine, tolerance);
  },
  buildFeedback(notation, choice, question) {
    const { setup, weights, prompt, correctAnswer } = question;
    const [line, correctLine] = [parseDrawnLine(choice), parseDrawnLine(correctAnswer)];
    const { after } = computeStepRow(question);
    const matchesWeights = (candidate: WeightsText): boolean => {
      const candidateLine = findBoundaryLine(candidate, setup);
      return line !== null && candidateLine !== null && isLineWithinTolerance(line, candidateLine, prompt.tolerance);
    };
    if (matchesWeights(weights))
      return { text: `You left the line almost where it was, but the update gives ${formatWeights(notation, after)}.` };

    const causes = listCauses((misconception) => matchesWeights(predictUpdate(misconception, question) ?? weights));
    const [cause] = causes;
    const studentWeights = cause && causes.length === 1 && predictUpdate(cause, question);
    if (studentWeights) return buildUpdateFeedback(notation, question, causes, studentWeights);
    if (!line || !correctLine) return buildUpdateFeedback(notation, question, [], weights);

    const direction = normalizeVector(computeDisplacement(...line));
    const sine = Math.abs(computeCrossProduct(direction, normalizeVector(computeDisplacement(...correctLine))));
    if (sine * sine > MAX_SINE_SQUARED) {
      const degrees = Math.ceil((Math.asin(Math.min(1, sine)) * 180) / Math.PI);
      return {
        text: `Your line is ${degrees}° off: the new line is perpendicular to ${formatWeightVector(notation, after)}.`,
      };
    }
    const distance = Math.abs(computeCrossProduct(direction, computeDisplacement(line[0], correctLine[0])));
    const distanceText = formatApproximateNumber(Number(distance.toPrecision(2)));
    return {
      text: `Your angle is close, but your line is ${distanceText} units from the line ${formatLineEquation(notation, after)}.`,
    };
  },
  describeSolution: (notation, question) => describeUpdate(notation, question).text,
  describePrompt: describeEta,
  formatAnswer: (_, choice, { setup }) => {
    const line = parseDrawnLine(choice);
    return line ? formatDrawnLine(line, getDataBounds(setup.dataset)) : '';
  },
};

function findBoundaryLine(weights: WeightsText, { dataset }: Setup): DrawnLine | null {
  return hasLine(weights) ? convertWeightsToDrawnLine(weights, getDataBounds(dataset)) : null;
}

function isLineWithinTolerance([from, to]: DrawnLine, [anchor, secondPoint]: DrawnLine, tolerance: number): boolean {
  const [drawnDirection, correctDirection] = [computeDisplacement(from, to), computeDisplacement(anchor, secondPoint)];
  const scaledSine = computeCrossProduct(drawnDirection, correctDirection);
  const scaledDistance = computeCrossProduct(drawnDirection, computeDisplacement(from, anchor));
  return (
    scaledSine * scaledSine <=
      MAX_SINE_SQUARED * computeSquaredLength(drawnDirection) * computeSquaredLength(correctDirection) &&
    scaledDistance * scaledDistance <= tolerance * tolerance * computeSquaredLength(drawnDirection)
  );
}

function computeSquaredLength({ x, y }: Vector2): number {
  return x * x + y * y;
}
