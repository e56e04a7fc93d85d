import { Hono } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { ROOMS_PATH } from '#lib/protocol/messages.ts';
import { isRejection, type Rejection, createRejection } from '#lib/rejection.ts';
import { MAX_SENDS_PER_TICK, SendQueue } from '../rooms/send-queue.ts';
import { describeStorageFailure } from '../observability/storage-health.ts';
import type { AppEnv } from './http-server.ts';
import { createSecurityHeaders } from './headers.ts';
import { type RequestContext, handleCreateRoom } from './create-room-handler.ts';

/**
 * File responses started per event loop iteration. Without this limit, 1,000 clients that are loading the page delay
 * each vote by over 100 ms.
 */
const MAX_FILES_PER_TICK = 4;
/** A whole class can request the same unreadable file, so at most one failed request is logged per interval. */
const ERROR_LOG_INTERVAL_MS = 1000;

const NO_STORE_HEADERS = { 'Cache-Control': 'no-store' };

const HTTP_STATUS_BY_REJECTION: Partial<Record<Rejection['rejected'], ContentfulStatusCode>> = {
  'no-password': 401,
  'bad-password': 401,
  'not-host': 403,
  'no-room': 404,
  'too-many': 429,
  damaged: 500,
  unavailable: 503,
};

export function createApp(requestContext: RequestContext, pages: Hono<AppEnv>): Hono<AppEnv> {
  const { monitor, clock } = requestContext;
  const { health } = requestContext.rooms;
  const downloadQueue = new SendQueue(clock);
  const securityHeaders = createSecurityHeaders();
  const app = new Hono<AppEnv>();

  app.all('/healthz', securityHeaders, async (context) =>
    (await health.isHealthy())
      ? context.text('ok\n', 200, NO_STORE_HEADERS)
      : context.text('unavailable\n', 503, NO_STORE_HEADERS),
  );

  app.post(ROOMS_PATH, securityHeaders, async (context) => {
    const reply = await handleCreateRoom(context, requestContext).catch((error: unknown) => {
      health.recordFailure(error);
      return createRejection('unavailable', `${describeStorageFailure(error)}, so no room was started.`);
    });
    if (!isRejection(reply)) return context.json(reply, 200, NO_STORE_HEADERS);
    monitor.countRejection(reply);
    // A home page of a protocol version below 6 has no socket, so it never reloads. It detects a rejection by `refused`.
    return context.json(
      { ...reply, refused: reply.rejected },
      HTTP_STATUS_BY_REJECTION[reply.rejected] ?? 400,
      NO_STORE_HEADERS,
    );
  });

  app.use(async (_context, next) => {
    await new Promise<void>((resolve) => downloadQueue.enqueue(resolve, MAX_SENDS_PER_TICK / MAX_FILES_PER_TICK));
    await next();
  });
  app.route('/', pages);

  let isLogThrottled = false;
  app.onError((error, context) => {
    if (!isLogThrottled) {
      monitor.logError('A request failed', error);
      isLogThrottled = true;
      clock.scheduleTask(ERROR_LOG_INTERVAL_MS, () => (isLogThrottled = false));
    }
    return context.text('The server could not answer this request. Try again.\n', 500, NO_STORE_HEADERS);
  });
  return app;
}
