import type { ReactNode } from 'react';
import { RoomCodeForm } from '#app/_features/room/room-code-form.tsx';
import { MessagePage } from '#app/_ui/message-page.tsx';

export default function NotFoundPage(): ReactNode {
  return (
    <MessagePage title="Page not found" text="To join a lecture, type the code from the projector.">
      <RoomCodeForm />
    </MessagePage>
  );
}
