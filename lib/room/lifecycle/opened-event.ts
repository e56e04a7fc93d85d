// Creates the first event of a room's log.
import { getBuiltInDataset } from '../../perceptron/datasets.ts';
import { DEFAULT_OPTIONS } from '../../perceptron/setup.ts';
import { EMPTY_PLAN } from '../plan/plan.ts';
import { SIMULATED_CLASS } from '../../diagnosis/simulated-class.ts';
import { DEFAULT_FORMAT } from '../../questions/question-formats.ts';
import type { Settings } from './settings.ts';
import type { LifecycleEvent } from './events.ts';
import { extractPlan, type Room } from '../core/state.ts';

export interface RoomOptions {
  /** The server's stable origin and the selected join address, each set if the room was created through it. */
  origin?: string | null;
  address?: string | null;
  rehearsal?: boolean;
  /** An existing room whose plan and settings are copied. */
  sourceRoom?: Room;
}

const DEFAULT_SETTINGS: Settings = {
  speed: 1,
  askFirst: false,
  overlay: 'none',
  timerSeconds: null,
  address: null,
  format: DEFAULT_FORMAT,
  followPlan: true,
  isForCredit: false,
  threshold: 75,
};

export function createOpenedEvent(
  host: string,
  { origin = null, address = null, rehearsal, sourceRoom }: RoomOptions = {},
): LifecycleEvent {
  return {
    type: 'opened',
    host,
    origin,
    setup: { dataset: getBuiltInDataset('Four points'), options: DEFAULT_OPTIONS },
    settings: {
      ...(sourceRoom?.settings ?? DEFAULT_SETTINGS),
      speed: 1,
      overlay: 'none',
      format: DEFAULT_FORMAT,
      address,
    },
    plan: sourceRoom ? extractPlan(sourceRoom.plan) : EMPTY_PLAN,
    simulatedCount: rehearsal ? SIMULATED_CLASS.length : 0,
  };
}
