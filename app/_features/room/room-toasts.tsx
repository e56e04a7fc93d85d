import { type ReactNode, useState } from 'react';
import type { ConnectionState } from '#lib/client/connection.ts';
import { hasUnstoredToken } from '#app/_browser/device.ts';
import { Toast, ToastContainer } from '#app/_ui/toast.tsx';

interface RoomToastsProps extends Omit<ConnectionState, 'slices'> {
  className: string;
  children?: ReactNode;
}

/** Reports a lost connection or a storage error, followed by the toasts in `children`. */
export function RoomToasts({ connectionStatus, storageError, className, children }: RoomToastsProps): ReactNode {
  return (
    <ToastContainer className={className}>
      <Toast>{connectionStatus === 'reconnecting' ? 'Reconnecting…' : storageError}</Toast>
      {children}
    </ToastContainer>
  );
}

/**
 * A dismissible warning, displayed if this tab's token is held only in memory. `children` states what a reload would
 * lose.
 */
export function StorageWarning({ children }: { children: string }): ReactNode {
  const [isVisible, setIsVisible] = useState(hasUnstoredToken);
  if (!isVisible) return null;
  return (
    <Toast onDismiss={() => setIsVisible(false)}>
      <span>{`This browser’s site storage is blocked or full, so keep this tab open. ${children}`}</span>
    </Toast>
  );
}
