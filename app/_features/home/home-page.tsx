import type { ReactNode } from 'react';
import { Brand } from '#app/_ui/brand.tsx';
import { Card } from '#app/_ui/card.tsx';
import { RoomCodeForm } from '../room/room-code-form.tsx';
import { StartRoomButton } from './start-room-button.tsx';
import { EarlierRooms } from './earlier-rooms.tsx';
import { RunPreview } from './run-preview.tsx';
import { SITE_METADATA } from './site-metadata.ts';

export function HomePage(): ReactNode {
  return (
    <main className="mx-auto grid min-h-dvh max-w-6xl content-center items-center gap-8 p-4 md:grid-cols-[24rem_1fr] md:gap-12 md:p-8">
      <div className="flex flex-col gap-4">
        <h1 className="text-3xl">
          <Brand />
        </h1>
        <p className="text-lg text-muted">{SITE_METADATA.description}</p>
        <Card title="In a lecture?">
          <RoomCodeForm />
        </Card>
        <Card title="Teaching?">
          <p className="text-muted">
            Put a room on the projector, or try one with a simulated class. Nobody needs an account.
          </p>
          <div className="flex flex-wrap gap-2">
            <StartRoomButton size="large" className="flex-1">
              Start a room
            </StartRoomButton>
            <StartRoomButton size="large" className="flex-1" roomOptions={{ rehearsal: true }}>
              Rehearse
            </StartRoomButton>
          </div>
        </Card>
        <Card title="On your own?">
          <a href="/learn" className="font-semibold text-accent hover:underline">
            Read the guide: how a perceptron learns →
          </a>
        </Card>
        <EarlierRooms />
      </div>
      <RunPreview />
    </main>
  );
}
