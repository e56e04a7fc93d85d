// Compares four learners on the same points. A round is an epoch for the two perceptrons, and a solver iteration for
// the other two.
import { countCorrect } from '../../perceptron/accuracy.ts';
import { type UpdateHistory, getWeightsAtStep } from '../../perceptron/update-history.ts';
import { countCorrectApproximately, fitLinearModel, type Theta } from '../../perceptron/linear-classifiers.ts';
import type { Weights } from '../../perceptron/perceptron.ts';
import { getPocketWeights } from '../../perceptron/pocket.ts';
import { serializeWeights } from '../../perceptron/problem.ts';
import type { Setup } from '../../perceptron/setup.ts';
import { runToCompletion } from '../../perceptron/incremental-task.ts';
import { LOSSES_DEMO } from './definition.ts';

export interface LearnerComparison {
  /** The room's dataset and options, with the scene's own epoch limit. */
  setup: Setup;
  logistic: Theta[];
  svm: Theta[];
  /** The remaining computation that fills `logistic` and `svm`. */
  fitTask: Iterator<void>;
}

const MAX_SYNCHRONOUS_FIT_POINTS = 100;

export interface Learner {
  id: 'perceptron' | 'pocket' | 'logistic' | 'svm';
  name: string;
  line: { w: { x: number; y: number }; b: number };
  correctCount: number;
}

export function createLearnerComparison(setup: Setup): LearnerComparison {
  const { dataset, options } = setup;
  const roundCount = LOSSES_DEMO.lastPosition;
  const [logistic, svm]: [Theta[], Theta[]] = [[], []];
  function* fitBothModels(): Generator<void> {
    logistic.push(...(yield* fitLinearModel('logistic', dataset.points, options.bias, roundCount)));
    svm.push(...(yield* fitLinearModel('svm', dataset.points, options.bias, roundCount)));
  }

  const fitTask = fitBothModels();
  if (dataset.points.length <= MAX_SYNCHRONOUS_FIT_POINTS) runToCompletion(fitTask);
  return {
    setup: { dataset, options: { ...options, maxEpochs: roundCount } },
    logistic,
    svm,
    fitTask,
  };
}

/** `t` is the perceptron's step at the end of `round`, or at convergence if that came first. */
export function evaluateLearners(
  { setup, logistic, svm }: LearnerComparison,
  updateHistory: UpdateHistory,
  t: number,
  round: number,
): Learner[] {
  const { problem } = updateHistory;
  const evaluateExactWeights = (weights: Weights): Pick<Learner, 'line' | 'correctCount'> => {
    const [x = 0, y = 0, b = 0] = serializeWeights(weights, problem.decimalPlaces).map(Number);
    return { line: { w: { x, y }, b }, correctCount: countCorrect(problem, weights) };
  };
  const evaluateFittedWeights = (theta: readonly number[] = []): Pick<Learner, 'line' | 'correctCount'> => {
    // On XOR the optimum is 0, and its rounding error must not be drawn as a line.
    const [x = 0, y = 0, b = 0] = theta.map((weight) => (Math.abs(weight) < 1e-7 ? 0 : weight));
    return { line: { w: { x, y }, b }, correctCount: countCorrectApproximately([x, y, b], setup.dataset.points) };
  };

  return [
    { id: 'perceptron', name: 'Perceptron', ...evaluateExactWeights(getWeightsAtStep(updateHistory, t)) },
    { id: 'pocket', name: 'Pocket perceptron', ...evaluateExactWeights(getPocketWeights(updateHistory, t)) },
    { id: 'logistic', name: 'Logistic regression', ...evaluateFittedWeights(logistic[round]) },
    { id: 'svm', name: 'Soft-margin SVM', ...evaluateFittedWeights(svm[round]) },
  ];
}
