// The question has its own small integers, so that it is mental arithmetic on any dataset. An answer is `1` or `-1`.
import { formatActivation, formatShortNumber, formatWeights, type Notation } from '../../notation/notation.ts';
import { formatInput, formatSide, formatSideCondition } from '../../notation/side-formulas.ts';
import { formatBiasEquation, formatDotProductEquation } from '../../notation/value-equations.ts';
import type { Label } from '../../perceptron/perceptron.ts';
import type { RandomBelow } from '../../perceptron/random.ts';
import type { PointText, WeightsText } from '../../perceptron/setup.ts';
import { defineChoices } from '../multiple-choice.ts';
import type { QuestionType } from '../question-type.ts';
import { pickRandomItem } from '../sampling.ts';

export interface WhichSideData {
  prompt: { w1: number; w2: number; b: number; x1: number; x2: number };
}

type Prompt = WhichSideData['prompt'];

const WEIGHT_VALUES = [-2, -1, 1, 2];
const COORDINATE_VALUES = [-3, -2, -1, 1, 2, 3];
const BIAS_VALUES = [-4, -3, -2, -1, 1, 2, 3, 4];
/** Less than the largest bias, so that b can put the point on either side. */
const MAX_DOT_PRODUCT = 3;

/** Returns the values that `prompt` determines. The label of `point` is the side that it is on. */
export function evaluatePrompt({ w1, w2, b, x1, x2 }: Prompt): {
  weights: WeightsText;
  point: PointText;
  dotProduct: string;
  a: string;
  isDecidedByBias: boolean;
} {
  const dotProduct = w1 * x1 + w2 * x2;
  const a = dotProduct + b;
  return {
    weights: [String(w1), String(w2), String(b)],
    point: [String(x1), String(x2), a > 0 ? 1 : -1],
    dotProduct: String(dotProduct),
    a: String(a),
    isDecidedByBias: dotProduct * a < 0,
  };
}

/** Without a bias, the angle between w and x is the answer, so the figure omits w until the reveal. */
export function canPlotWeightsDuringVote({ b }: Prompt): boolean {
  return b !== 0;
}

/**
 * The activation is never 0. With a bias, the side is drawn independently of w and x, so the figure, which shows only
 * those, does not indicate it.
 */
function generatePrompt(hasBias: boolean, randomBelow: RandomBelow): Prompt {
  const pickValue = (values: number[]): number => pickRandomItem(values, randomBelow);
  for (;;) {
    const [w1, w2] = [pickValue(WEIGHT_VALUES), pickValue(WEIGHT_VALUES)];
    const [x1, x2] = [pickValue(COORDINATE_VALUES), pickValue(COORDINATE_VALUES)];
    const dotProduct = w1 * x1 + w2 * x2;
    // A point that is parallel to w could lie under its arrow.
    if (dotProduct === 0 || Math.abs(dotProduct) > MAX_DOT_PRODUCT || w1 * x2 === w2 * x1) continue;
    const side = pickValue([1, -1]);
    const b = hasBias ? pickValue(BIAS_VALUES.filter((bias) => side * (dotProduct + bias) > 0)) : 0;
    return { w1, w2, b, x1, x2 };
  }
}

function formatTerms(
  notation: Notation,
  prompt: Prompt,
): Record<'dotProductText' | 'biasText' | 'activationText', string> {
  const { weights, dotProduct, a } = evaluatePrompt(prompt);
  return {
    dotProductText: formatDotProductEquation(notation, dotProduct),
    biasText: formatBiasEquation(notation, weights[2]),
    activationText: formatActivation(notation, a),
  };
}

function describeSolution(notation: Notation, prompt: Prompt): string {
  const { dotProductText, biasText, activationText } = formatTerms(notation, prompt);
  const [, , side] = evaluatePrompt(prompt).point;
  const termsText = prompt.b === 0 ? `${dotProductText} gives` : `${dotProductText} and ${biasText} give`;
  return `Here ${termsText} ${activationText}, and ${formatSideCondition(side)} is the ${formatSide(side)}.`;
}

const parseSide = (choice: string): Label => (choice === '1' ? 1 : -1);

export const WHICH_SIDE_QUESTION_TYPE: QuestionType<'which-side', WhichSideData> = {
  title: 'Which side is this point on?',
  storedName: 'which-side',
  formats: { 'which-side': { label: 'Which side is this point on?', storedName: 'which-side' } },
  defineStoredFields: ({ NUMBER }) => ({
    prompt: { w1: ['w1', NUMBER], w2: ['w2', NUMBER], b: ['b', NUMBER], x1: ['x1', NUMBER], x2: ['x2', NUMBER] },
  }),
  subject: 'dataset',
  generate({ setup }, { randomBelow }) {
    const prompt = generatePrompt(setup.options.bias, randomBelow);
    return { prompt, correctAnswer: String(evaluatePrompt(prompt).point[2]) };
  },
  getOwnData: ({ prompt }) => evaluatePrompt(prompt),
  listConcealedItems: () => ['step', 'next', 'history'],
  ...defineChoices<WhichSideData>(() => ['1', '-1']),
  describePrompt({ prompt }) {
    const { weights, point } = evaluatePrompt(prompt);
    return `The weights are ${formatWeights(formatShortNumber, weights)}. The point is ${formatInput(formatShortNumber, point)}.`;
  },
  formatAnswer: (_, choice) => formatSide(parseSide(choice)),
  explainAnswer: (_, { prompt }) => (evaluatePrompt(prompt).isDecidedByBias ? 'may have left out the bias' : undefined),
  buildFeedback(notation, _, { prompt }) {
    const { dotProductText, biasText, activationText } = formatTerms(notation, prompt);
    return {
      text: evaluatePrompt(prompt).isDecidedByBias
        ? `Your answer has the sign of ${dotProductText}, but adding ${biasText} changes the sign: ${activationText}.`
        : describeSolution(notation, prompt),
    };
  },
  describeSolution: (notation, { prompt }) => describeSolution(notation, prompt),
  predictAnswer(studentRule, { prompt, correctAnswer }) {
    const isReversed = studentRule === 'no-bias-in-score' && evaluatePrompt(prompt).isDecidedByBias;
    return isReversed ? String(-parseSide(correctAnswer)) : correctAnswer;
  },
};
