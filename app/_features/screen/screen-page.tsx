'use client';

import { type ReactNode, useState } from 'react';
import { connectToRoom, type Connection } from '#lib/client/connection.ts';
import { selectProjectorSlices } from '#lib/client/slice-selectors.ts';
import type { Update } from '#lib/room/core/slices.ts';
import { RoomToasts } from '../room/room-toasts.tsx';
import { type ClientFactory, RoomConnection } from '../room/room-connection.tsx';
import { Overlay, type OverlayProps } from '../projector/overlay.tsx';
import { RoomEndedMessage } from '../projector/room-ended-message.tsx';
import { buildJoinInfo } from '../projector/join-info.ts';
import { Projector } from '../projector/projector.tsx';
import { toggleFullScreen, useKeyboardShortcuts } from '../projector/use-keyboard-shortcuts.ts';

const connectScreen: ClientFactory<Connection> = (createTransport, device, code) =>
  connectToRoom(createTransport, device, { room: code, view: 'screen' });

export function ScreenPage(): ReactNode {
  return (
    <div data-projected>
      <RoomConnection connectClient={connectScreen} renderRoom={renderScreen} />
    </div>
  );
}

function renderScreen({ code, store }: Connection, receivedSlices: Update | null): ReactNode {
  const slices = selectProjectorSlices(receivedSlices);
  if (!slices) return null;
  if (slices.ended) return <RoomEndedMessage isRehearsal={slices.roomInfo.rehearsal} />;
  const props = { joinInfo: buildJoinInfo(code, slices), slices };
  return (
    <>
      <Projector {...props} />
      <LocalOverlay key={slices.settings.overlay} {...props} />
      <RoomToasts {...store.getState()} className="bottom-4 text-body" />
    </>
  );
}

/** Initialized from the room's overlay setting. Keyboard shortcuts change it for this screen only. */
function LocalOverlay(props: Pick<OverlayProps, 'joinInfo' | 'slices'>): ReactNode {
  const [overlay, setOverlay] = useState(props.slices.settings.overlay);
  const createToggleHandler = (targetOverlay: typeof overlay) => (): void =>
    setOverlay(overlay === targetOverlay ? 'none' : targetOverlay);
  useKeyboardShortcuts({
    b: createToggleHandler('blank'),
    '.': createToggleHandler('blank'),
    q: createToggleHandler('qr'),
    escape: createToggleHandler('none'),
    f: toggleFullScreen,
  });
  return <Overlay overlay={overlay} {...props} onDismiss={createToggleHandler('none')} />;
}
