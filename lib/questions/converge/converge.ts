import {
  describeLineType,
  formatCount,
  formatLabel,
  formatPair,
  formatWeights,
  formatWeightVector,
  type Notation,
} from '../../notation/notation.ts';
import { getPointAtStep, getProblem } from '../../perceptron/problem.ts';
import { isConvergenceImpossible, getSeparability } from '../../perceptron/separability.ts';
import type { PointText, Setup, WeightsText } from '../../perceptron/setup.ts';
import { createRejection } from '../../rejection.ts';
import { hasConverged, startRun, advanceToStep } from '../../perceptron/run/run.ts';
import { defineChoices } from '../multiple-choice.ts';
import type { QuestionType, SolvedQuestion } from '../question-type.ts';

/**
 * How a run ends, with evidence. `weights` are those of an epoch without mistakes, and `witness` indexes points that no
 * line separates.
 */
type RunOutcome =
  | { type: 'converges'; epochs: number; updates: number; weights: WeightsText }
  | { type: 'converges-later' }
  | { type: 'inseparable'; witness: number[] };

export interface ConvergeData {
  solution: { runOutcome: RunOutcome };
}

export const CONVERGE_QUESTION_TYPE: QuestionType<'converge' | 'converge-new', ConvergeData> = {
  title: 'Will it converge?',
  storedName: 'converge',
  formats: {
    converge: { label: 'Will it converge?', storedName: 'converge' },
    'converge-new': { label: 'Unseen data: will it converge?', storedName: 'converge-new', usesNewSample: true },
  },
  defineStoredFields({ createArrayCodec, createUnionCodec, NUMBER, WEIGHTS_CODEC }) {
    const runOutcomeCodec = createUnionCodec<RunOutcome>({
      converges: [
        'converges',
        { epochs: ['epochs', NUMBER], updates: ['updates', NUMBER], weights: ['weights', WEIGHTS_CODEC] },
      ],
      'converges-later': ['converges-later', {}],
      inseparable: ['inseparable', { witness: ['witness', createArrayCodec(NUMBER)] }],
    });
    return { solution: { runOutcome: ['ending', runOutcomeCodec] } };
  },
  subject: 'run',
  generate({ setup, t }) {
    if (t > 0) return createRejection('cannot-ask', '“Will it converge?” is asked before a run. Press Reset first.');
    const runOutcome = computeRunOutcome(setup);
    if (!runOutcome)
      return createRejection(
        'cannot-ask',
        'Under this tie rule, separability does not determine whether the run converges.',
      );
    return { correctAnswer: runOutcome.type === 'inseparable' ? 'no' : 'yes', solution: { runOutcome } };
  },
  listConcealedItems: () => ['step', 'next', 'history', 'outcome', 'name'],
  ...defineChoices(() => ['yes', 'no']),
  formatAnswer: (_, choice) => (choice === 'yes' ? 'Yes' : 'No, never'),
  buildFeedback: (notation, _, question) => ({ text: describeRunOutcome(notation, question) }),
  describeSolution: describeRunOutcome,
};

/** The epoch limit does not affect the answer, because a run on separable data always converges eventually. */
function computeRunOutcome(setup: Setup): RunOutcome | null {
  const problem = getProblem(setup);
  const separabilityResult = getSeparability(problem);
  if (!separabilityResult.separable && isConvergenceImpossible(problem))
    return { type: 'inseparable', witness: separabilityResult.witness };

  const position = advanceToStep(startRun(setup), Infinity);
  if (hasConverged({ setup, position, previous: null })) {
    return {
      type: 'converges',
      epochs: position.t / problem.points.length,
      updates: position.mistakes,
      weights: position.weights,
    };
  }
  return separabilityResult.separable ? { type: 'converges-later' } : null;
}

/** States where the convex hulls of the two classes of `witnessPoints` overlap. It holds only for a run with a bias. */
export function describeOverlap(witnessPoints: readonly PointText[]): string {
  if (witnessPoints.length === 2) return 'They have the same position, and opposite labels.';
  const positiveCount = witnessPoints.filter(([, , y]) => y === 1).length;
  if (2 * positiveCount === witnessPoints.length) return 'The +1 segment crosses the −1 segment.';
  const innerLabel = positiveCount === 1 ? 1 : -1;
  const location = witnessPoints.length === 3 ? 'between the two' : 'inside the triangle of';
  return `The ${formatLabel(innerLabel)} point is ${location} ${formatLabel(innerLabel === 1 ? -1 : 1)} points.`;
}

/** No misconception of the update rule predicts an answer to this question, so the feedback is the evidence. */
function describeRunOutcome(notation: Notation, { setup, solution }: SolvedQuestion<ConvergeData>): string {
  const { runOutcome } = solution;
  const { options, dataset } = setup;
  if (runOutcome.type === 'converges') {
    const weights = (options.bias ? formatWeights : formatWeightVector)(notation, runOutcome.weights);
    return `Epoch ${runOutcome.epochs} has no mistake, because ${weights} classifies every point correctly.`;
  }
  if (runOutcome.type === 'converges-later')
    return `A ${describeLineType(options)} separates the classes, so the run converges, although it needs more than ${formatCount(options.maxEpochs, 'epoch')}.`;

  const witnessPoints = runOutcome.witness.map((index) => getPointAtStep(dataset.points, index));
  const sides = ([1, -1] as const).flatMap((y) => {
    const pairs = witnessPoints.filter((point) => point[2] === y).map((point) => formatPair(notation, point));
    return pairs.length > 0 ? `${pairs.join(' and ')} on its ${formatLabel(y)} side` : [];
  });
  return `No ${describeLineType(options)} has ${sides.join(' and ')}, so every epoch has a mistake.`;
}
