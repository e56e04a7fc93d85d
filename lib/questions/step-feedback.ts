// Feedback on an incorrect answer that depends on one training step: whether it updates, and how.
import { FORMULAS } from '../notation/formulas.ts';
import { formatActivation, formatLearningRate, type Notation, TIE_RULE_DESCRIPTIONS } from '../notation/notation.ts';
import { buildBiasUpdateFormula, buildConditionFormula, buildWeightUpdateFormula } from '../notation/step-formulas.ts';
import { formatFormula } from '../notation/terms.ts';
import { formatBiasEquation, formatDotProductEquation, formatLabelEquation } from '../notation/value-equations.ts';
import type { WeightsText } from '../perceptron/setup.ts';
import { type Misconception, MISCONCEPTIONS } from './misconceptions.ts';
import type { AnswerFeedback } from './question-type.ts';
import { computeStepRow, type StepState } from './step-state.ts';

/**
 * These give the incorrect answer whatever the numbers are, so one answer cannot distinguish them from a slip. Only
 * the diagnosis, which has several answers, names them.
 */
const UNSPECIFIC_MISCONCEPTIONS: readonly Misconception[] = ['updates-when-correct', 'always-updates'];

/** Returns the specific misconceptions for which `givesAnswer` is true. */
export function listCauses(givesAnswer: (misconception: Misconception) => boolean): Misconception[] {
  const causes = MISCONCEPTIONS.filter((cause) => !UNSPECIFIC_MISCONCEPTIONS.includes(cause) && givesAnswer(cause));
  // At a = 0, updating only when a < 0 is the same error as treating 0 as correct.
  return causes.includes('zero-is-correct') ? causes.filter((cause) => cause !== 'ignores-label') : causes;
}

/**
 * For an answer that is incorrect about whether the step of `stepState` updates. `causes` is the result of
 * `listCauses`. `visitNumber` names the point, if the question covers several.
 */
export function buildConditionFeedback(
  notation: Notation,
  stepState: StepState,
  causes: readonly Misconception[],
  visitNumber?: string,
): AnswerFeedback {
  const { options } = stepState.setup;
  const row = computeStepRow(stepState);
  const [w1, w2, b] = row.before;
  const activation = formatActivation(notation, row.a);
  const label = formatLabelEquation(row.point[2]);
  const condition = formatFormula(buildConditionFormula(notation, row, options));
  const location = visitNumber ? ` at point ${visitNumber}` : '';
  const misconception = causes.length === 1 ? causes[0] : undefined;

  if (misconception === 'no-bias-in-score') {
    const dotProduct = formatDotProductEquation(notation, computeStepRow({ ...stepState, weights: [w1, w2, '0'] }).a);
    const reason = describeCondition(notation, stepState);
    return {
      misconception,
      text: `You probably left out ${formatBiasEquation(notation, b)} and used ${dotProduct}${location}, but ${reason}.`,
    };
  }
  if (misconception === 'ignores-label' && row.a !== '0') {
    return {
      misconception,
      text: `You probably tested ${activation}${location} without the label, but ${label}, so ${condition}.`,
    };
  }

  const tieReason =
    options.tie === 'update'
      ? `${FORMULAS.updateCondition} includes 0`
      : `here it ${TIE_RULE_DESCRIPTIONS[options.tie]}, and ${label}`;
  if (misconception === 'zero-is-correct')
    return { misconception, text: `You treated ${activation} as correct${location}, but ${tieReason}.` };
  if (row.a === '0' && !row.updated && causes.length === 0)
    return { text: `You treated ${activation} as a mistake${location}, but ${tieReason}.` };
  return describeDecidingStep(notation, stepState, visitNumber);
}

/** States whether the step of `stepState` is a mistake and why, without naming an error. */
export function describeDecidingStep(notation: Notation, stepState: StepState, visitNumber?: string): AnswerFeedback {
  const subject = visitNumber ? `Point ${visitNumber}` : 'The point';
  const mistakeText = visitNumber ? 'the first mistake' : 'a mistake';
  const outcome = computeStepRow(stepState).updated ? mistakeText : 'not a mistake';
  return { text: `${subject} is ${outcome}: ${describeCondition(notation, stepState)}.` };
}

/** `a = 1 and y = −1, so y·a = −1 ≤ 0` */
function describeCondition(notation: Notation, stepState: StepState): string {
  const { options } = stepState.setup;
  const row = computeStepRow(stepState);
  const activation = formatActivation(notation, row.a);
  const label = formatLabelEquation(row.point[2]);
  if (row.a !== '0')
    return `${activation} and ${label}, so ${formatFormula(buildConditionFormula(notation, row, options))}`;
  return options.tie === 'update'
    ? `${activation}, and ${FORMULAS.updateCondition} includes 0`
    : `${activation} ${TIE_RULE_DESCRIPTIONS[options.tie]}, and ${label}`;
}

/** For `newWeights` that differ from the result of the step of `stepState`, which must be an update. */
export function buildUpdateFeedback(
  notation: Notation,
  stepState: StepState,
  causes: readonly Misconception[],
  newWeights: WeightsText,
): AnswerFeedback {
  const { options } = stepState.setup;
  const row = computeStepRow(stepState);
  const { weightUpdate, biasUpdate } = formatUpdates(notation, stepState);
  const isWeightVectorCorrect = newWeights[0] === row.after[0] && newWeights[1] === row.after[1];
  const misconception = causes.length === 1 ? causes[0] : undefined;

  if (misconception === 'always-adds') {
    const label = formatLabelEquation(row.point[2]);
    return { misconception, text: `You added the point, but ${label} means that it is subtracted: ${weightUpdate}.` };
  }
  if (misconception === 'forgets-b') {
    const bias = formatBiasEquation(notation, row.before[2]);
    return { misconception, text: `You left ${bias} unchanged, but an update moves it too: ${biasUpdate}.` };
  }
  if (misconception === 'ignores-eta') {
    const learningRate = formatLearningRate(notation, options);
    const update = isWeightVectorCorrect ? biasUpdate : weightUpdate;
    return { misconception, text: `You left out ${learningRate}, which scales the update: ${update}.` };
  }
  if (!options.bias) return describeUpdate(notation, stepState);
  if (isWeightVectorCorrect) return { text: `The weight vector is correct, but ${biasUpdate}.` };
  if (newWeights[2] === row.after[2]) return { text: `The bias is correct, but ${weightUpdate}.` };
  return describeUpdate(notation, stepState);
}

/** States the update of `stepState`, whose point must be a mistake, without naming an error. */
export function describeUpdate(notation: Notation, stepState: StepState): AnswerFeedback {
  const { weightUpdate, biasUpdate } = formatUpdates(notation, stepState);
  return {
    text: `The point is a mistake, so ${weightUpdate}${stepState.setup.options.bias ? ` and ${biasUpdate}` : ''}.`,
  };
}

function formatUpdates(notation: Notation, stepState: StepState): { weightUpdate: string; biasUpdate: string } {
  const row = computeStepRow(stepState);
  const { options } = stepState.setup;
  return {
    weightUpdate: formatFormula(buildWeightUpdateFormula(notation, row, options)),
    biasUpdate: formatFormula(buildBiasUpdateFormula(notation, row, options)),
  };
}
