// Infers which rules a class or a single student applies. docs/reference/diagnosis.md gives the method.
import { greatest, sum } from 'd3-array';
import {
  computeAnswerProbability,
  type Observation,
  getExpectedAnswer,
  type ResponseProfile,
  createResponseProfile,
  BASELINE_PROFILES,
} from './observations.ts';
import { type StudentRule, STUDENT_RULES, type Misconception, MISCONCEPTIONS } from '../questions/misconceptions.ts';
import {
  fitMixture,
  type LikelihoodTable,
  buildLikelihoodTable,
  computeLogLikelihood,
  type MixtureShares,
} from './mixture-model.ts';

export interface Finding {
  /** Has several entries if the questions so far cannot distinguish them. */
  misconceptions: Misconception[];
  share: number;
  /** The questions that this misconception answers incorrectly. */
  missedQuestionNumbers: number[];
}

export interface Diagnosis {
  /** Sorted by descending share. */
  findings: Finding[];
  /** The misconceptions that would have answered every question so far correctly. */
  untestedMisconceptions: Misconception[];
  /** Whether there are enough students and questions for an empty `findings` to be meaningful. */
  hasSufficientEvidence: boolean;
  studentCount: number;
  questionCount: number;
}

/** The plausibility of each student rule, in the order of `STUDENT_RULES`. */
export type RuleProbabilities = readonly number[];

const RESPONSE_PROFILES: readonly ResponseProfile[] = [
  ...BASELINE_PROFILES,
  ...MISCONCEPTIONS.map(createResponseProfile),
];

/** A misconception is reported if omitting it costs this much log-likelihood, and its share is at least `MIN_SHARE`. */
const MIN_LOG_LIKELIHOOD_GAIN = 4;
const MIN_SHARE = 0.05;
/** Another misconception is reported with it if substituting that one costs less log-likelihood than this. */
const LOG_LIKELIHOOD_TOLERANCE = 3;
const SUFFICIENT_EVIDENCE = { studentCount: 20, questionsPerRule: 2 };

export function diagnoseClass(observations: readonly Observation[]): Diagnosis {
  const likelihoods = buildLikelihoodTable(observations, RESPONSE_PROFILES);
  const untestedMisconceptions = listUntestedMisconceptions(observations);
  const shares = pruneMisconceptions(likelihoods, fitAllProfiles(likelihoods, observations));
  const bestLogLikelihood = computeLogLikelihood(likelihoods, shares);

  const findings = [...shares].flatMap(([column, share]): Finding[] => {
    const primaryMisconception = MISCONCEPTIONS[column - BASELINE_PROFILES.length];
    if (!primaryMisconception || share < MIN_SHARE) return [];
    const misconceptions = MISCONCEPTIONS.filter((alternative) => {
      if (untestedMisconceptions.includes(alternative)) return false;
      if (shares.has(getProfileColumn(alternative))) return alternative === primaryMisconception;
      return (
        bestLogLikelihood -
          computeLogLikelihood(likelihoods, omitColumn(shares, column).set(getProfileColumn(alternative), share)) <
        LOG_LIKELIHOOD_TOLERANCE
      );
    });
    const missedObservations = listMissedObservations(primaryMisconception, observations).filter((observation) =>
      misconceptions.every((misconception) => isMissedByMisconception(misconception, observation)),
    );
    const directObservations = missedObservations.filter(
      (observation) => getExpectedAnswer(primaryMisconception, observation) !== null,
    );
    return [
      {
        misconceptions,
        share,
        missedQuestionNumbers: (directObservations.length > 0 ? directObservations : missedObservations).map(
          ({ questionNumber }) => questionNumber,
        ),
      },
    ];
  });

  return {
    findings: findings.sort((p, q) => q.share - p.share),
    untestedMisconceptions,
    hasSufficientEvidence:
      likelihoods.studentCount >= SUFFICIENT_EVIDENCE.studentCount &&
      listUntestedMisconceptions(observations, SUFFICIENT_EVIDENCE.questionsPerRule).length === 0,
    studentCount: likelihoods.studentCount,
    questionCount: observations.length,
  };
}

/**
 * Each student rule gets the whole share of its equivalence class, plus a smoothing term that decreases with the number
 * of students.
 */
export function estimateClassProbabilities(observations: readonly Observation[]): RuleProbabilities {
  const likelihoods = buildLikelihoodTable(observations, RESPONSE_PROFILES);
  const shares = fitAllProfiles(likelihoods, observations);
  const smoothingTerm = 0.25 / Math.sqrt(likelihoods.studentCount + 1);
  return STUDENT_RULES.map(
    (studentRule) =>
      smoothingTerm + sumRuleColumns(findEquivalentRule(studentRule, observations), (column) => shares.get(column)),
  );
}

/** One for each of `RESPONSE_PROFILES`. Most students apply the correct rule. */
const PRIOR_PROBABILITIES = [0.45, 0.1, 0.05, ...MISCONCEPTIONS.map(() => 0.4 / MISCONCEPTIONS.length)];
const CONFIDENCE_THRESHOLD = 0.85;

/**
 * Returns the student's rule, a misconception or `correct`, if its probability reaches `CONFIDENCE_THRESHOLD`. Otherwise
 * returns null.
 */
export function diagnoseStudent(observations: readonly Observation[]): StudentRule | null {
  const probabilities = estimateStudentProbabilities(observations);
  const likelyRule = STUDENT_RULES.find((_, index) => (probabilities[index] ?? 0) >= CONFIDENCE_THRESHOLD) ?? null;
  return likelyRule === 'correct' && listUntestedMisconceptions(observations).length > 0 ? null : likelyRule;
}

/**
 * Returns the posterior probability of each student rule. The remainder is the probability that the student is
 * guessing.
 */
export function estimateStudentProbabilities(observations: readonly Observation[]): RuleProbabilities {
  const jointProbabilities = RESPONSE_PROFILES.map((profile, column) => {
    const answerProbabilities = observations.flatMap((observation) =>
      [...observation.answers.values()].map(({ choice }) => computeAnswerProbability(choice, profile, observation)),
    );
    return answerProbabilities.reduce(
      (product, probability) => product * probability,
      PRIOR_PROBABILITIES[column] ?? 0,
    );
  });
  const total = sum(jointProbabilities);
  return STUDENT_RULES.map(
    (studentRule) => sumRuleColumns(studentRule, (column) => jointProbabilities[column]) / total,
  );
}

/** Sums `getValue` over the columns of the response profiles that apply `studentRule`. */
function sumRuleColumns(studentRule: StudentRule, getValue: (column: number) => number | undefined): number {
  return sum(RESPONSE_PROFILES, (profile, column) => (profile.studentRule === studentRule ? getValue(column) : 0));
}

/** Returns the misconceptions that fewer than `minQuestionCount` of `observations` would detect. */
function listUntestedMisconceptions(observations: readonly Observation[], minQuestionCount = 1): Misconception[] {
  return MISCONCEPTIONS.filter(
    (misconception) => listMissedObservations(misconception, observations).length < minQuestionCount,
  );
}

export function listMissedObservations(
  misconception: Misconception,
  observations: readonly Observation[],
): Observation[] {
  return observations.filter((observation) => isMissedByMisconception(misconception, observation));
}

function isMissedByMisconception(misconception: Misconception, observation: Observation): boolean {
  return getExpectedAnswer(misconception, observation) !== getExpectedAnswer('correct', observation);
}

function getProfileColumn(misconception: Misconception): number {
  return BASELINE_PROFILES.length + MISCONCEPTIONS.indexOf(misconception);
}

/** Returns the first rule that predicts the same answer as `studentRule` in all `observations`. */
function findEquivalentRule(studentRule: StudentRule, observations: readonly Observation[]): StudentRule {
  const isEquivalent = (otherRule: StudentRule): boolean =>
    observations.every(
      (observation) => getExpectedAnswer(otherRule, observation) === getExpectedAnswer(studentRule, observation),
    );
  return STUDENT_RULES.find(isEquivalent) ?? studentRule;
}

function fitAllProfiles(likelihoods: LikelihoodTable, observations: readonly Observation[]): MixtureShares {
  const distinctColumns = MISCONCEPTIONS.filter(
    (misconception) => findEquivalentRule(misconception, observations) === misconception,
  ).map(getProfileColumn);
  const initialShares = new Map(
    [...BASELINE_PROFILES.keys(), ...distinctColumns].map((column) => [column, column === 0 ? 0.5 : 0.05]),
  );
  return likelihoods.studentCount === 0 ? initialShares : fitMixture(likelihoods, initialShares);
}

/**
 * Backward elimination: removes the least useful misconception until each remaining one gains at least
 * `MIN_LOG_LIKELIHOOD_GAIN`.
 */
function pruneMisconceptions(likelihoods: LikelihoodTable, allShares: MixtureShares): MixtureShares {
  if (likelihoods.studentCount === 0) return allShares;
  const isMisconceptionColumn = (column: number): boolean => column >= BASELINE_PROFILES.length;
  const retainedShares = [...allShares].filter(
    ([column, share]) => !isMisconceptionColumn(column) || share >= MIN_SHARE / 5,
  );

  let shares = refitMixture(likelihoods, new Map(retainedShares));
  const scoreShares = (candidateShares: MixtureShares): number => computeLogLikelihood(likelihoods, candidateShares);
  for (;;) {
    const removals = [...shares.keys()]
      .filter(isMisconceptionColumn)
      .map((column) => refitMixture(likelihoods, omitColumn(shares, column)));
    const bestRemoval = greatest(removals, scoreShares);
    if (!bestRemoval || scoreShares(bestRemoval) <= scoreShares(shares) - MIN_LOG_LIKELIHOOD_GAIN) return shares;
    shares = bestRemoval;
  }
}

/** Expectation–maximisation cannot raise a share of 0, so every share is increased slightly first. */
function refitMixture(likelihoods: LikelihoodTable, shares: MixtureShares): MixtureShares {
  return fitMixture(likelihoods, new Map([...shares].map(([column, share]) => [column, share + 0.02])));
}

function omitColumn(shares: MixtureShares, column: number): Map<number, number> {
  return new Map([...shares].filter(([otherColumn]) => otherColumn !== column));
}
