// What a feature declares for each of its events.
import type { SliceName } from './slices.ts';
import type { Room } from './state.ts';
import type { PrivateSliceName } from './private-slices.ts';

export interface EventDefinition<Payload> {
  /** The slices to send again. A function receives the room after the event, and avoids needless sends to students. */
  changedSlices: readonly SliceName[] | ((room: Room, payload: Payload) => readonly SliceName[]);
  /** Set if a whole class causes the event at once. `changedSlices` are then sent after a delay, once for many events. */
  isBroadcastDelayed?: true;
  /** The private slices to send again, and the tokens of the devices that receive their own. */
  privateUpdate?: { sliceNames: PrivateSliceName[]; listTokens: (room: Room, payload: Payload) => string[] };
  /** Returns the token that gains or loses the host role. Its consoles are subscribed, or all its clients are closed. */
  getChangedHost?: (payload: Payload) => string;
  /** Set if the command detects its own duplicates from the state, so that `Room.commandIds` does not need its ID. */
  isDeduplicatedByState?: true;
  /** Mutates `room`, whose `seq` is already this event's. It validates nothing, and never runs the engine. */
  apply: (room: Room, payload: Payload, timestamp: number) => void;
}

/** One definition for each member of the union `Payloads`. */
export type EventDefinitions<Payloads extends { type: string }> = {
  [Payload in Payloads as Payload['type']]: EventDefinition<Payload>;
};
