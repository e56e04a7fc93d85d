import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

const PACKET_BYTES = 1460;

/**
 * Starts a TCP proxy to the local `targetPort` that adds latency and limits download bandwidth. Connections are served
 * round-robin, one packet at a time, and a new connection costs one round trip. A browser's built-in throttling would
 * omit both that cost and WebSocket latency.
 */
export async function startThrottlingProxy(
  targetPort: number,
  { bitsPerSecond, roundTripMs }: Record<'bitsPerSecond' | 'roundTripMs', number>,
): Promise<{ port: number; dropConnections(): void; close(): void }> {
  const packetQueues = new Map<Socket, Buffer[]>();
  const clientSockets = new Set<Socket>();
  /** The time at which the link finishes transmitting the packets scheduled so far. */
  let linkIdleAtMs = 0;

  /** Ordered by arrival time. An empty packet closes its connection. */
  const inFlightPackets: { clientSocket: Socket; packet: Buffer; arrivalTimeMs: number }[] = [];

  const transmitTimer = setInterval(() => {
    const nowMs = performance.now();
    for (const [clientSocket, packets] of packetQueues) {
      if (linkIdleAtMs > nowMs) break;
      const packet = packets.shift() ?? Buffer.alloc(0);
      linkIdleAtMs += (8000 * packet.length) / bitsPerSecond;
      inFlightPackets.push({ clientSocket, packet, arrivalTimeMs: linkIdleAtMs + roundTripMs / 2 });
      // Moves the connection to the end of the round-robin order.
      packetQueues.delete(clientSocket);
      if (packets.length > 0) packetQueues.set(clientSocket, packets);
    }
    while (inFlightPackets[0] && inFlightPackets[0].arrivalTimeMs <= nowMs) {
      const { clientSocket, packet } = inFlightPackets[0];
      if (packet.length > 0) clientSocket.write(packet);
      else clientSocket.end();
      inFlightPackets.shift();
    }
  }, 1);

  function enqueuePacket(clientSocket: Socket, packet: Buffer): void {
    if (packetQueues.size === 0) linkIdleAtMs = Math.max(linkIdleAtMs, performance.now());
    if (!packetQueues.get(clientSocket)?.push(packet)) packetQueues.set(clientSocket, [packet]);
  }

  const proxyServer = createServer({ noDelay: true }, (clientSocket) => {
    const upstreamSocket = connect({ port: targetPort, host: '127.0.0.1', noDelay: true });
    const connectedAtMs = performance.now() + roundTripMs;
    clientSockets.add(clientSocket);
    clientSocket.on('data', (bytes) =>
      setTimeout(() => upstreamSocket.write(bytes), Math.max(0, connectedAtMs - performance.now()) + roundTripMs / 2),
    );
    upstreamSocket.on('data', (bytes: Buffer) => {
      for (let offset = 0; offset < bytes.length; offset += PACKET_BYTES)
        enqueuePacket(clientSocket, bytes.subarray(offset, offset + PACKET_BYTES));
    });
    upstreamSocket.on('end', () => enqueuePacket(clientSocket, Buffer.alloc(0)));
    clientSocket.on('close', () => upstreamSocket.destroy());
    for (const socket of [clientSocket, upstreamSocket]) socket.on('error', () => socket.destroy());
  });
  await once(proxyServer.listen(0, '127.0.0.1'), 'listening');

  function dropConnections(): void {
    for (const clientSocket of clientSockets) clientSocket.destroy();
    clientSockets.clear();
  }

  return {
    dropConnections,
    port: (proxyServer.address() as AddressInfo).port,
    close() {
      clearInterval(transmitTimer);
      dropConnections();
      proxyServer.close();
    },
  };
}
