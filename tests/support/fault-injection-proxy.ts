import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

interface FaultInjectionProxy {
  port: number;
  url: string;
  disableNetwork(): void;
  enableNetwork(): void;
  /** On the open connections, forwards data from client to server only. */
  dropResponses(): void;
  /** Stops forwarding on the open connections without closing them, as when a phone sleeps. New connections work. */
  freezeConnections(): void;
  close(): void;
}

/** Starts a TCP proxy to the local `targetPort` that can inject the faults of an unreliable Wi-Fi network. */
export async function startFaultInjectionProxy(targetPort: number): Promise<FaultInjectionProxy> {
  const connections = new Set<{ client: Socket; server: Socket }>();
  let isNetworkDisabled = false;

  const proxyServer = createServer((client) => {
    if (isNetworkDisabled) {
      client.destroy();
      return;
    }
    const connection = { client, server: connect(targetPort, '127.0.0.1') };
    connections.add(connection);
    client.pipe(connection.server).pipe(client);
    for (const socket of [client, connection.server]) socket.on('error', () => socket.destroy());
    client.on('close', () => connection.server.destroy());
  });
  await once(proxyServer.listen(0, '127.0.0.1'), 'listening');
  const proxyPort = (proxyServer.address() as AddressInfo).port;

  function disableNetwork(): void {
    isNetworkDisabled = true;
    for (const { client } of connections) client.destroy();
    connections.clear();
  }

  return {
    port: proxyPort,
    url: `http://127.0.0.1:${proxyPort}`,
    disableNetwork,
    enableNetwork() {
      isNetworkDisabled = false;
    },
    dropResponses() {
      for (const { client, server } of connections) server.unpipe(client);
    },
    freezeConnections() {
      for (const { client, server } of connections) {
        client.unpipe(server);
        server.unpipe(client);
      }
    },
    close() {
      disableNetwork();
      proxyServer.close();
    },
  };
}
