// The interface that every question type implements. The server, the student page and Practice share one definition.
import type * as codecs from '../codec.ts';
import type { Notation } from '../notation/notation.ts';
import type { RandomBelow } from '../perceptron/random.ts';
import type { PointText, WeightsText } from '../perceptron/setup.ts';
import type { TraceRow } from '../perceptron/trace.ts';
import type { Rejection } from '../rejection.ts';
import type { Misconception, StudentRule } from './misconceptions.ts';
import type { StepState } from './step-state.ts';

/** An answer, encoded as non-empty text of up to 200 characters. Each question type defines its encoding. */
export type Choice = string;

/** Each distinct answer, with the number of students who gave it. */
export type AnswerCounts = [Choice, number][];

export interface AnswerBar {
  text: string;
  count: number;
  isCorrect: boolean;
  /** The cause of an incorrect answer, as a verb phrase that completes "They …". */
  cause?: string;
}

/** The JSON data that a type adds to its questions. A type narrows either member, both or neither. */
export interface QuestionData {
  /** Sent to every page when the question is asked. */
  prompt?: object;
  /** Part of the answer key. */
  solution?: object;
}

/** The part of a question that stays on the server until the reveal. */
export interface AnswerKey extends Pick<QuestionData, 'solution'> {
  correctAnswer: Choice;
  /** The step that determines the answer. Reveal advances the run through it. */
  row?: TraceRow;
}

/** What a student can see of a pending question. */
export type PublicQuestion<Data extends QuestionData = QuestionData> = StepState & Omit<Data, 'solution'>;
export type SolvedQuestion<Data extends QuestionData = QuestionData> = StepState & AnswerKey & Data;

/**
 * What a pending question hides on every page. `step`: the next step's activation and outcome. `next`: which point is next.
 * `history`: every earlier step. `outcome`: the run's verdict and separability. `name`: anything that identifies the
 * dataset. `numbers`: the weights and coordinates. `picture`: the plot.
 */
export type ConcealedItem = 'step' | 'next' | 'history' | 'outcome' | 'name' | 'numbers' | 'picture';

type CodecLibrary = typeof codecs & { POINT_CODEC: codecs.Codec<PointText>; WEIGHTS_CODEC: codecs.Codec<WeightsText> };

/** One way to ask a type: an entry in the instructor's menu, the plan editor and Practice. */
export interface QuestionFormat {
  label: string;
  /** Written to event logs and plan files. It must never change. */
  storedName: string;
  /** Disables the menu entry while w = (0, 0). */
  needsLine?: true;
  /** Asking first starts a run on a new random sample. */
  usesNewSample?: true;
}

/** What one student is told about their incorrect answer. */
export interface AnswerFeedback {
  /**
   * One sentence of at most about 120 characters, with the question's numbers. It begins with "You" only if the answer
   * shows what the student did. Otherwise it states the step that determines the correct answer.
   */
  text: string;
  /** The misconception that `text` names. It is defined only if no other student rule gives the same answer. */
  misconception?: Misconception;
}

/** Lets the diagnostic format ask a type, and makes answers to it evidence of a student's rule. */
export interface DiagnosticCapability<Data extends QuestionData = QuestionData> {
  /** Returns the answer of a student who computes `newWeights` for the step, or null for no update. */
  getAnswer(newWeights: WeightsText | null, stepState: StepState): Choice;
  /** Returns choices that detect the first of `misconceptions`. A type with fixed choices omits it. */
  selectChoices?(stepState: StepState, misconceptions: readonly Misconception[]): Choice[];
  /** `choices` is the shuffled result of `selectChoices`. */
  createData(choices: Choice[] | undefined): Data;
}

export interface QuestionType<FormatName extends string = string, Data extends QuestionData = QuestionData> {
  title: string;
  /** Written to event logs. It must never change. */
  storedName: string;
  /** In menu order. A format's name must be unique among all types. */
  formats: Record<FormatName, QuestionFormat>;
  /** Returns the format that produced `question`. By default it is the first. */
  getFormat?(question: Omit<Data, 'solution'>): FormatName;
  /**
   * Returns the stored name and the codec of each field of `Data`. The stored names must differ from each other and from
   * `kind`, `t`, `weights`, `right`, `row` and `whatIf`. The codecs are a parameter because importing them would add zod
   * to the student page.
   */
  defineStoredFields?(codecLibrary: CodecLibrary): {
    [Member in keyof Data]: codecs.Fields<NonNullable<Data[Member]>>;
  };

  /**
   * `step`: the state before step `t`, which is scored unless the class has seen that step. `run`: the outcome of a run
   * that has not started, which is scored unless the class knows that outcome. `dataset`: the points alone, wherever the
   * run is. It never moves the run, and is scored unless the class has seen its reveal on those points, or a run that
   * separates them. A type with `getOwnData` is always scored.
   */
  subject: 'step' | 'run' | 'dataset';
  /** Whether the reveal shows if the run converges. A `run` question is then not scored, as after its own reveal. */
  disclosesRunOutcome?(question: SolvedQuestion<Data>): boolean;
  /** Returns the answer key and the type's data, or a rejection if the question cannot be asked at `stepState`. */
  generate(
    stepState: StepState,
    context: { format: FormatName; randomBelow: RandomBelow },
  ): (AnswerKey & Data) | Rejection;
  /** If `generate` rejects the next step, asking skips to the first later step that it accepts. */
  skipsRejectedSteps?: true;
  /** Returns the step that Reveal advances the run to if the key has no `row`. By default the run does not move. */
  getStepAfterReveal?(question: SolvedQuestion<Data>): number;

  /** Defined if the question uses nothing of the room's dataset. Returns the weights and the point that it is about. */
  getOwnData?(question: Omit<Data, 'solution'>): { weights: WeightsText; point: PointText };

  listConcealedItems(question: Omit<Data, 'solution'>): readonly ConcealedItem[];
  /**
   * The answer is whether the next step updates the weights. Every scene can display and conceal that, and the console
   * previews it. Any other question replaces the scene with its own figure.
   */
  asksWhetherStepUpdates?: true;

  /** Returns every possible answer to a multiple-choice question. See `defineChoices`. */
  listChoices?(question: PublicQuestion<Data>): readonly Choice[] | undefined;
  /** `choice` is untrusted. The other methods receive only valid answers. */
  isValidAnswer(choice: Choice, question: PublicQuestion<Data>): boolean;
  /** Returns whether `choice` is correct. By default it must equal `correctAnswer`. */
  markAnswer?(choice: Choice, question: Omit<AnswerKey, 'row'> & Pick<StepState, 'setup'> & Data): boolean;
  /** Results count answers as "Close enough" or "Too far", instead of listing them. */
  isApproximate?: true;
  /** Returns the bars of the class's results, if neither single answers nor `isApproximate` suit the type. */
  groupAnswers?(answerCounts: AnswerCounts, question: SolvedQuestion<Data>): AnswerBar[];
  /** Students answer on the figure, which receives the class's `answerCounts` after the reveal. */
  isPlotted?: true;

  /** Returns what a screen reader announces after the title, the next point and the weights. */
  describePrompt?(question: PublicQuestion<Data>): string;
  /** Returns `choice` as text, for screens and CSV exports. `question` lacks `correctAnswer` on a page that may not know it. */
  formatAnswer(notation: Notation, choice: Choice, question: PublicQuestion<Data> & Partial<AnswerKey>): string;
  /** Returns the text that follows "Answer:", if `correctAnswer` is only one example of a correct answer. */
  describeCorrectAnswer?(question: PublicQuestion<Data>): string;
  /** Returns the cause of an incorrect `choice`, as a verb phrase that completes "They …". */
  explainAnswer?(choice: Choice, question: SolvedQuestion<Data>): string | undefined;
  /** Returns the feedback on an incorrect `choice`, for the student's result, their answer history and Practice. */
  buildFeedback(notation: Notation, choice: Choice, question: SolvedQuestion<Data>): AnswerFeedback;
  /** Justifies the correct answer in one sentence, for a student who gave none. By default it describes `row`. */
  describeSolution?(notation: Notation, question: SolvedQuestion<Data>): string;

  /** Returns a random valid answer, for a simulated student. */
  guessAnswer(question: PublicQuestion<Data>, randomBelow: RandomBelow): Choice;
  /** Returns the answer under `studentRule`. By default it comes from `diagnostic`, or else is `correctAnswer`. */
  predictAnswer?(studentRule: StudentRule, question: SolvedQuestion<Data>): Choice;
  /** Returns what a simulated student submits when they intend `choice`, if input is imprecise. */
  addInputNoise?(choice: Choice, question: PublicQuestion<Data>, randomBelow: RandomBelow): Choice;
  diagnostic?: DiagnosticCapability<Data>;
}
