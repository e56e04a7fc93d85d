// Decides whether the class has seen the answer to a question, which is then not scored.
import { computeMargin } from '../../perceptron/perceptron.ts';
import { getProblem, parseWeights } from '../../perceptron/problem.ts';
import type { Run } from '../../perceptron/run/run.ts';
import { getSeparability } from '../../perceptron/separability.ts';
import { formatPoints } from '../../perceptron/setup.ts';
import { listRevealedQuestions, type QuestionDefinition } from '../../questions/question.ts';
import { QUESTION_TYPES } from '../../questions/registry.ts';
import { getDisplayedScene, getSceneView } from '../../scenes/controls.ts';
import { getPendingQuestion, getProgressKey, NO_DISPLAYED_PROGRESS, type Room } from '../core/state.ts';

/** `run` may be one that `room` has not started yet. */
export function getDisplayedProgress(room: Room, { setup }: Run): typeof NO_DISPLAYED_PROGRESS {
  return room.displayedProgressByKey.get(getProgressKey(room, setup)) ?? NO_DISPLAYED_PROGRESS;
}

/** `question` is about to be asked on `run`. */
export function isAnswerSeen(room: Room, run: Run, question: QuestionDefinition): boolean {
  const questionType = QUESTION_TYPES[question.questionType];
  if (question.whatIf || questionType.getOwnData) return false;
  const { stepCount, isOutcomeKnown } = getDisplayedProgress(room, run);
  switch (questionType.subject) {
    case 'step':
      return question.t < stepCount;
    case 'run':
      return isOutcomeKnown;
    case 'dataset':
      return (
        wasRevealedOnSamePoints(room, run, question) ||
        hasSeparatingWeights(run) ||
        (isOutcomeKnown && getSeparability(getProblem(run.setup)).separable)
      );
  }
}

function wasRevealedOnSamePoints(room: Room, { setup }: Run, { questionType }: QuestionDefinition): boolean {
  const points = room.pointSets.get(formatPoints(setup.dataset.points))?.points;
  return listRevealedQuestions(room.questions).some(
    (question) => question.questionType === questionType && question.setup.dataset.points === points,
  );
}

function hasSeparatingWeights({ setup, position }: Run): boolean {
  const { points, decimalPlaces } = getProblem(setup);
  const weights = parseWeights(position.weights, decimalPlaces);
  return points.every((point) => computeMargin(weights, point) > 0n);
}

/**
 * Marks the run's outcome as known if the displayed result or view gives it away. Call it after a whole event, because
 * the states between the payloads of a composite event are never displayed.
 */
export function recordDisplayedOutcome(room: Room): void {
  if (room.students.length === 0 || room.displayedProgress.isOutcomeKnown || getPendingQuestion(room)) return;
  const { sceneState, displayedQuestion: question } = room;
  const isSceneDisplayed = getDisplayedScene(sceneState, question, false) !== null;
  const questionType = question && QUESTION_TYPES[question.questionType];
  if (
    (isSceneDisplayed && getSceneView(sceneState).disclosesRunOutcome) ||
    questionType?.subject === 'run' ||
    (question && questionType?.disclosesRunOutcome?.(question))
  )
    room.displayedProgress.isOutcomeKnown = true;
}
