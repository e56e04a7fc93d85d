// Generates a question of a registered type from a run.
import { getBuiltInDataset } from '../perceptron/datasets.ts';
import { getProblem, parseWeights } from '../perceptron/problem.ts';
import type { RandomBelow } from '../perceptron/random.ts';
import { checkRunNotOver } from '../perceptron/run/run-guard.ts';
import { advanceToStep, isRunOver, type Run, startRun } from '../perceptron/run/run.ts';
import type { TrainingOptions } from '../perceptron/setup.ts';
import { traceSteps } from '../perceptron/trace.ts';
import { isRejection, type Rejection } from '../rejection.ts';
import { QUESTION_FORMATS, type QuestionFormatName } from './question-formats.ts';
import type { QuestionDefinition } from './question.ts';
import { QUESTION_TYPES } from './registry.ts';
import { pickRandomItem } from './sampling.ts';
import { getStepState, type StepState } from './step-state.ts';

const MAX_SKIPPED_STEPS = 300;
const SAMPLE_SEED_LIMIT = 2 ** 31;

/** The question's `t` may be later than that of `run`, which must then skip to it. */
export function generateQuestion(
  format: QuestionFormatName,
  run: Run,
  randomBelow: RandomBelow,
): QuestionDefinition | Rejection {
  const { questionType } = QUESTION_FORMATS[format];
  if (questionType === null) throw new TypeError(`Expected the format of a question type, found "${format}".`);

  const generateAtStep = (stepState: StepState): QuestionDefinition | Rejection => {
    const result = QUESTION_TYPES[questionType].generate(stepState, { format, randomBelow });
    return isRejection(result) ? result : { questionType, t: stepState.t, weights: stepState.weights, ...result };
  };
  const runRejection = QUESTION_TYPES[questionType].subject === 'dataset' ? null : checkRunNotOver(run);
  const result = runRejection ?? generateAtStep(getStepState(run));
  if (isRejection(result) && QUESTION_TYPES[questionType].skipsRejectedSteps) {
    for (const stepState of listUpcomingSteps(run).slice(1)) {
      const laterResult = generateAtStep(stepState);
      if (!isRejection(laterResult)) return laterResult;
    }
  }
  return result;
}

/** Returns the steps that asking can skip to, starting with the next one. */
export function listUpcomingSteps(run: Run): StepState[] {
  if (isRunOver(run)) return [];
  const { setup, t, weights } = getStepState(run);
  const problem = getProblem(setup);
  const endStep = advanceToStep(run, t + MAX_SKIPPED_STEPS).t;
  const rows = traceSteps(problem, parseWeights(weights, problem.decimalPlaces), t, endStep);
  return Array.from(rows, (row) => ({ setup, t: row.t, weights: row.before }));
}

/** Starts a run on a new random sample, which is separable with probability 1/2. */
export function startSampleRun(options: TrainingOptions, randomBelow: RandomBelow): Run {
  const name = pickRandomItem(['Separable', 'Non-separable'] as const, randomBelow);
  return startRun({ dataset: getBuiltInDataset(name, randomBelow(SAMPLE_SEED_LIMIT)), options });
}
