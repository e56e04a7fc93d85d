import type { ComponentType } from 'react';
import type { Label } from '#lib/perceptron/perceptron.ts';
import type { Choice, QuestionData } from '#lib/questions/question-type.ts';
import type { DisplayedQuestion } from '#lib/questions/question.ts';
import type { AnswerCounts } from '#lib/questions/answer-distribution.ts';

/** The state and callbacks with which one student answers a question. */
export interface AnswerControls {
  /** The student's submitted answer, or their current draft. */
  choice: Choice | undefined;
  isClosed: boolean;
  /** Displays `choice` as a draft, without submitting it. */
  onDraft: (choice: Choice) => void;
  onAnswer: (choice: Choice) => void;
  /** Resubmits `choice`. It is defined only while the controls display an answer from an earlier round. */
  onConfirm?: () => void;
}

export interface QuestionProps<Data extends QuestionData = QuestionData> {
  /** Its `correctAnswer`, `row` and `solution` are undefined until the reveal. */
  question: DisplayedQuestion<Data>;
}

export interface QuestionFigureProps<Data extends QuestionData = QuestionData> extends QuestionProps<Data> {
  /** Defined on a student's page and in Practice. */
  answerControls?: AnswerControls;
  /** The vote count of each distinct answer. It is defined only after the reveal, and is empty unless the type `isPlotted`. */
  answerCounts?: AnswerCounts;
  /** Sizes the figure. Apply it to the root element. */
  className: string;
}

export type QuestionFormProps<Data extends QuestionData = QuestionData> = QuestionProps<Data> & AnswerControls;

/** The components that render one question type: on the stage, on a student's page, in the report and in Practice. */
export interface QuestionView<Data extends QuestionData = QuestionData> {
  /** The information that a student needs to answer, displayed below the title. */
  Instructions: ComponentType<QuestionProps<Data>>;
  Figure: ComponentType<QuestionFigureProps<Data>>;
  /** The answer controls. Most types can use `ChoiceButtons` or `TypedNumbersForm`. */
  Form: ComponentType<QuestionFormProps<Data>>;
  /** Explains the correct answer, after the reveal. */
  Explanation: ComponentType<QuestionProps<Data>>;
  /** Tells a student how to vote, if `Form` does not make it obvious. */
  inputHint?: string;
  /** If true, `Instructions` are short enough for the stage to display their data at the size of a headline. */
  hasShortInstructions?: true;
  /** If the correct answer is a point or a side, returns its class, which gives the answer its colour on the stage. */
  getAnswerLabel?: (question: DisplayedQuestion<Data>) => Label | undefined;
}
