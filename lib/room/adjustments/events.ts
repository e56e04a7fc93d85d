// The events that adjust grades and undo adjustments.
import type { GradeChange } from '../../grading/adjustments.ts';
import type { EventDefinition } from '../core/event-definition.ts';
import { listAdjustedTokens } from './student-effects.ts';

/** `author` is the number of a host device, and `adjustment` is the sequence number of an `adjusted` event. */
export type AdjustmentEvent =
  | { type: 'adjusted'; author: number; change: GradeChange }
  | { type: 'adjustment-undone'; author: number; adjustment: number };

const ADJUSTMENT_EVENT: EventDefinition<AdjustmentEvent> = {
  changedSlices: ['grading', 'leaderboard'],
  privateUpdate: { sliceNames: ['studentInfo', 'answer'], listTokens: listAdjustedTokens },
  apply(room, payload, timestamp) {
    room.previousAdjustments = room.adjustments;
    room.adjustments =
      payload.type === 'adjusted'
        ? [...room.adjustments, { id: room.seq, author: payload.author, timestamp, change: payload.change }]
        : room.adjustments.filter(({ id }) => id !== payload.adjustment);
  },
};

export const ADJUSTMENT_EVENTS = { adjusted: ADJUSTMENT_EVENT, 'adjustment-undone': ADJUSTMENT_EVENT };
