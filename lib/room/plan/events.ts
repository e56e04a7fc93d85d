// The events that navigate and edit a plan. `currentIndex` follows the current stop when other stops change.
import type { EventDefinitions, EventDefinition } from '../core/event-definition.ts';
import type { PlanState } from '../core/state.ts';
import { advanceRevision } from '../run/events.ts';
import { QUESTION_SLICE_NAMES } from '../voting/slices.ts';
import { MAX_STOPS, type Plan, type Stop } from './plan.ts';

export type PlanEvent =
  | { type: 'plan-loaded'; plan: Plan }
  | { type: 'plan-renamed'; title: string }
  | { type: 'stop-entered'; stopIndex: number; isJump: boolean }
  | { type: 'stop-added'; stop: Stop }
  | { type: 'stop-deleted'; index: number }
  | { type: 'stop-restored'; stopId: string }
  | { type: 'stop-moved'; index: number; to: number }
  | { type: 'stop-edited'; index: number; change: Partial<Stop> };

export const PLAN_EVENTS: EventDefinitions<PlanEvent> = {
  'plan-loaded': definePlanEdit((_plan, { plan }, seq) => createPlanState(plan, seq)),
  'plan-renamed': definePlanEdit((_plan, { title }) => ({ title }), ['plan']),
  'stop-entered': {
    changedSlices: ['planProgress', ...QUESTION_SLICE_NAMES],
    apply(room, { stopIndex, isJump }) {
      advanceRevision(room);
      room.hasStarted = true;
      room.plan = { ...room.plan, currentIndex: stopIndex, ...(isJump && { traversalStartSeq: room.seq }) };
    },
  },
  'stop-added': definePlanEdit(({ stops, currentIndex }, { stop }, seq) => ({
    currentIndex: currentIndex + 1,
    stops: stops.toSpliced(currentIndex + 1, 0, { id: String(seq), stop }),
  })),
  'stop-deleted': definePlanEdit(({ stops, currentIndex, deletedStops }, { index }) => {
    const entry = stops[index];
    return (
      entry && {
        currentIndex: currentIndex - Number(index <= currentIndex),
        stops: stops.toSpliced(index, 1),
        deletedStops: [...deletedStops, { ...entry, index, wasCurrent: index === currentIndex }].slice(-MAX_STOPS),
      }
    );
  }),
  'stop-restored': definePlanEdit(({ stops, currentIndex, deletedStops }, { stopId }) => {
    const deletedStop = deletedStops.find(({ id }) => id === stopId);
    if (!deletedStop) return;
    const index = Math.min(deletedStop.index, stops.length);
    return {
      currentIndex:
        currentIndex + Number(index <= currentIndex || (deletedStop.wasCurrent && index === currentIndex + 1)),
      stops: stops.toSpliced(index, 0, { id: stopId, stop: deletedStop.stop }),
      deletedStops: deletedStops.filter((candidate) => candidate !== deletedStop),
    };
  }),
  'stop-edited': definePlanEdit(
    ({ stops }, { index, change }) => {
      const entry = stops[index];
      return entry && { stops: stops.with(index, { ...entry, stop: { ...entry.stop, ...change } }) };
    },
    ['plan'],
  ),
  'stop-moved': definePlanEdit(({ stops, currentIndex }, { index, to }) => {
    const reorderedStops = stops.toSpliced(index, 1).toSpliced(to, 0, ...stops.slice(index, index + 1));
    return { stops: reorderedStops, currentIndex: reorderedStops.findIndex((entry) => entry === stops[currentIndex]) };
  }),
};

/** `seq` makes the stop IDs unique within the room. */
export function createPlanState({ title, stops }: Plan, seq: number): PlanState {
  return {
    title,
    currentIndex: -1,
    traversalStartSeq: seq,
    deletedStops: [],
    stops: stops.map((stop, index) => ({ id: `${seq}.${index}`, stop })),
  };
}

/** Defines an event that changes only `room.plan`. It replaces the plan, because `cloneRoom` shares it. */
function definePlanEdit<Payload>(
  computeChange: (plan: PlanState, payload: Payload, seq: number) => Partial<PlanState> | undefined,
  changedSlices: EventDefinition<Payload>['changedSlices'] = ['plan', 'planProgress'],
): EventDefinition<Payload> {
  return {
    changedSlices,
    apply(room, payload) {
      room.plan = { ...room.plan, ...computeChange(room.plan, payload, room.seq) };
    },
  };
}
