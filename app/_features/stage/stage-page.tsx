'use client';

import type { ReactNode } from 'react';
import { selectProjectorSlices } from '#lib/client/slice-selectors.ts';
import { connectHost, type HostClient } from '#lib/client/host-client.ts';
import type { Update } from '#lib/room/core/slices.ts';
import { ButtonLink } from '#app/_ui/button.tsx';
import { StartRoomButton } from '../home/start-room-button.tsx';
import { type ClientFactory, RoomConnection } from '../room/room-connection.tsx';
import { RoomEndedMessage } from '../projector/room-ended-message.tsx';
import { Stage } from './stage.tsx';

const connectStage: ClientFactory<HostClient> = (...args) => connectHost(...args, 'stage');

export function StagePage(): ReactNode {
  return (
    <div data-projected>
      <RoomConnection connectClient={connectStage} renderRoom={renderStage} />
    </div>
  );
}

function renderStage(host: HostClient, receivedSlices: Update | null): ReactNode {
  const slices = selectProjectorSlices(receivedSlices);
  if (!slices) return null;
  if (!slices.ended) return <Stage host={host} slices={slices} />;
  return (
    <RoomEndedMessage isRehearsal={slices.roomInfo.rehearsal}>
      <div className="flex flex-wrap justify-center gap-2">
        <ButtonLink href={`/${host.code}/console`} variant="primary">
          Open the report in the console
        </ButtonLink>
        <StartRoomButton roomOptions={{ sourceCode: host.code }}>Teach this again</StartRoomButton>
        <ButtonLink href="/" variant="ghost">
          Home
        </ButtonLink>
      </div>
    </RoomEndedMessage>
  );
}
