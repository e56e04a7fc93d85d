'use client';

import { type ComponentProps, type ReactNode, useState } from 'react';
import { type Login, type StartRoomOptions, startRoom } from '#lib/client/identity.ts';
import { sendCreateRoomRequest } from '#lib/client/network/create-room-request.ts';
import { isRejection } from '#lib/rejection.ts';
import { browserDevice } from '#app/_browser/device.ts';
import { navigateWithHandoff } from '#app/_browser/tab-handoff.ts';
import { useHydrated } from '#app/_browser/use-hydrated.ts';
import { Button } from '#app/_ui/button.tsx';
import { FormError } from '#app/_ui/form-fields.tsx';
import { PasswordDialog } from './password-dialog.tsx';

/** Creates a room and navigates to its stage. */
export function StartRoomButton({
  roomOptions,
  ...buttonProps
}: { roomOptions?: StartRoomOptions } & ComponentProps<typeof Button>): ReactNode {
  const isHydrated = useHydrated();
  const [isStarting, setIsStarting] = useState(false);
  const [error, setError] = useState<string | null>(null);
  const [isPasswordDialogOpen, setIsPasswordDialogOpen] = useState(false);

  async function handleStart(login?: Login): Promise<void> {
    setIsStarting(true);
    setError(null);
    const reply = await startRoom(
      browserDevice,
      (request) => sendCreateRoomRequest(location.origin, request),
      roomOptions,
      login,
    );
    setIsStarting(false);
    if (!isRejection(reply)) navigateWithHandoff(`/${reply.code}/stage`);
    else if (reply.rejected === 'no-password') setIsPasswordDialogOpen(true);
    else setError(reply.message);
  }

  function closePasswordDialog(): void {
    setIsPasswordDialogOpen(false);
    setError(null);
  }

  return (
    <>
      <Button disabled={!isHydrated || isStarting} onClick={() => void handleStart()} {...buttonProps} />
      {isPasswordDialogOpen && (
        <PasswordDialog
          error={error}
          isBusy={isStarting}
          onSubmit={(login) => void handleStart(login)}
          onClose={closePasswordDialog}
        />
      )}
      {error && !isPasswordDialogOpen && (
        <div className="order-last w-full">
          <FormError message={error} />
        </div>
      )}
    </>
  );
}
