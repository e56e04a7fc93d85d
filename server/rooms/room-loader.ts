// A room whose event log cannot be replayed is rejected entirely, because partial state would give wrong marks.
import { createRejection } from '#lib/rejection.ts';
import { replayEvents } from '#lib/room/core/replay.ts';
import type { Room } from '#lib/room/core/state.ts';
import { type EventStore, UnreadableLogError } from '../storage/event-store.ts';

export const ROOM_DAMAGED = createRejection(
  'damaged',
  'This room’s records are damaged, or need a newer server. Other rooms still work. The server’s log says more.',
);

export interface LoadedRoom {
  room: Room;
  /** The length of the stored event log. The room's writer keeps it current. */
  logSize: number;
  /** The time of the latest event when the room was loaded. */
  lastEventAt: number;
}

/** Throws `UnreadableLogError` if the room's event log is damaged. */
export async function loadRoom(eventStore: EventStore, roomId: number): Promise<LoadedRoom> {
  const { events, size: logSize } = await eventStore.read(roomId, 0);
  return {
    room: wrapReplayErrors(() => replayEvents(events)),
    logSize,
    lastEventAt: events.at(-1)?.timestamp ?? 0,
  };
}

/**
 * Runs `callback`, which applies stored events. An exception means that they are invalid, so it is rethrown as the
 * permanent `UnreadableLogError`.
 */
export function wrapReplayErrors<Result>(callback: () => Result): Result {
  try {
    return callback();
  } catch (error) {
    throw new UnreadableLogError(`Event log replay failed (${error instanceof Error ? error.name : 'unknown'}).`);
  }
}
