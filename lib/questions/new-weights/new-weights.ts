// An answer is `w₁,w₂,b`, with each number in canonical form.
import { normalizeDecimal } from '../../perceptron/decimal.ts';
import { formatWeights, formatWeightVector, type Notation } from '../../notation/notation.ts';
import type { WeightsText } from '../../perceptron/setup.ts';
import { createRejection } from '../../rejection.ts';
import { pickRandomItem, shuffleItems } from '../sampling.ts';
import { type Misconception, MISCONCEPTIONS, MISCONCEPTION_DEFINITIONS } from '../misconceptions.ts';
import type { AnswerFeedback, Choice, QuestionType, SolvedQuestion } from '../question-type.ts';
import {
  buildConditionFeedback,
  buildUpdateFeedback,
  describeDecidingStep,
  describeUpdate,
  listCauses,
} from '../step-feedback.ts';
import { applyStudentUpdate, computeStepRow, describeEta, predictUpdate, type StepState } from '../step-state.ts';

const MAX_CHOICES = 4;

export interface NewWeightsData {
  /** `choices` are in display order. If they are absent, students type the weights. */
  prompt: { choices?: Choice[] };
}

export const NEW_WEIGHTS_QUESTION_TYPE: QuestionType<'weights' | 'weights-typed', NewWeightsData> = {
  title: 'Which new weights?',
  storedName: 'new-weights',
  formats: {
    weights: { label: 'Which new weights?', storedName: 'weights' },
    'weights-typed': { label: 'Typed: which new weights?', storedName: 'weights-typed' },
  },
  getFormat: ({ prompt }) => (prompt.choices ? 'weights' : 'weights-typed'),
  defineStoredFields: ({ allowMissing, createArrayCodec, STRING }) => ({
    prompt: { choices: ['choices', allowMissing<Choice[]>(createArrayCodec(STRING))] },
  }),
  subject: 'step',
  generate(stepState, { format, randomBelow }) {
    if (selectChoices(stepState, MISCONCEPTIONS).length < 2)
      return createRejection('cannot-ask', 'Without a bias, a point at (0, 0) cannot change the weights.');
    const row = computeStepRow(stepState);
    const choices = format === 'weights' && selectChoices(stepState, shuffleItems(MISCONCEPTIONS, randomBelow));
    return {
      prompt: choices ? { choices: shuffleItems(choices, randomBelow) } : {},
      correctAnswer: row.after.join(),
      row,
    };
  },
  listConcealedItems: () => ['step', 'history'],
  guessAnswer({ prompt: { choices }, weights, setup }, randomBelow) {
    if (choices) return pickRandomItem(choices, randomBelow);
    const [w1, w2, b] = weights.map((weight) =>
      String(BigInt(Math.round(Number(weight))) + BigInt(randomBelow(5) - 2)),
    );
    return [w1, w2, setup.options.bias ? b : '0'].join();
  },
  isValidAnswer(choice, { prompt: { choices } }) {
    if (choices) return choices.includes(choice);
    const parts = choice.split(',');
    return parts.length === 3 && parts.every((part) => normalizeDecimal(part) === part);
  },
  listChoices: ({ prompt }) => prompt.choices,
  describePrompt: describeEta,
  formatAnswer: (notation, choice, { setup }) =>
    (setup.options.bias ? formatWeights : formatWeightVector)(notation, parseWeightsAnswer(choice)),
  explainAnswer,
  buildFeedback,
  describeSolution: (notation, question) =>
    (question.row?.updated ? describeUpdate : describeDecidingStep)(notation, question).text,
  diagnostic: {
    getAnswer: (newWeights, { weights }) => (newWeights ?? weights).join(),
    selectChoices,
    createData: (choices) => ({ prompt: { choices } }),
  },
};

function parseWeightsAnswer(choice: Choice): WeightsText {
  const [w1 = '0', w2 = '0', b = '0'] = choice.split(',');
  return [w1, w2, b];
}

/**
 * Returns the unchanged weights, the correct update, and the incorrect updates of the first `misconceptions` that
 * define one. The choices are the same whether or not the point is misclassified, so that they do not leak the answer.
 */
function selectChoices(stepState: StepState, misconceptions: readonly Misconception[]): Choice[] {
  const studentRules = [
    'correct' as const,
    ...misconceptions.filter((misconception) => 'applyUpdate' in MISCONCEPTION_DEFINITIONS[misconception]),
  ];
  const candidateWeights = [
    stepState.weights,
    ...studentRules.map((studentRule) => applyStudentUpdate(studentRule, stepState)),
  ];
  return [...new Set(candidateWeights.map((weights) => weights.join()))].slice(0, MAX_CHOICES);
}

function explainAnswer(choice: Choice, question: SolvedQuestion): string | undefined {
  if (choice === question.weights.join()) {
    return question.row?.a === '0'
      ? MISCONCEPTION_DEFINITIONS['zero-is-correct'].description
      : 'leave a mistake without an update';
  }
  const misconceptions = MISCONCEPTIONS.filter(
    (misconception) => applyStudentUpdate(misconception, question).join() === choice,
  );
  if (misconceptions.length === 0) return undefined;
  if (!question.row?.updated) return 'update a point that is correct';
  return misconceptions.map((misconception) => MISCONCEPTION_DEFINITIONS[misconception].description).join(', or ');
}

function buildFeedback(notation: Notation, choice: Choice, question: SolvedQuestion): AnswerFeedback {
  const causes = listCauses((cause) => (predictUpdate(cause, question) ?? question.weights).join() === choice);
  if (!computeStepRow(question).updated) {
    return choice === applyStudentUpdate('correct', question).join()
      ? buildConditionFeedback(notation, question, causes)
      : describeDecidingStep(notation, question);
  }
  // At x = (0, 0) an update moves only b, so a student who forgets b also leaves every weight unchanged.
  return choice === question.weights.join() && !causes.includes('forgets-b')
    ? buildConditionFeedback(notation, question, causes)
    : buildUpdateFeedback(notation, question, causes, parseWeightsAnswer(choice));
}
