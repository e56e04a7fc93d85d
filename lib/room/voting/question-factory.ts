// Creates a question of any format from the live run, and the events that ask it.
import { selectDiagnosticQuestion } from '../../diagnosis/diagnostic-question.ts';
import { estimateClassProbabilities } from '../../diagnosis/inference.ts';
import { collectObservations } from '../../diagnosis/observations.ts';
import type { RandomBelow } from '../../perceptron/random.ts';
import { type Run, advanceToStep } from '../../perceptron/run/run.ts';
import { generateQuestion, listUpcomingSteps, startSampleRun } from '../../questions/generation.ts';
import { getFormatType, QUESTION_FORMATS, type QuestionFormatName } from '../../questions/question-formats.ts';
import type { Question, QuestionDefinition } from '../../questions/question.ts';
import { isRejection, type Rejection } from '../../rejection.ts';
import { computeClosingTime } from '../../questions/vote-timer.ts';
import type { DecisionContext } from '../core/command-definition.ts';
import type { EventPayload } from '../core/events.ts';
import type { Room } from '../core/state.ts';
import { getDisplayedProgress, isAnswerSeen } from './seen-answers.ts';

const MAX_SAMPLE_ATTEMPTS = 20;

/**
 * Returns the event payloads that ask a question when the room's run is `initialRun`, preceded by any move that the
 * question requires.
 */
export function buildAskEvents(
  room: Room,
  initialRun: Run,
  format: QuestionFormatName,
  { now, randomBelow }: DecisionContext,
): EventPayload[] | Rejection {
  const classHistory = {
    earlierQuestions: room.questions,
    displayedStepCount: getDisplayedProgress(room, initialRun).stepCount,
  };
  const result = createQuestion(format, initialRun, classHistory, randomBelow);
  if (isRejection(result)) return result;

  const { question, run } = result;
  const { whatIf, t } = question;
  const payloads: EventPayload[] = run === initialRun ? [] : [{ type: 'run-started', setup: run.setup }];
  if (!whatIf && t > run.position.t)
    payloads.push({ type: 'moved', move: { type: 'advance', to: advanceToStep(run, t) } });
  const scored = !isAnswerSeen(room, run, question);
  return [...payloads, { type: 'asked', question, scored, dueAt: computeClosingTime(now, room.settings.timerSeconds) }];
}

/**
 * Returns the question and the run that it is about: `currentRun`, or a new run if `format` uses a new sample. That run
 * must skip to the question's `t`, unless the question is a what-if. `earlierQuestions` are the class's, and
 * `displayedStepCount` is the number of steps of `currentRun` that it has seen.
 */
export function createQuestion(
  format: QuestionFormatName,
  currentRun: Run,
  { earlierQuestions, displayedStepCount }: { earlierQuestions: readonly Question[]; displayedStepCount: number },
  randomBelow: RandomBelow,
): { question: QuestionDefinition; run: Run } | Rejection {
  const { options } = currentRun.setup;
  if (!getFormatType(format)) {
    const observations = collectObservations(earlierQuestions);
    const evidence = { observations, probabilities: estimateClassProbabilities(observations) };
    const undisplayedSteps = listUpcomingSteps(currentRun).filter(({ t }) => t >= displayedStepCount);
    return { question: selectDiagnosticQuestion(undisplayedSteps, options, evidence, randomBelow), run: currentRun };
  }

  const { usesNewSample } = QUESTION_FORMATS[format];
  for (let attempt = 1; ; attempt++) {
    const run = usesNewSample ? startSampleRun(options, randomBelow) : currentRun;
    const question = generateQuestion(format, run, randomBelow);
    if (!isRejection(question)) return { question, run };
    if (!usesNewSample || attempt === MAX_SAMPLE_ATTEMPTS) return question;
  }
}
