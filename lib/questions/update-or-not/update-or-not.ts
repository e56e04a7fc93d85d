import { formatActivation, formatLabel, type Notation } from '../../notation/notation.ts';
import { hasLine } from '../../plot/geometry.ts';
import { createRejection } from '../../rejection.ts';
import { defineChoices } from '../multiple-choice.ts';
import type { AnswerFeedback, Choice, QuestionType, SolvedQuestion } from '../question-type.ts';
import { buildConditionFeedback, listCauses } from '../step-feedback.ts';
import { computeStepRow, predictUpdate } from '../step-state.ts';

export interface UpdateOrNotData {
  /** `displayMode` shows only the numbers, or only the plot. By default both are shown. */
  prompt: { displayMode?: 'numbers' | 'picture' };
}

const DISPLAY_MODES = { update: undefined, 'update-numbers': 'numbers', 'update-picture': 'picture' } as const;

export const UPDATE_OR_NOT_QUESTION_TYPE: QuestionType<keyof typeof DISPLAY_MODES, UpdateOrNotData> = {
  title: 'Update or not?',
  storedName: 'update-or-not',
  formats: {
    update: { label: 'Update or not?', storedName: 'update' },
    'update-numbers': { label: 'Numbers only: update or not?', storedName: 'update-numbers' },
    'update-picture': { label: 'Picture only: update or not?', storedName: 'update-picture', needsLine: true },
  },
  getFormat: ({ prompt: { displayMode } }) => (displayMode ? `update-${displayMode}` : 'update'),
  defineStoredFields: ({ allowMissing, createEnumCodec }) => ({
    prompt: { displayMode: ['only', allowMissing(createEnumCodec('numbers', 'picture'))] },
  }),
  subject: 'step',
  generate(stepState, { format }) {
    const displayMode = DISPLAY_MODES[format];
    if (displayMode === 'picture' && !hasLine(stepState.weights))
      return createRejection(
        'cannot-ask',
        'There is no line yet, so the question cannot be answered from the plot alone.',
      );
    const row = computeStepRow(stepState);
    return { prompt: displayMode ? { displayMode } : {}, correctAnswer: row.updated ? 'update' : 'keep', row };
  },
  listConcealedItems: ({ prompt: { displayMode } }) =>
    displayMode ? ['step', 'history', displayMode === 'numbers' ? 'picture' : 'numbers'] : ['step'],
  asksWhetherStepUpdates: true,
  ...defineChoices(() => ['update', 'keep']),
  formatAnswer: (_, choice) => (choice === 'update' ? 'Update' : 'No update'),
  buildFeedback,
  diagnostic: {
    getAnswer: (newWeights) => (newWeights ? 'update' : 'keep'),
    createData: () => ({ prompt: {} }),
  },
};

function buildFeedback(notation: Notation, choice: Choice, question: SolvedQuestion<UpdateOrNotData>): AnswerFeedback {
  const causes = listCauses((cause) => (predictUpdate(cause, question) !== null) === (choice === 'update'));
  if (question.prompt.displayMode !== 'picture') return buildConditionFeedback(notation, question, causes);

  // The student saw no numbers, so an error of arithmetic is not a possible cause.
  const { a, point, updated } = computeStepRow(question);
  if (a === '0') return buildConditionFeedback(notation, question, updated ? ['zero-is-correct'] : []);
  const side = `the ${formatLabel(a.startsWith('-') ? -1 : 1)} side of the line, with ${formatActivation(notation, a)}`;
  return {
    text: updated
      ? `The point is a mistake: its label is ${formatLabel(point[2])}, but it is on ${side}.`
      : `The point is not a mistake: its label is ${formatLabel(point[2])}, and it is on ${side}.`,
  };
}
