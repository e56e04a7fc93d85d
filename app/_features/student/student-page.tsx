import { type ReactNode, useEffect } from 'react';
import { selectClassSlices } from '#lib/client/slice-selectors.ts';
import type { StudentSessionState } from '#lib/client/student-session.ts';
import { isRejection } from '#lib/rejection.ts';
import { NO_ROOM_REJECTION } from '#lib/room/core/room-code.ts';
import { MessagePage } from '#app/_ui/message-page.tsx';
import { RoomToasts, StorageWarning } from '../room/room-toasts.tsx';
import { ConnectionStatusPage } from '../room/connection-status-page.tsx';
import { HYDRATED_EVENT } from './bootstrap/page-contract.ts';
import { FinalSummary } from './final-summary.tsx';
import { JoinForm } from './join-form.tsx';
import { LectureView } from './lecture-view.tsx';
import { useStudentSession } from './use-student-session.ts';

export function StudentPage(): ReactNode {
  const session = useStudentSession();
  const isHydrated = session !== undefined;
  useEffect(() => {
    if (isHydrated) window.dispatchEvent(new Event(HYDRATED_EVENT));
  }, [isHydrated]);

  if (session === null) return <ConnectionStatusPage connectionStatus={NO_ROOM_REJECTION} />;
  // A profile change remounts the page, so that no state of the previous student remains on screen.
  return <StudentRoom key={session?.profileChangeCount ?? 0} {...session} />;
}

/** The prerendered HTML has no session, and shows the join form. */
function StudentRoom(session: Partial<StudentSessionState>): ReactNode {
  const { client, connectionStatus = 'connecting', storageError, isReturning, joinAttempt } = session;
  const slices = selectClassSlices(session.slices ?? null);

  if (isRejection(connectionStatus) || (isReturning && !slices))
    return <ConnectionStatusPage connectionStatus={connectionStatus} code={client?.code} />;
  if (slices?.studentInfo?.isRemoved) {
    return (
      <MessagePage
        title="You were removed from this room"
        text="If that was a mistake, tell the instructor. They can undo it, and your answers will count again."
      >
        <p className="text-muted">
          You are student {slices.studentInfo.number}, <bdi>{slices.studentInfo.name}</bdi>.
        </p>
      </MessagePage>
    );
  }
  if (client && slices?.ended) return <FinalSummary student={client} slices={slices} />;

  return (
    <>
      {client && slices?.studentInfo ? (
        <LectureView student={client} studentInfo={slices.studentInfo} slices={slices} />
      ) : (
        <JoinForm code={client?.code} roomInfo={slices?.roomInfo} joinAttempt={joinAttempt} />
      )}
      <RoomToasts
        connectionStatus={connectionStatus}
        storageError={storageError ? 'The server is delayed. Still trying…' : null}
        className="top-0.5 text-xs"
      >
        {slices?.studentInfo && <StorageWarning>After a reload you would join as a new student.</StorageWarning>}
      </RoomToasts>
    </>
  );
}
