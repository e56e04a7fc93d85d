'use client';

import type { ReactNode } from 'react';
import { selectConsoleSlices } from '#lib/client/slice-selectors.ts';
import { connectHost, type HostClient } from '#lib/client/host-client.ts';
import type { Update } from '#lib/room/core/slices.ts';
import { MessagePage } from '#app/_ui/message-page.tsx';
import { type ClientFactory, RoomConnection } from '../room/room-connection.tsx';
import { Console } from './console.tsx';

const connectConsole: ClientFactory<HostClient> = (...args) => connectHost(...args, 'console');

export function ConsolePage(): ReactNode {
  return <RoomConnection connectClient={connectConsole} renderRoom={renderConsole} />;
}

function renderConsole(host: HostClient, receivedSlices: Update | null): ReactNode {
  const slices = selectConsoleSlices(receivedSlices);
  if (slices) return <Console host={host} slices={slices} deviceNumber={receivedSlices?.device} />;
  const pairingCode = receivedSlices?.pairing?.code;
  return pairingCode ? <PairingInstructions roomCode={host.code} pairingCode={pairingCode} /> : null;
}

function PairingInstructions({ roomCode, pairingCode }: { roomCode: string; pairingCode: string }): ReactNode {
  return (
    <MessagePage
      title="Use this as the remote"
      text="Type this code under “More”, then “Pair a phone” on the stage, or under “Devices” in a console."
    >
      <div
        role="group"
        aria-label="Pairing code"
        className="rounded-2xl border border-divider bg-card py-6 text-5xl font-bold tracking-widest"
      >
        {pairingCode}
      </div>
      <details className="text-sm text-muted">
        <summary className="cursor-pointer py-2">Lost the browser that started the room?</summary>
        Keep this page open, and ask the server’s operator to run
        <code className="mt-2 block font-semibold text-foreground select-all">
          perceptron-live recover {roomCode} {pairingCode}
        </code>
      </details>
    </MessagePage>
  );
}
