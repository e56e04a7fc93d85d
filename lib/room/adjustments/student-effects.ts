// The effects of grade adjustments on a student's private slices, which never reveal a merge or an ID match.
import { type Adjustment, getAssignedId, resolveAdjustments } from '../../grading/adjustments.ts';
import { getFinalAnswer } from '../../questions/rounds.ts';
import type { Room } from '../core/state.ts';

/** Whether the instructor has set or removed the ID of browser `student`, which can then no longer change it. */
export function hasAssignedId(adjustments: readonly Adjustment[], student: number): boolean {
  return getAssignedId(resolveAdjustments(adjustments), student) !== undefined;
}

/** Returns the tokens of the students whose `studentInfo` slice the latest change to `room.adjustments` affected. */
export function listAdjustedTokens({ adjustments, previousAdjustments, questions, students }: Room): string[] {
  const isDropped = (list: readonly Adjustment[], id: number): boolean =>
    resolveAdjustments(list).questionStates.get(id) === 'drop';
  const changedQuestions = questions.filter(
    ({ id }) => isDropped(previousAdjustments, id) !== isDropped(adjustments, id),
  );
  return students
    .filter(
      ({ number }) =>
        hasAssignedId(previousAdjustments, number) !== hasAssignedId(adjustments, number) ||
        changedQuestions.some((question) => getFinalAnswer(question, number)),
    )
    .map(({ token }) => token);
}
