import { formatShortNumber } from '../notation/notation.ts';
import { scaleToUnits } from '../perceptron/decimal.ts';
import { memoizeByIdentity } from '../perceptron/memoize.ts';
import { getPointAtStep, serializeWeights, getProblem, parseWeights } from '../perceptron/problem.ts';
import type { Setup, WeightsText } from '../perceptron/setup.ts';
import { type TraceRow, computeTraceRow } from '../perceptron/trace.ts';
import type { Run } from '../perceptron/run/run.ts';
import { type StudentRule, getRuleImplementation } from './misconceptions.ts';

/** The state at which a question is asked: immediately before step `t` of `setup`. */
export interface StepState {
  setup: Setup;
  t: number;
  weights: WeightsText;
}

export function getStepState({ setup, position: { t, weights } }: Run): StepState {
  return { setup, t, weights };
}

export function describeEta({ setup }: StepState): string {
  return `η is ${formatShortNumber(setup.options.eta)}.`;
}

export function computeStepRow({ setup, t, weights }: StepState): TraceRow {
  const problem = getProblem(setup);
  return computeTraceRow(problem, parseWeights(weights, problem.decimalPlaces), t);
}

/** Returns the new weights under `studentRule`, or null if that rule makes no update. */
export function predictUpdate(studentRule: StudentRule, stepState: StepState): WeightsText | null {
  const { weights, point, rule } = scaleStepState(stepState);
  return getRuleImplementation(studentRule).shouldUpdate(weights, point, rule)
    ? applyStudentUpdate(studentRule, stepState)
    : null;
}

/** Returns the weights after the update of `studentRule`, whether or not its update condition holds. */
export function applyStudentUpdate(studentRule: StudentRule, stepState: StepState): WeightsText {
  const { weights, point, rule, unitEta, decimalPlaces } = scaleStepState(stepState);
  return serializeWeights(getRuleImplementation(studentRule).applyUpdate(weights, point, rule, unitEta), decimalPlaces);
}

/**
 * Converts a step state to the engine's fixed-point integers, once for all student rules. `unitEta` is a learning rate
 * of 1.
 */
const scaleStepState = memoizeByIdentity(({ setup, t, weights }: StepState) => {
  const { points, rule, decimalPlaces } = getProblem(setup);
  const unitEta = {
    w: scaleToUnits('1', decimalPlaces.w - decimalPlaces.x),
    b: rule.eta.b && scaleToUnits('1', decimalPlaces.activation),
  };
  return {
    rule,
    decimalPlaces,
    unitEta,
    weights: parseWeights(weights, decimalPlaces),
    point: getPointAtStep(points, t),
  };
});
