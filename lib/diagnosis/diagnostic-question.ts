// Selects the question that best discriminates between the student rules that are still plausible.
import { max, sum, sort } from 'd3-array';
import type { RandomBelow } from '../perceptron/random.ts';
import type { TrainingOptions } from '../perceptron/setup.ts';
import { shuffleItems } from '../questions/sampling.ts';
import type { RuleProbabilities } from './inference.ts';
import type { Observation } from './observations.ts';
import { type Misconception, MISCONCEPTIONS, STUDENT_RULES } from '../questions/misconceptions.ts';
import type { Choice, DiagnosticCapability } from '../questions/question-type.ts';
import { QUESTION_TYPE_NAMES, QUESTION_TYPES, type QuestionTypeName } from '../questions/registry.ts';
import type { QuestionDefinition } from '../questions/question.ts';
import { computeStepRow, type StepState, predictUpdate } from '../questions/step-state.ts';
import { generateRandomWhatIf } from '../questions/what-if.ts';

export interface DiagnosticType extends DiagnosticCapability {
  questionType: QuestionTypeName;
}

/** The types that a diagnostic question can have. An earlier one is preferred. */
export const DIAGNOSTIC_TYPES = QUESTION_TYPE_NAMES.flatMap((questionType): DiagnosticType[] => {
  const { diagnostic } = QUESTION_TYPES[questionType];
  return diagnostic ? [{ ...diagnostic, questionType }] : [];
});

interface Candidate {
  diagnosticType: DiagnosticType;
  stepState: StepState;
  causesUpdate: boolean;
  /** Absent for a type with fixed choices. */
  choices?: Choice[];
  utility: number;
}

/** Two indexes into `STUDENT_RULES`, and the value of discriminating between those rules. */
type RulePair = [number, number, weight: number];

const WHAT_IF_CANDIDATE_COUNT = 60;
/** Each earlier question that discriminated between two rules multiplies their pair's weight by this factor. */
const REPEAT_DISCOUNT = 0.6;
/** A rule whose answer is not among the choices appears only as guessing, which is less informative. */
const GUESSING_DISCRIMINATION = 0.4;
/** An earlier or simpler question is preferred if its utility is at least this fraction of the best. */
const NEAR_BEST_RATIO = 0.9;
/** The run's steps are used while their utility exceeds this fraction of that of the what-ifs. */
const MIN_RUN_UTILITY_RATIO = 0.65;
/** The maximum probability, in percent, of selecting either outcome: a mistake or a correct point. */
const MAX_OUTCOME_PERCENT = 68;

/**
 * `upcomingSteps` are the run's eligible steps, earliest first. If none is informative enough, the result is a what-if.
 * The source and the question type are selected before the outcome, so that neither leaks the answer.
 */
export function selectDiagnosticQuestion(
  upcomingSteps: readonly StepState[],
  options: Pick<TrainingOptions, 'bias' | 'tie'>,
  { observations, probabilities }: { observations: readonly Observation[]; probabilities: RuleProbabilities },
  randomBelow: RandomBelow,
): QuestionDefinition {
  const pairs = buildRulePairs(observations, probabilities);
  const rankedMisconceptions = sort(
    MISCONCEPTIONS,
    (misconception) => -(probabilities[STUDENT_RULES.indexOf(misconception)] ?? 0),
  );
  const evaluateStep = (stepState: StepState): Candidate[] => buildCandidates(stepState, rankedMisconceptions, pairs);
  const whatIfCandidates = Array.from({ length: WHAT_IF_CANDIDATE_COUNT }, () =>
    generateRandomWhatIf(options, randomBelow),
  ).flatMap(evaluateStep);
  const runCandidates = upcomingSteps.flatMap(evaluateStep);

  const isWhatIf =
    computeCombinedUtility(runCandidates) <= MIN_RUN_UTILITY_RATIO * computeCombinedUtility(whatIfCandidates);
  const candidates = isWhatIf ? whatIfCandidates : runCandidates;
  const candidateGroups = DIAGNOSTIC_TYPES.map((type) =>
    candidates.filter(({ diagnosticType }) => diagnosticType === type),
  );
  const minUtility = NEAR_BEST_RATIO * Math.max(...candidateGroups.map(computeCombinedUtility));
  const { diagnosticType, stepState, choices } = sampleCandidate(
    candidateGroups.find((group) => computeCombinedUtility(group) >= minUtility) ?? [],
    observations,
    randomBelow,
  );
  return {
    ...createDiagnosticQuestion(diagnosticType, stepState, choices && shuffleItems(choices, randomBelow)),
    ...(isWhatIf && { whatIf: stepState.setup }),
  };
}

export function createDiagnosticQuestion(
  diagnosticType: DiagnosticType,
  stepState: StepState,
  choices: Choice[] | undefined,
): QuestionDefinition {
  const row = computeStepRow(stepState);
  return {
    questionType: diagnosticType.questionType,
    t: stepState.t,
    weights: stepState.weights,
    correctAnswer: diagnosticType.getAnswer(row.updated ? row.after : null, stepState),
    row,
    ...diagnosticType.createData(choices),
  };
}

function computeMaxUtility(candidates: readonly Candidate[], causesUpdate: boolean): number {
  return max(candidates, (candidate) => (candidate.causesUpdate === causesUpdate ? candidate.utility : 0)) ?? 0;
}

/** Returns 0 unless `candidates` include both a misclassified and a correctly classified point. */
function computeCombinedUtility(candidates: readonly Candidate[]): number {
  const hasBothOutcomes = new Set(candidates.map(({ causesUpdate }) => causesUpdate)).size === 2;
  return hasBothOutcomes ? computeMaxUtility(candidates, true) + computeMaxUtility(candidates, false) : 0;
}

function sampleCandidate(
  candidates: readonly Candidate[],
  observations: readonly Observation[],
  randomBelow: RandomBelow,
): Candidate {
  const mistakeWeight = computeMaxUtility(candidates, true) ** 2;
  const correctWeight = computeMaxUtility(candidates, false) ** 2;
  const mistakePercent = (100 * mistakeWeight) / (mistakeWeight + correctWeight || 1);
  // If the outcome is the answer, both outcomes must be equally likely.
  const clampedPercent = candidates.some(
    ({ diagnosticType }) => QUESTION_TYPES[diagnosticType.questionType].asksWhetherStepUpdates,
  )
    ? 50
    : Math.min(MAX_OUTCOME_PERCENT, Math.max(100 - MAX_OUTCOME_PERCENT, mistakePercent));
  // Prevents random selection from starving the rules that only one outcome can detect.
  const [wasLastMistake, wasSecondLastMistake] = [observations.at(-1)?.isMistake, observations.at(-2)?.isMistake];
  const isStarved =
    wasLastMistake !== undefined &&
    wasLastMistake === wasSecondLastMistake &&
    (wasLastMistake ? mistakePercent < 50 : mistakePercent > 50);
  const causesUpdate = isStarved ? !wasLastMistake : randomBelow(100) < clampedPercent;
  const minUtility = NEAR_BEST_RATIO * computeMaxUtility(candidates, causesUpdate);
  const selectedCandidate =
    candidates.find((candidate) => candidate.causesUpdate === causesUpdate && candidate.utility >= minUtility) ??
    candidates[0];
  if (!selectedCandidate)
    throw new Error('Cannot select a diagnostic question: expected at least one candidate, found none.');
  return selectedCandidate;
}

function buildRulePairs(observations: readonly Observation[], probabilities: RuleProbabilities): RulePair[] {
  return probabilities.flatMap((firstProbability, p) =>
    probabilities.slice(0, p).map((secondProbability, q): RulePair => {
      const pastDiscrimination = sum(observations, ({ expectedAnswers }) =>
        computeDiscrimination(expectedAnswers[p], expectedAnswers[q]),
      );
      // The constant term keeps the weights from all decaying to 0 in a long lecture.
      return [p, q, firstProbability * secondProbability * (REPEAT_DISCOUNT ** pastDiscrimination + 0.01)];
    }),
  );
}

function computeDiscrimination(firstAnswer?: Choice | null, secondAnswer?: Choice | null): number {
  if (firstAnswer === secondAnswer) return 0;
  return firstAnswer && secondAnswer ? 1 : GUESSING_DISCRIMINATION;
}

function buildCandidates(
  stepState: StepState,
  rankedMisconceptions: readonly Misconception[],
  pairs: readonly RulePair[],
): Candidate[] {
  const outcomes = STUDENT_RULES.map((studentRule) => predictUpdate(studentRule, stepState));
  return DIAGNOSTIC_TYPES.flatMap((diagnosticType) => {
    const choices = diagnosticType.selectChoices?.(stepState, rankedMisconceptions);
    if (choices && choices.length < 2) return [];
    const expectedAnswers = outcomes.map((newWeights) => {
      const answer = diagnosticType.getAnswer(newWeights, stepState);
      return choices?.includes(answer) === false ? null : answer;
    });
    const utility = sum(
      pairs,
      ([p, q, weight]) => weight * computeDiscrimination(expectedAnswers[p], expectedAnswers[q]),
    );
    return { diagnosticType, stepState, choices, causesUpdate: outcomes[0] !== null, utility };
  });
}
