import type { Setup } from '../perceptron/setup.ts';
import type { DisplayedQuestion } from '../questions/question.ts';
import { computeStepRow } from '../questions/step-state.ts';
import type { QuestionSlice } from '../room/voting/question-slices.ts';
import type { RunSnapshot } from '../perceptron/run/run-snapshot.ts';

/** A displayed question, with the state of its vote. */
export type RoomQuestion<Slice = QuestionSlice> = DisplayedQuestion & Slice;

/** Builds the displayed question from a client's slices, and restores the fields that the `question` slice omits. */
export function buildDisplayedQuestion(
  question: QuestionSlice,
  setup: Setup,
  { weights, rows }: RunSnapshot,
): RoomQuestion {
  const { whatIf } = question;
  const stepState = whatIf ? { setup: whatIf, t: 0, weights: whatIf.options.start } : { setup, t: question.t, weights };
  if (question.state !== 'revealed' || question.weights) return { ...stepState, ...question };

  // The reveal advanced the run through step `t`, so that is the last of `rows`.
  const row = whatIf ? computeStepRow(stepState) : rows.at(-1);
  return { ...stepState, ...question, weights: row?.before ?? weights, row };
}
