// Measures the accuracy of the diagnosis on simulated students. Whole rooms run through `decideCommand` and
// `applyEvent`.
import { DATASET_NAMES } from '#lib/perceptron/dataset-names.ts';
import { type RandomBelow, createRandomBelow } from '#lib/perceptron/random.ts';
import { pickRandomItem } from '#lib/questions/sampling.ts';
import { diagnoseStudent } from '#lib/diagnosis/inference.ts';
import type { ResponseProfile } from '#lib/diagnosis/observations.ts';
import { type StudentRule, type Misconception, MISCONCEPTIONS } from '#lib/questions/misconceptions.ts';
import {
  recordAttempt,
  generateExercise,
  INITIAL_PRACTICE_STATE,
  collectPracticeObservations,
} from '#lib/diagnosis/practice.ts';
import { simulateAnswer } from '#lib/diagnosis/simulated-student.ts';
import { replayEvents } from '#lib/room/core/replay.ts';
import { buildDiagnosisSlice } from '#lib/room/voting/slices.ts';
import { createOpenedEvent } from '#lib/room/lifecycle/opened-event.ts';
import type { Measurement } from './measurement.ts';
import { type CommandFields, executeCommand } from './room-commands.ts';

/** The parameters of a simulated class. Shares and `errorRate` are fractions in [0, 1]. */
export interface ClassComposition {
  studentCount: number;
  misconceptionShare: number;
  errorRate: number;
  guesserShareRange: [min: number, max: number];
  /** The share of students who hold a second, different misconception. */
  secondMisconceptionShare: number;
}

export const BASELINE_COMPOSITION: ClassComposition = {
  studentCount: 100,
  misconceptionShare: 0.3,
  errorRate: 0.1,
  guesserShareRange: [0.05, 0.2],
  secondMisconceptionShare: 0,
};

type Accuracy = Record<'truePositivePercent' | 'falsePositivePercent', number>;

const CLASS_QUESTION_COUNT = 5;
const PRACTICE_QUESTION_COUNT = 12;

/**
 * Returns the groups of misconceptions reported after `CLASS_QUESTION_COUNT` diagnostic questions. `seed` selects the
 * dataset and the starting step.
 */
function diagnoseSimulatedClass(
  misconception: Misconception | null,
  composition: ClassComposition,
  seed: number,
): Misconception[][] {
  const randomBelow = createRandomBelow(seed);
  const profiles = buildResponseProfiles(misconception, composition, randomBelow);
  const room = replayEvents([{ ...createOpenedEvent('host'), id: '', timestamp: 0 }]);

  const runCommand = (fields: CommandFields, token = 'host'): unknown =>
    executeCommand(room, token, fields, randomBelow);

  profiles.forEach((_, index) => runCommand({ type: 'join', name: 'Simulated' }, String(index)));
  runCommand({ type: 'select-dataset', name: pickRandomItem(DATASET_NAMES, randomBelow) });
  for (let remainingStepCount = randomBelow(8); remainingStepCount > 0; remainingStepCount--)
    runCommand({ type: 'step' });
  for (let questionIndex = 0; questionIndex < CLASS_QUESTION_COUNT; questionIndex++) {
    runCommand({ type: 'ask', format: 'diagnostic' });
    const question = room.displayedQuestion;
    if (!question) throw new Error('The room has no current question after the ask command.');
    profiles.forEach((profile, index) =>
      runCommand({ type: 'vote', choice: simulateAnswer(profile, question, randomBelow) }, String(index)),
    );
    runCommand({ type: 'reveal' });
  }
  return buildDiagnosisSlice(room).findings.map(({ misconceptions }) => misconceptions);
}

function buildResponseProfiles(
  misconception: Misconception | null,
  { studentCount, misconceptionShare, errorRate, guesserShareRange, secondMisconceptionShare }: ClassComposition,
  randomBelow: RandomBelow,
): ResponseProfile[] {
  const guesserShare = guesserShareRange[0] + ((guesserShareRange[1] - guesserShareRange[0]) * randomBelow(101)) / 100;
  const secondMisconception = pickRandomItem(
    MISCONCEPTIONS.filter((candidate) => candidate !== misconception),
    randomBelow,
  );
  const groups: [StudentRule | null, number][] = [
    [misconception, misconception ? misconceptionShare : 0],
    [secondMisconception, misconception ? secondMisconceptionShare : 0],
    [null, guesserShare],
  ];
  const incorrectProfiles = groups.flatMap(([studentRule, share]) =>
    Array<ResponseProfile>(Math.round(studentCount * share)).fill({ studentRule, errorRate }),
  );
  return [
    ...incorrectProfiles,
    ...Array<ResponseProfile>(studentCount - incorrectProfiles.length).fill({ studentRule: 'correct', errorRate }),
  ];
}

/** Returns the rule that Practice infers for a student after `PRACTICE_QUESTION_COUNT` questions. */
function diagnoseSimulatedStudent(profile: ResponseProfile, seed: number): StudentRule | null {
  const randomBelow = createRandomBelow(seed);
  let practice = INITIAL_PRACTICE_STATE;
  while (practice.answeredCount < PRACTICE_QUESTION_COUNT) {
    const exercise = generateExercise(practice, randomBelow);
    practice = recordAttempt(practice, exercise, simulateAnswer(profile, exercise, randomBelow));
  }
  return diagnoseStudent(collectPracticeObservations(practice));
}

/** Returns the percentage of trials for which `isSuccess` is true. The trials cycle through the misconceptions. */
function computeSuccessPercent(
  trialCount: number,
  firstSeed: number,
  isSuccess: (misconception: Misconception, seed: number) => boolean,
): number {
  const misconceptions = Array.from({ length: trialCount / MISCONCEPTIONS.length }, () => MISCONCEPTIONS).flat();
  return (
    (100 *
      misconceptions.filter((misconception, trialIndex) => isSuccess(misconception, firstSeed + trialIndex)).length) /
    misconceptions.length
  );
}

/** A trial is a true positive only if the misconception is reported alone, not as one of a group. */
export function measureClassAccuracy(composition: ClassComposition, trialCount: number, firstSeed: number): Accuracy {
  return {
    truePositivePercent: computeSuccessPercent(trialCount, firstSeed, (misconception, seed) =>
      diagnoseSimulatedClass(misconception, composition, seed).some(
        (misconceptions) => misconceptions.join() === misconception,
      ),
    ),
    falsePositivePercent: computeSuccessPercent(
      trialCount,
      firstSeed + trialCount,
      (_, seed) => diagnoseSimulatedClass(null, composition, seed).length > 0,
    ),
  };
}

export function measureStudentAccuracy(errorRate: number, trialCount: number, firstSeed: number): Accuracy {
  return {
    truePositivePercent: computeSuccessPercent(
      trialCount,
      firstSeed,
      (studentRule, seed) => diagnoseSimulatedStudent({ studentRule, errorRate }, seed) === studentRule,
    ),
    falsePositivePercent: computeSuccessPercent(
      trialCount,
      firstSeed + trialCount,
      (_, seed) => (diagnoseSimulatedStudent({ studentRule: 'correct', errorRate }, seed) ?? 'correct') !== 'correct',
    ),
  };
}

const TRIAL_COUNT = 1000;
/** Tests and any tuning use only seeds below this one, and only `BASELINE_COMPOSITION`. */
const FIRST_SEED = 1_000_000;

const CLASS_COMPOSITIONS: Record<string, ClassComposition> = {
  'Class of 100, 30% with a misconception': BASELINE_COMPOSITION,
  'with a second misconception in 15%': { ...BASELINE_COMPOSITION, secondMisconceptionShare: 0.15 },
  'with 20% to 40% guessing': { ...BASELINE_COMPOSITION, guesserShareRange: [0.2, 0.4] },
  'with a 20% error rate': { ...BASELINE_COMPOSITION, errorRate: 0.2 },
  'with the misconception in only 15%': { ...BASELINE_COMPOSITION, misconceptionShare: 0.15 },
  'Class of 30': { ...BASELINE_COMPOSITION, studentCount: 30 },
  'Class of 500': { ...BASELINE_COMPOSITION, studentCount: 500 },
};

export function measureDiagnosis(): Measurement[] {
  const results = [
    ...Object.entries(CLASS_COMPOSITIONS).map(([name, composition]) => ({
      name,
      ...measureClassAccuracy(composition, TRIAL_COUNT, FIRST_SEED),
    })),
    { name: 'One student', ...measureStudentAccuracy(0.1, TRIAL_COUNT, FIRST_SEED) },
    { name: 'One student, with a 20% error rate', ...measureStudentAccuracy(0.2, TRIAL_COUNT, FIRST_SEED) },
  ];
  return results.flatMap(({ name, truePositivePercent, falsePositivePercent }) => [
    { name: `${name}: detection rate`, value: truePositivePercent, unit: '%' },
    { name: `${name}: false positive rate`, value: falsePositivePercent, unit: '%' },
  ]);
}
