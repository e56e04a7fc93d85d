import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

/** Returns a free port below the ephemeral range, so that no outgoing connection takes it while a server restarts. */
export async function findFreePort(): Promise<number> {
  const port = randomInt(10_000, 32_000);
  const probeServer = createServer();
  try {
    await once(probeServer.listen(port, '127.0.0.1'), 'listening');
  } catch {
    return findFreePort();
  }
  await once(probeServer.close(), 'close');
  return port;
}
