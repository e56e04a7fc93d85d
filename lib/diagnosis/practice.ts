// Practice mode: an unlimited sequence of generated questions for one student. Only diagnostic questions are recorded.
import type { RandomBelow } from '../perceptron/random.ts';
import { advanceToStep, type Run } from '../perceptron/run/run.ts';
import { DEFAULT_OPTIONS } from '../perceptron/setup.ts';
import { estimateStudentProbabilities, type RuleProbabilities } from './inference.ts';
import { type Observation, createObservation } from './observations.ts';
import { type Misconception, STUDENT_RULES } from '../questions/misconceptions.ts';
import type { Choice } from '../questions/question-type.ts';
import type { QuestionDefinition } from '../questions/question.ts';
import { generateQuestion, listUpcomingSteps, startSampleRun } from '../questions/generation.ts';
import { getFormatType } from '../questions/question-formats.ts';
import { isCorrect } from '../questions/registry.ts';
import { pickRandomItem } from '../questions/sampling.ts';
import { computeStepRow, type StepState } from '../questions/step-state.ts';
import { isRejection } from '../rejection.ts';
import { selectDiagnosticQuestion } from './diagnostic-question.ts';
import { DEFAULT_PRACTICE_TOPIC, isMisconception } from './practice-topic.ts';

export type Exercise = QuestionDefinition & StepState;

export interface PracticeState {
  answeredCount: number;
  correctCount: number;
  /** Only recent attempts count as evidence, so that a corrected misconception is soon no longer reported. */
  recentAttempts: { exercise: Exercise; choice: Choice }[];
}

export const INITIAL_PRACTICE_STATE: PracticeState = {
  answeredCount: 0,
  correctCount: 0,
  recentAttempts: [],
};
const MAX_RECENT_ATTEMPTS = 12;
const MAX_SAMPLE_ATTEMPTS = 100;

export function collectPracticeObservations({ answeredCount, recentAttempts }: PracticeState): Observation[] {
  return recentAttempts.map(({ exercise, choice }, index) =>
    createObservation(exercise, answeredCount - recentAttempts.length + index + 1, new Map([[1, { choice }]])),
  );
}

/**
 * For the diagnostic format, returns a what-if that suits `practice`. For a misconception, returns a what-if that is
 * selected to detect it. For any other `topic`, returns a question about a random sample.
 */
export function generateExercise(
  practice: PracticeState,
  randomBelow: RandomBelow,
  topic = DEFAULT_PRACTICE_TOPIC,
): Exercise {
  if (isMisconception(topic)) return generateMisconceptionExercise(topic, randomBelow);
  const questionType = getFormatType(topic);
  if (!questionType) {
    const observations = collectPracticeObservations(practice);
    return generateDiagnosticExercise(observations, estimateStudentProbabilities(observations), randomBelow);
  }

  for (let attempt = 0; attempt < MAX_SAMPLE_ATTEMPTS; attempt++) {
    const initialRun = startSampleRun(DEFAULT_OPTIONS, randomBelow);
    const run = questionType.subject === 'step' ? advanceToRandomStep(initialRun, randomBelow) : initialRun;
    const question = generateQuestion(topic, run, randomBelow);
    if (!isRejection(question)) return { ...question, setup: run.setup };
  }
  throw new Error(`Format "${topic}" rejected all of ${MAX_SAMPLE_ATTEMPTS} generated runs.`);
}

/** The step is a mistake with probability 1/2, although most steps of a run are not. */
function advanceToRandomStep(run: Run, randomBelow: RandomBelow): Run {
  const isMistake = randomBelow(2) === 0;
  const steps = listUpcomingSteps(run).filter((stepState) => computeStepRow(stepState).updated === isMistake);
  return { ...run, position: advanceToStep(run, pickRandomItem(steps, randomBelow).t) };
}

function generateMisconceptionExercise(misconception: Misconception, randomBelow: RandomBelow): Exercise {
  const probabilities = STUDENT_RULES.map((rule) => (rule === misconception || rule === 'correct' ? 0.5 : 0));
  let exercise = generateDiagnosticExercise([], probabilities, randomBelow);
  if (misconception === 'zero-is-correct') return exercise;

  // An activation of 0 would test the tie rule instead. Its replacement is also a mistake, so outcomes stay balanced.
  for (let attempt = 0; exercise.row?.a === '0' && attempt < MAX_SAMPLE_ATTEMPTS; attempt++) {
    const candidate = generateDiagnosticExercise([], probabilities, randomBelow);
    if (candidate.row?.updated) exercise = candidate;
  }
  return exercise;
}

function generateDiagnosticExercise(
  observations: Observation[],
  probabilities: RuleProbabilities,
  randomBelow: RandomBelow,
): Exercise {
  const { whatIf, ...questionDefinition } = selectDiagnosticQuestion(
    [],
    DEFAULT_OPTIONS,
    { observations, probabilities },
    randomBelow,
  );
  if (!whatIf) throw new Error('Expected a what-if question, because practice has no upcoming steps.');
  return { ...questionDefinition, setup: whatIf };
}

export function recordAttempt(
  { answeredCount, correctCount, recentAttempts }: PracticeState,
  exercise: Exercise,
  choice: Choice,
): PracticeState {
  return {
    answeredCount: answeredCount + 1,
    correctCount: correctCount + Number(isCorrect(choice, exercise)),
    recentAttempts: [...recentAttempts, { exercise, choice }].slice(-MAX_RECENT_ATTEMPTS),
  };
}
