// Keeps a hosted room's entry in the list of earlier rooms up to date.
import { isRejection } from '../rejection.ts';
import { connectToRoom, type Connection } from './connection.ts';
import type { Device } from './device.ts';
import { buildHostHandshake } from './identity.ts';
import type { TransportFactory } from './transport.ts';
import { markVisitUnavailable, recordVisit } from './visits.ts';

/**
 * Records the room's opening time, its student count and any loss of access, as a host's connection receives them.
 */
export function trackHostVisit({ code, store }: Connection, { storage }: Device): void {
  store.subscribe(({ connectionStatus, slices }, previousState) => {
    if (isRejection(connectionStatus)) {
      if (connectionStatus.rejected === 'not-host') markVisitUnavailable(storage, code, 'revoked');
      if (connectionStatus.rejected === 'no-room') markVisitUnavailable(storage, code, 'missing');
      return;
    }
    const { roomInfo, tally, pairing } = slices ?? {};
    if (pairing && !roomInfo) markVisitUnavailable(storage, code, 'revoked');
    if (!roomInfo || !tally || tally.joinedCount === previousState.slices?.tally?.joinedCount) return;
    const { openedAt, rehearsal } = roomInfo;
    recordVisit(storage, {
      code,
      role: 'host',
      timestamp: openedAt,
      rehearsal,
      studentCount: tally.joinedCount,
    });
  });
}

/** Connects to a hosted room once to update its entry. Resolves on the server's first response, or on a failure. */
export function refreshHostVisit(createTransport: TransportFactory, device: Device, code: string): Promise<void> {
  const connection = connectToRoom(createTransport, device, buildHostHandshake(device, code));
  trackHostVisit(connection, device);
  return new Promise((resolve) => {
    const unsubscribe = connection.store.subscribe(() => {
      unsubscribe();
      connection.close();
      resolve();
    });
  });
}
