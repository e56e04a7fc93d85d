// Fits a mixture of response profiles to a class's answers, by expectation–maximisation.
import { computeAnswerProbability, type Observation, type ResponseProfile } from './observations.ts';
import type { Choice } from '../questions/question-type.ts';
import { groupBy } from '../group-by.ts';

/** For each response profile, the likelihood of each answer pattern, up to a constant factor per pattern. */
export interface LikelihoodTable {
  columns: Float64Array[];
  /** The number of students who gave each pattern. */
  patternCounts: Float64Array;
  studentCount: number;
}

/** Maps each column in use to its share of the class. */
export type MixtureShares = ReadonlyMap<number, number>;

const MAX_ITERATIONS = 200;
/** Fitting stops when an iteration reassigns fewer than this × √`studentCount` students. */
const CONVERGENCE_TOLERANCE = 0.02;

export function buildLikelihoodTable(
  observations: readonly Observation[],
  profiles: readonly ResponseProfile[],
): LikelihoodTable {
  const logLikelihoodsByStudent: Float64Array[] = [];
  for (const observation of observations) {
    const logProbabilitiesByChoice = new Map<Choice, Float64Array>();
    for (const [student, { choice }] of observation.answers) {
      let logProbabilities = logProbabilitiesByChoice.get(choice);
      if (!logProbabilities) {
        logProbabilities = Float64Array.from(profiles, (profile) =>
          Math.log(computeAnswerProbability(choice, profile, observation)),
        );
        logProbabilitiesByChoice.set(choice, logProbabilities);
      }
      const logLikelihoods = (logLikelihoodsByStudent[student] ??= new Float64Array(profiles.length));
      for (let profileIndex = 0; profileIndex < logLikelihoods.length; profileIndex++)
        logLikelihoods[profileIndex] = (logLikelihoods[profileIndex] ?? 0) + (logProbabilities[profileIndex] ?? 0);
    }
  }

  // Students with the same answer pattern share one row, which keeps a large class fast while there are few questions.
  const students = Object.values(logLikelihoodsByStudent);
  const patterns = [...groupBy(students, computeFingerprint).values()];
  const rows = patterns.map(([logLikelihoods]) => ({ logLikelihoods, maxLogLikelihood: Math.max(...logLikelihoods) }));
  return {
    studentCount: students.length,
    patternCounts: new Float64Array(patterns.map(({ length }) => length)),
    columns: profiles.map(
      (_, profileIndex) =>
        new Float64Array(
          rows.map(({ logLikelihoods, maxLogLikelihood }) =>
            Math.exp((logLikelihoods[profileIndex] ?? 0) - maxLogLikelihood),
          ),
        ),
    ),
  };
}

function computeFingerprint(logLikelihoods: Float64Array): number {
  return logLikelihoods.reduce(
    (total, logLikelihood, profileIndex) => total + logLikelihood * Math.sqrt(profileIndex + Math.PI),
    0,
  );
}

/** Iterates from `initialShares`, which need not sum to 1. */
export function fitMixture(table: LikelihoodTable, initialShares: MixtureShares): MixtureShares {
  const { columns, patternCounts, studentCount } = table;
  const shares = new Map(initialShares);
  const weights = new Float64Array(patternCounts.length);
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    computePatternProbabilities(table, shares, weights);
    for (let row = 0; row < weights.length; row++) weights[row] = (patternCounts[row] ?? 0) / (weights[row] ?? 1);

    let reassignedStudentCount = 0;
    for (const [profileIndex, share] of shares) {
      const column = columns[profileIndex] ?? weights;
      let weightedLikelihoodSum = 0;
      for (let row = 0; row < column.length; row++) weightedLikelihoodSum += (column[row] ?? 0) * (weights[row] ?? 0);
      shares.set(profileIndex, (share * weightedLikelihoodSum) / studentCount);
      reassignedStudentCount += Math.abs(share * (weightedLikelihoodSum - studentCount));
    }
    if (reassignedStudentCount < CONVERGENCE_TOLERANCE * Math.sqrt(studentCount)) break;
  }
  return shares;
}

export function computeLogLikelihood(table: LikelihoodTable, shares: MixtureShares): number {
  const probabilities = new Float64Array(table.patternCounts.length);
  computePatternProbabilities(table, shares, probabilities);
  return probabilities.reduce(
    (sum, probability, row) => sum + (table.patternCounts[row] ?? 0) * Math.log(probability),
    0,
  );
}

/** Fills `probabilities` with each pattern's probability. Every value is positive, so it is a safe divisor. */
function computePatternProbabilities(
  { columns }: LikelihoodTable,
  shares: MixtureShares,
  probabilities: Float64Array,
): void {
  probabilities.fill(1e-200);
  for (const [profileIndex, share] of shares) {
    const column = columns[profileIndex] ?? probabilities;
    for (let row = 0; row < column.length; row++)
      probabilities[row] = (probabilities[row] ?? 0) + share * (column[row] ?? 0);
  }
}
