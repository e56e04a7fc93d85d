import { sortAddresses } from '../core/join-address.ts';
import type { SliceDefinitions } from '../core/slice-definition.ts';

export const LIFECYCLE_SLICES = {
  ended: { audience: 'class', build: ({ ended }) => ended },
  roomInfo: {
    audience: 'class',
    build: ({ rehearsal, settings, locked, openedAt }) => ({
      rehearsal,
      isForCredit: settings.isForCredit,
      locked,
      openedAt,
    }),
  },
  settings: { audience: 'projector', build: ({ settings }) => settings },
  addresses: {
    audience: 'projector',
    build({ origin }, { addresses }) {
      const isNewOrigin = origin !== null && !addresses.some(({ url }) => url === origin);
      return sortAddresses(isNewOrigin ? [...addresses, { url: origin, kind: 'public' }] : addresses);
    },
  },
  /** The error message while writes are failing, or null. */
  storageError: { audience: 'projector', build: (_room, { storageError }) => storageError },
} satisfies SliceDefinitions;
