// The events that open, configure and end a room.
import type { Setup } from '../../perceptron/setup.ts';
import type { EventDefinitions } from '../core/event-definition.ts';
import type { Plan } from '../plan/plan.ts';
import { finalizePendingQuestion } from '../voting/events.ts';
import { listConcealedSlices, OVERLAY_SLICE_NAMES, QUESTION_SLICE_NAMES } from '../voting/slices.ts';
import type { Settings } from './settings.ts';

export type LifecycleEvent =
  /** `host` is the hash of the first host's token. */
  | {
      type: 'opened';
      host: string;
      setup: Setup;
      origin: string | null;
      settings: Settings;
      plan: Plan;
      simulatedCount: number;
    }
  | { type: 'settings-changed'; change: Partial<Settings> }
  | { type: 'ended' };

export const LIFECYCLE_EVENTS: EventDefinitions<LifecycleEvent> = {
  opened: {
    changedSlices: [],
    apply(room) {
      throw new Error(`Unexpected "opened" event at seq ${room.seq}: it is valid only as the first event.`);
    },
  },
  'settings-changed': {
    changedSlices: (_room, { change }) =>
      'isForCredit' in change ? [...OVERLAY_SLICE_NAMES, 'roomInfo'] : OVERLAY_SLICE_NAMES,
    apply(room, { change }) {
      room.settings = { ...room.settings, ...change };
    },
  },
  ended: {
    changedSlices: (room) => ['ended', ...QUESTION_SLICE_NAMES, ...listConcealedSlices(room)],
    apply(room) {
      finalizePendingQuestion(room, 'cancelled');
      room.ended = true;
    },
  },
};
