// The registry of slices, and those that each view receives. The same function builds a slice for the snapshot and for
// every later update, so a client that reconnects has the same state as one that stayed connected.
import type { Dataset, TrainingOptions } from '../../perceptron/setup.ts';
import { HOST_DEVICE_SLICES } from '../hosts/slices.ts';
import { LIFECYCLE_SLICES } from '../lifecycle/slices.ts';
import type { Stop } from '../plan/plan.ts';
import { PLAN_SLICES } from '../plan/slices.ts';
import { ROSTER_SLICES, type RosterEntry } from '../roster/slices.ts';
import { RUN_SLICES } from '../run/slices.ts';
import { VOTING_SLICES } from '../voting/slices.ts';
import type { PrivateSlices } from './private-slices.ts';
import type { Audience, SliceContext } from './slice-definition.ts';
import type { Room } from './state.ts';

const SLICE_DEFINITIONS = {
  ...LIFECYCLE_SLICES,
  ...RUN_SLICES,
  ...VOTING_SLICES,
  ...PLAN_SLICES,
  ...ROSTER_SLICES,
  ...HOST_DEVICE_SLICES,
};
type Definitions = typeof SLICE_DEFINITIONS;

export type SliceName = keyof Definitions;
type Slices<Audiences extends Audience> = {
  [Name in SliceName as Definitions[Name]['audience'] extends Audiences ? Name : never]: ReturnType<
    Definitions[Name]['build']
  >;
};
export type ClassSlices = Slices<'class'>;
export type ProjectorSlices = Slices<'class' | 'projector'>;
export type ConsoleSlices = Slices<Audience>;

/** See deltas.ts. */
interface Deltas {
  /** Replaces `setup` when its points are unchanged. */
  setupDelta: { dataset: Omit<Dataset, 'points'>; options: TrainingOptions };
  /** Replaces `plan`. A stop whose ID the client already has omits `setup`, which is immutable. */
  planDelta: { title: string; stops: { id: string; stop: Omit<Stop, 'setup'> & Partial<Stop> }[] };
  /** Replaces `roster`, with the entries that are new or changed. */
  rosterDelta: RosterEntry[];
}

export type Update = Partial<ConsoleSlices & PrivateSlices & Deltas> & { seq: number };

export const VIEWS = ['student', 'screen', 'stage', 'console'] as const;
export type View = (typeof VIEWS)[number];

/** The stage is projected, so it receives the same slices as a screen, although its token would authorize more. */
export const SLICE_NAMES_BY_VIEW: Record<View, readonly SliceName[]> = {
  student: listSliceNames('class'),
  screen: listSliceNames('class', 'projector'),
  stage: listSliceNames('class', 'projector'),
  console: listSliceNames('class', 'projector', 'console'),
};

function listSliceNames(...audiences: Audience[]): SliceName[] {
  const sliceNames = Object.keys(SLICE_DEFINITIONS) as SliceName[];
  return sliceNames.filter((name) => audiences.includes(SLICE_DEFINITIONS[name].audience));
}

export function buildSlices(room: Room, sliceNames: readonly SliceName[], context: SliceContext): Update {
  return {
    seq: room.seq,
    ...Object.fromEntries(sliceNames.map((name) => [name, SLICE_DEFINITIONS[name].build(room, context)])),
  };
}
