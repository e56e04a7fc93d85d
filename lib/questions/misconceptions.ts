// Misconceptions about the perceptron rule. Each differs in one respect from `trainOnPoint` in
// lib/perceptron/perceptron.ts.
import {
  isMisclassified,
  updateWeights,
  type Point,
  type UpdateRule,
  type Weights,
  computeActivation,
  computeMargin,
} from '../perceptron/perceptron.ts';

interface RuleImplementation {
  shouldUpdate: (weights: Weights, point: Point, rule: UpdateRule) => boolean;
  /** `unitEta` is η = 1, in the units of `rule.eta`. */
  applyUpdate: (weights: Weights, point: Point, rule: UpdateRule, unitEta: UpdateRule['eta']) => Weights;
}

/** A misconception overrides one part of the correct rule: the update condition or the update itself. */
interface MisconceptionDefinition extends Partial<RuleImplementation> {
  /** A verb phrase that completes "They …". */
  description: string;
}

const shouldUpdateCorrectly: RuleImplementation['shouldUpdate'] = (weights, point, { tie }) =>
  isMisclassified(computeActivation(weights, point), point.y, tie);

export const MISCONCEPTION_DEFINITIONS = {
  'zero-is-correct': {
    shouldUpdate: (weights, point) => computeMargin(weights, point) < 0n,
    description: 'treat an activation of 0 as correct',
  },
  'no-bias-in-score': {
    shouldUpdate: ({ w }, point, rule) => shouldUpdateCorrectly({ w, b: 0n }, point, rule),
    description: 'leave the bias out of the activation',
  },
  'ignores-label': {
    shouldUpdate: (weights, point) => computeActivation(weights, point) < 0n,
    description: 'ignore the label and update when a < 0',
  },
  'updates-when-correct': {
    shouldUpdate: (weights, point, rule) => !shouldUpdateCorrectly(weights, point, rule),
    description: 'update when the point is correct',
  },
  'always-updates': {
    shouldUpdate: () => true,
    description: 'update at every point',
  },
  'always-adds': {
    applyUpdate: (weights, { x, y }, rule) => ({
      w: updateWeights(weights, { x, y: 1 }, rule).w,
      b: updateWeights(weights, { x, y }, rule).b,
    }),
    description: 'add x regardless of the label',
  },
  'forgets-b': {
    applyUpdate: (weights, point, rule) => ({ w: updateWeights(weights, point, rule).w, b: weights.b }),
    description: 'forget to update b',
  },
  'ignores-eta': {
    applyUpdate: (weights, point, rule, unitEta) => updateWeights(weights, point, { ...rule, eta: unitEta }),
    description: 'ignore η',
  },
} satisfies Record<string, MisconceptionDefinition>;

export type Misconception = keyof typeof MISCONCEPTION_DEFINITIONS;
export const MISCONCEPTIONS = Object.keys(MISCONCEPTION_DEFINITIONS) as Misconception[];

/** The rule that a student applies: a misconception, or `correct` for the correct rule. */
export type StudentRule = Misconception | 'correct';
export const STUDENT_RULES: readonly StudentRule[] = ['correct', ...MISCONCEPTIONS];

export function getRuleImplementation(studentRule: StudentRule): RuleImplementation {
  const overrides: Partial<MisconceptionDefinition> =
    studentRule === 'correct' ? {} : MISCONCEPTION_DEFINITIONS[studentRule];
  const { shouldUpdate = shouldUpdateCorrectly, applyUpdate = updateWeights } = overrides;
  return { shouldUpdate, applyUpdate };
}
