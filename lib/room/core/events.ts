// The registry of the events in a room's log. They record computed results, so a replay never runs the engine. Each needs
// a stored form in lib/formats/event-codec.ts.
import { ADJUSTMENT_EVENTS, type AdjustmentEvent } from '../adjustments/events.ts';
import { HOST_DEVICE_EVENTS, type HostDeviceEvent } from '../hosts/events.ts';
import { LIFECYCLE_EVENTS, type LifecycleEvent } from '../lifecycle/events.ts';
import { PLAN_EVENTS, type PlanEvent } from '../plan/events.ts';
import { ROSTER_EVENTS, type RosterEvent } from '../roster/events.ts';
import { RUN_EVENTS, type RunEvent } from '../run/events.ts';
import { VOTING_EVENTS, type VotingEvent } from '../voting/events.ts';
import { recordDisplayedOutcome } from '../voting/seen-answers.ts';
import type { EventDefinition, EventDefinitions } from './event-definition.ts';
import type { SliceName } from './slices.ts';
import type { Room } from './state.ts';

export type EventPayload =
  | LifecycleEvent
  | RunEvent
  | VotingEvent
  | PlanEvent
  | RosterEvent
  | HostDeviceEvent
  | AdjustmentEvent
  | { type: 'composite'; payloads: EventPayload[] };

/** A payload, with the `id` of the command that caused it and the server's `timestamp`. */
export type RoomEvent = EventPayload & { id: string; timestamp: number };

const EVENT_DEFINITIONS: EventDefinitions<EventPayload> = {
  ...LIFECYCLE_EVENTS,
  ...RUN_EVENTS,
  ...VOTING_EVENTS,
  ...PLAN_EVENTS,
  ...ROSTER_EVENTS,
  ...HOST_DEVICE_EVENTS,
  ...ADJUSTMENT_EVENTS,
  composite: {
    changedSlices: (room, { payloads }) => [...new Set(payloads.flatMap((payload) => getChangedSlices(payload, room)))],
    apply(room, { payloads }, timestamp) {
      for (const payload of payloads) getEventDefinition(payload).apply(room, payload, timestamp);
    },
  },
};

export function applyEvent(room: Room, event: RoomEvent): void {
  const { isDeduplicatedByState, apply } = getEventDefinition(event);
  room.seq++;
  if (!isDeduplicatedByState) room.commandIds.add(event.id);
  apply(room, event, event.timestamp);
  recordDisplayedOutcome(room);
}

/** Returns the slices to send after `payload` has been applied to `room`. */
export function getChangedSlices(payload: EventPayload, room: Room): readonly SliceName[] {
  const { changedSlices } = getEventDefinition(payload);
  return typeof changedSlices === 'function' ? changedSlices(room, payload) : changedSlices;
}

export function getEventDefinition({ type }: EventPayload): EventDefinition<EventPayload> {
  if (!Object.hasOwn(EVENT_DEFINITIONS, type)) throw new Error(`Unknown event type "${type}".`);
  // The compiler cannot correlate a payload's `type` with the parameter types of that type's definition.
  return EVENT_DEFINITIONS[type] as EventDefinition<EventPayload>;
}
