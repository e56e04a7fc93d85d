import { type ReactNode, useState } from 'react';
import { useStore } from 'zustand';
import { selectJoinAddress } from '#lib/room/core/join-address.ts';
import { RoomToasts, StorageWarning } from '../room/room-toasts.tsx';
import { Toast } from '#app/_ui/toast.tsx';
import type { HostProps } from './host-props.ts';

export function HostToasts({ host, slices, className }: HostProps & { className: string }): ReactNode {
  const { connectionStatus, storageError } = useStore(host.store);
  const notice = useStore(host.notice);
  return (
    <RoomToasts
      connectionStatus={connectionStatus}
      storageError={slices.storageError ?? storageError}
      className={className}
    >
      <AddressChangeToast
        key={slices.settings.address}
        url={selectJoinAddress(slices.addresses, slices.settings.address)?.url}
      />
      <StorageWarning>
        A reload would lose control of this room and its report. Pair a phone as a second host device.
      </StorageWarning>
      <Toast>{notice?.message}</Toast>
    </RoomToasts>
  );
}

/** Shown when a network change, and not the instructor, has changed the join address. */
function AddressChangeToast({ url }: { url?: string }): ReactNode {
  const [acknowledgedUrl, setAcknowledgedUrl] = useState(url);
  if (!url || url === acknowledgedUrl) return null;

  return (
    <Toast onDismiss={() => setAcknowledgedUrl(url)}>
      The join address has changed to {new URL(url).host}. Students need to open the new one.
    </Toast>
  );
}
