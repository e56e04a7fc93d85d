import type { ReactNode } from 'react';
import type { JoinAttempt } from '#lib/client/student-session.ts';
import { MAX_NAME_LENGTH } from '#lib/room/roster/names.ts';
import type { ClassSlices } from '#lib/room/core/slices.ts';
import { Button } from '#app/_ui/button.tsx';
import { FormError, TextField } from '#app/_ui/form-fields.tsx';
import { MessagePage } from '#app/_ui/message-page.tsx';
import { SimulatedBadge } from '../room/simulated-badge.tsx';
import { prefillName } from './bootstrap/name-prefill.ts';
import { JOIN_FORM_ID } from './bootstrap/page-contract.ts';
import { UndoProfileSwitchNotice } from './profile-switch.tsx';
import { StudentIdField } from './student-id-form.tsx';

interface JoinFormProps {
  code?: string;
  roomInfo?: ClassSlices['roomInfo'];
  joinAttempt?: JoinAttempt | null;
}

/** The bootstrap script handles the form's `submit` event, before and after hydration. */
export function JoinForm({ code, roomInfo, joinAttempt }: JoinFormProps): ReactNode {
  const isJoining = joinAttempt?.isPending ?? false;
  // The title already reports `room-locked`, for exactly as long as the room is locked.
  const rejection = joinAttempt?.rejection?.rejected === 'room-locked' ? null : joinAttempt?.rejection;

  if (rejection?.rejected === 'room-full') {
    return (
      <MessagePage title="This room is full" text="You can still follow the lecture on the projector.">
        <UndoProfileSwitchNotice />
      </MessagePage>
    );
  }
  return (
    <MessagePage
      title={
        roomInfo?.locked ? (
          'This room is locked'
        ) : (
          <>
            Room <span translate="no">{code}</span>
          </>
        )
      }
      text={
        roomInfo?.locked
          ? 'Ask the instructor to unlock it. You can join from this page as soon as they do.'
          : 'Keep this name or type your own. The projector shows only generated names.'
      }
    >
      <form id={JOIN_FORM_ID} method="post" className="flex flex-col gap-3 text-left">
        <TextField
          ref={prefillName}
          label="Name"
          name="name"
          dir="auto"
          maxLength={MAX_NAME_LENGTH}
          enterKeyHint="go"
          className="text-xl font-medium"
        />
        {roomInfo?.isForCredit && (
          <div>
            <StudentIdField />
            <p className="mt-1 text-sm text-muted">For credit. Only the instructor sees it.</p>
          </div>
        )}
        <FormError message={rejection?.message ?? null} />
        <Button type="submit" variant="primary" size="large" disabled={isJoining || roomInfo?.locked}>
          {isJoining ? 'Joining…' : 'Join'}
        </Button>
      </form>
      {!isJoining && <UndoProfileSwitchNotice />}
      {roomInfo?.rehearsal && <SimulatedBadge className="self-center" />}
    </MessagePage>
  );
}
