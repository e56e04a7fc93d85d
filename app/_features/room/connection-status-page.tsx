import type { ReactNode } from 'react';
import type { ConnectionStatus } from '#lib/client/connection.ts';
import { Button, ButtonLink } from '#app/_ui/button.tsx';
import { RoomCodeForm } from './room-code-form.tsx';
import { MessagePage } from '#app/_ui/message-page.tsx';

/** Displayed in place of a room page before its first snapshot, or after the server has rejected the connection. */
export function ConnectionStatusPage({
  connectionStatus,
  code = '',
}: {
  connectionStatus: ConnectionStatus;
  code?: string;
}): ReactNode {
  if (connectionStatus === 'reconnecting') {
    return <MessagePage title="Reconnecting…" text="The server is not answering. This page keeps trying." />;
  }
  if (typeof connectionStatus === 'string') return <MessagePage title="Connecting…" />;

  switch (connectionStatus.rejected) {
    case 'no-room':
      return (
        <MessagePage
          title={
            code ? (
              <>
                There is no room <span translate="no">{code}</span>
              </>
            ) : (
              'There is no such room'
            )
          }
          text="Check the code on the projector, and try again."
        >
          <RoomCodeForm />
        </MessagePage>
      );
    case 'outdated':
      return <MessagePage title="Updating…" text="The server has been upgraded. This page will be back in a moment." />;
    case 'not-host':
      return (
        <MessagePage title="This page is the instructor’s" text={connectionStatus.message}>
          <ButtonLink href={`/${code}`} variant="primary" size="large">
            Take part as a student
          </ButtonLink>
          <ButtonLink href={`/${code}/screen`} size="large">
            Show it without controls
          </ButtonLink>
          <ButtonLink href={`/${code}/console`} variant="ghost">
            I am the instructor: pair this device
          </ButtonLink>
        </MessagePage>
      );
    default:
      return (
        <MessagePage title="This page cannot connect" text={connectionStatus.message}>
          <Button variant="primary" size="large" onClick={() => location.reload()}>
            Reload
          </Button>
        </MessagePage>
      );
  }
}
