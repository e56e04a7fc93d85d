import { type ReactNode, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import type { Connection } from '#lib/client/connection.ts';
import type { Device } from '#lib/client/device.ts';
import type { TransportFactory } from '#lib/client/transport.ts';
import { isRejection } from '#lib/rejection.ts';
import type { Update } from '#lib/room/core/slices.ts';
import { NO_ROOM_REJECTION, parseCode } from '#lib/room/core/room-code.ts';
import { superviseConnection } from '#app/_browser/connection-supervisor.ts';
import { browserDevice } from '#app/_browser/device.ts';
import { createTransport } from '#app/_browser/transport.ts';
import { ConnectionStatusPage } from './connection-status-page.tsx';

export type ClientFactory<Client> = (createTransport: TransportFactory, device: Device, code: string) => Client;

/** Returns null until the slices that the page needs have arrived. */
type RoomRenderer<Client> = (client: Client, slices: Update | null) => ReactNode;

interface RoomConnectionProps<Client> {
  /** Must be referentially stable. */
  connectClient: ClientFactory<Client>;
  renderRoom: RoomRenderer<Client>;
}

/** Connects to the room in the URL while it is mounted, and shows the connection status until the room can render. */
export function RoomConnection<Client extends Connection>({
  connectClient,
  renderRoom,
}: RoomConnectionProps<Client>): ReactNode {
  // Undefined before the first effect, and null if the URL has no valid room code.
  const [client, setClient] = useState<Client | null>();

  useEffect(() => {
    const code = parseCode(location.pathname);
    const newClient = code ? superviseConnection(connectClient(createTransport, browserDevice, code)) : null;
    // eslint-disable-next-line react-hooks/set-state-in-effect -- the connection cannot be made during a render
    setClient(newClient);
    return () => newClient?.close();
  }, [connectClient]);

  if (client) return <RoomContent client={client} renderRoom={renderRoom} />;
  return <ConnectionStatusPage connectionStatus={client === null ? NO_ROOM_REJECTION : 'connecting'} />;
}

function RoomContent<Client extends Connection>({
  client,
  renderRoom,
}: {
  client: Client;
  renderRoom: RoomRenderer<Client>;
}): ReactNode {
  const { connectionStatus, slices } = useStore(client.store);
  const content = isRejection(connectionStatus) ? null : renderRoom(client, slices);
  return content ?? <ConnectionStatusPage connectionStatus={connectionStatus} code={client.code} />;
}
