import type { ReactNode } from 'react';
import { MessagePage } from '#app/_ui/message-page.tsx';
import { SimulatedBadge } from '../room/simulated-badge.tsx';

export function RoomEndedMessage({ isRehearsal, children }: { isRehearsal: boolean; children?: ReactNode }): ReactNode {
  return (
    <MessagePage title="This room has ended" text="Thanks for taking part. Your score is on your phone.">
      {isRehearsal && <SimulatedBadge className="self-center text-body" />}
      {children}
    </MessagePage>
  );
}
