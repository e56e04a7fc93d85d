// What a feature declares for each of its slices. A slice is one named part of the state that clients receive.
import type { Address } from './join-address.ts';
import type { Room } from './state.ts';

/** The server state that slices depend on and that is not in the event log. */
export interface SliceContext {
  addresses: readonly Address[];
  remoteStudentCount: number;
  now: number;
  storageError: string | null;
}

/** Each audience also receives the slices of those before it. */
export type Audience = 'class' | 'projector' | 'console';

export type SliceDefinitions = Record<
  string,
  { audience: Audience; build: (room: Room, context: SliceContext) => unknown }
>;
