import { useState } from 'react';
import type { RoomQuestion } from '#lib/client/displayed-question.ts';
import type { VoteStatus } from '#lib/client/vote-state.ts';
import type { Choice } from '#lib/questions/question-type.ts';
import { listChoiceTexts } from '../questions/answer-text.ts';
import type { AnswerControls } from '../questions/question-view.ts';

/**
 * State and handlers for the answer controls. `choice` is the current round's unsent draft, or else the submitted
 * answer.
 */
export function useAnswerControls(
  question: RoomQuestion | null,
  voteStatus: VoteStatus,
  submitVote: (choice: Choice) => void,
): AnswerControls & { isDraft: boolean } {
  const [draft, setDraft] = useState<{ roundId?: number; choice: Choice } | null>(null);
  const isClosed = question?.state !== 'open';
  const isDraft = draft !== null && !isClosed && draft.roundId === question.roundId;
  const earlierChoice = voteStatus.status === 'saved-earlier' && !isClosed ? voteStatus.choice : undefined;
  // In a new round no choice button is selected, so that selecting the same choice again gives visible feedback.
  const shouldClearSelection = earlierChoice !== undefined && question !== null && listChoiceTexts(question).length > 0;
  const canConfirm = earlierChoice !== undefined && !shouldClearSelection && !isDraft;

  return {
    isClosed,
    isDraft,
    choice: isDraft ? draft.choice : shouldClearSelection ? undefined : voteStatus.choice,
    onDraft: (choice) => setDraft({ roundId: question?.roundId, choice }),
    onAnswer(choice) {
      setDraft(null);
      submitVote(choice);
    },
    onConfirm: canConfirm ? () => submitVote(earlierChoice) : undefined,
  };
}
