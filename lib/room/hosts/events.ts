// The events that pair and revoke host devices.
import type { EventDefinitions } from '../core/event-definition.ts';
import { MAX_PAIRINGS } from '../core/limits.ts';
import type { HostDevice, Room } from '../core/state.ts';

/** `device` is the hash of the device's token. */
export type HostDeviceEvent =
  | { type: 'pairing-requested'; device: string; code: string }
  | { type: 'paired'; device: string; byOperator?: true }
  | { type: 'revoked'; device: string };

export const HOST_DEVICE_EVENTS: EventDefinitions<HostDeviceEvent> = {
  'pairing-requested': {
    changedSlices: [],
    privateUpdate: { sliceNames: ['pairing'], listTokens: (_room, { device }) => [device] },
    apply(room, { device, code }) {
      const [oldestToken] = room.pairings.size < MAX_PAIRINGS ? [] : room.pairings.keys();
      if (oldestToken) deletePairing(room, oldestToken);
      room.pairings.set(device, code);
      room.devicesByCode.set(code, device);
    },
  },
  paired: {
    changedSlices: ['devices'],
    getChangedHost: ({ device }) => device,
    apply(room, { device, byOperator }, timestamp) {
      addHost(room, device, { authorizedVia: byOperator ? 'recovered' : 'paired', timestamp });
      deletePairing(room, device);
    },
  },
  revoked: {
    changedSlices: ['devices'],
    getChangedHost: ({ device }) => device,
    apply: ({ hosts }, { device }) => hosts.delete(device),
  },
};

export function addHost(room: Room, token: string, device: Omit<HostDevice, 'number'>): void {
  room.hosts.set(token, { ...device, number: ++room.lastHostNumber });
}

function deletePairing({ pairings, devicesByCode }: Room, deviceToken: string): void {
  devicesByCode.delete(pairings.get(deviceToken) ?? '');
  pairings.delete(deviceToken);
}
