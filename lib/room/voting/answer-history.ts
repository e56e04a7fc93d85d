import type { PracticeTopic } from '../../diagnosis/practice-topic.ts';
import { formatLearningRate, formatPoint, formatShortNumber, formatWeights } from '../../notation/notation.ts';
import { memoizeByIdentity } from '../../perceptron/memoize.ts';
import { getPointAtStep } from '../../perceptron/problem.ts';
import type { TrainingOptions } from '../../perceptron/setup.ts';
import { getQuestionFormat } from '../../questions/question-formats.ts';
import { type Question, listRevealedQuestions } from '../../questions/question.ts';
import { listConcealedItems, QUESTION_TYPES } from '../../questions/registry.ts';
import { getFinalAnswer } from '../../questions/rounds.ts';
import { describeDecidingStep } from '../../questions/step-feedback.ts';
import { listUndroppedQuestions, type Room } from '../core/state.ts';

/** A revealed question and one student's answer to it. Every text is formatted for display. */
export interface PastAnswer extends Pick<Question, 'id' | 'questionType' | 'row' | 'scored'> {
  /** The one-based number that the report also gives the question. */
  number: number;
  options: TrainingOptions;
  /** The data that the question gave, such as the dataset's name, the weights and the point. */
  promptText: string;
  correctAnswer: string;
  studentAnswer: { text: string; isCorrect: boolean } | null;
  /** The feedback on an incorrect answer, or the reason for the correct answer if the student gave none. */
  feedbackText?: string;
  practiceTopic: PracticeTopic;
}

/** Returns every revealed question, oldest first, with the answers of the student who has `token`. */
export function buildAnswerHistory(room: Room, token: string | null): PastAnswer[] {
  const student = room.studentsByToken.get(token ?? '');
  if (!student) return [];
  const undroppedQuestions = new Set(listUndroppedQuestions(room));
  return listRevealedQuestions(room.questions).map((question, index) => {
    const { id, questionType, row, setup } = question;
    const { promptText, correctAnswer, solutionText } = getSharedTexts(question);
    const definition = QUESTION_TYPES[questionType];
    const answer = getFinalAnswer(question, student.number);
    const feedback =
      answer?.isCorrect === false ? definition.buildFeedback(formatShortNumber, answer.choice, question) : undefined;
    return {
      id,
      number: index + 1,
      questionType,
      row,
      scored: question.scored && undroppedQuestions.has(question),
      options: setup.options,
      promptText,
      correctAnswer,
      studentAnswer: answer && {
        text: definition.formatAnswer(formatShortNumber, answer.choice, question),
        isCorrect: answer.isCorrect,
      },
      feedbackText: answer ? feedback?.text : solutionText,
      practiceTopic: feedback?.misconception ?? getQuestionFormat(question),
    };
  });
}

/** Every student requests the history when the room ends, and some of these texts take a pass over the dataset. */
const getSharedTexts = memoizeByIdentity((question: Question) => {
  const definition = QUESTION_TYPES[question.questionType];
  return {
    promptText: formatPromptText(question),
    correctAnswer:
      definition.describeCorrectAnswer?.(question) ??
      definition.formatAnswer(formatShortNumber, question.correctAnswer, question),
    solutionText: describeSolution(question),
  };
});

function formatPromptText(question: Question): string {
  const { questionType, setup, t, weights } = question;
  const { dataset, options } = setup;
  const definition = QUESTION_TYPES[questionType];
  if (definition.getOwnData && definition.describePrompt) return definition.describePrompt(question);
  if (definition.subject !== 'step') return `Dataset: ${dataset.name}`;

  const point = getPointAtStep(dataset.points, t);
  const values = [
    formatWeights(formatShortNumber, weights),
    !listConcealedItems(question).includes('next') && formatPoint(formatShortNumber, point),
    options.eta !== '1' && formatLearningRate(formatShortNumber, options),
  ];
  return `${question.whatIf ? 'What if' : `${dataset.name}, with`} ${values.filter(Boolean).join(', ')}`;
}

function describeSolution(question: Question): string | undefined {
  const { questionType, row } = question;
  const ownText = QUESTION_TYPES[questionType].describeSolution?.(formatShortNumber, question);
  return ownText ?? (row && describeDecidingStep(formatShortNumber, { ...question, t: row.t }).text);
}
