import { type ReactNode, useState } from 'react';
import { Button } from '#app/_ui/button.tsx';
import { MessagePage } from '#app/_ui/message-page.tsx';
import { QrCode } from '#app/_ui/qr-code.tsx';
import type { JoinInfo } from '../projector/join-info.ts';

/**
 * True for any screen larger than a phone's, in either orientation. It measures the screen and not the window, because
 * a narrow window on a laptop may be mirrored.
 */
export function isPossiblyProjected(): boolean {
  return Math.min(screen.width, screen.height) >= 600;
}

export function PrivacyScreen({ joinInfo, onDismiss }: { joinInfo: JoinInfo; onDismiss: () => void }): ReactNode {
  const [isProjected, setProjected] = useState(false);
  const { joinUrl, shortUrl } = joinInfo;

  if (isProjected) {
    return (
      <MessagePage
        title="Put the console on your phone"
        text={`Open ${shortUrl}/console there. Then press “More” and “Pair a phone” on the stage.`}
      >
        <QrCode url={`${joinUrl}/console`} className="mx-auto size-56" />
        <Button variant="ghost" onClick={onDismiss}>
          Show it here after all
        </Button>
      </MessagePage>
    );
  }
  return (
    <MessagePage
      title="Is this screen projected?"
      text="The console shows correct answers, live results and students’ names."
    >
      <Button variant="primary" size="large" onClick={() => setProjected(true)}>
        Yes, keep it hidden
      </Button>
      <Button size="large" onClick={onDismiss}>
        No, show the console
      </Button>
    </MessagePage>
  );
}
