import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { ListenOptions } from 'node:net';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { Hono } from 'hono';
import type { Monitor } from '../observability/monitor.ts';

/** Gives a Hono handler Node's own request and response, as `context.env.incoming` and `context.env.outgoing`. */
export interface AppEnv {
  Bindings: HttpBindings;
}

/** Exceeds the upstream idle timeout of nginx, so that neither side closes a connection that the other is reusing. */
const KEEP_ALIVE_MS = 65_000;
/** Closes a connection that stalls in mid-response. A long poll lasts one ping interval, and WebSockets are exempt. */
const IDLE_TIMEOUT_MS = 120_000;

export function createHttpServer(app: Hono<AppEnv>): Server {
  // `hostname` is for a request without a Host header, such as a load balancer's HTTP/1.0 health check.
  const listener = getRequestListener(app.fetch, { hostname: 'localhost' });
  return createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS },
    (request, response) => void listener(request, response),
  ).setTimeout(IDLE_TIMEOUT_MS);
}

/**
 * Rejects if the port cannot be bound. A later error, such as a failed `accept`, is logged and affects only one
 * connection.
 */
export async function startListening(server: Server, options: ListenOptions, monitor: Monitor): Promise<void> {
  await once(server.listen(options), 'listening');
  server.on('error', (error) => monitor.logError('A connection could not be accepted', error));
}

/** Serves the metrics on a separate port, so that they need not be public. */
export function startMetricsServer(
  collectMetrics: () => Promise<Response>,
  options: ListenOptions,
  monitor: Monitor,
): Promise<void> {
  const app = new Hono<AppEnv>();
  app.all('/metrics', collectMetrics).onError((error, context) => {
    monitor.logError('Metrics could not be collected', error);
    return context.body(null, 500);
  });
  return startListening(createHttpServer(app), options, monitor);
}
