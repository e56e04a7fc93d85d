// Prometheus metrics. They identify no room and no person.
import { collectDefaultMetrics, Counter, Gauge, Histogram, register } from 'prom-client';
import { getStoredEventType } from '#lib/formats/event-codec.ts';
import type { EventStore } from '../storage/event-store.ts';
import type { Monitor, ServerStatus } from './monitor.ts';

export interface Metrics extends Pick<Monitor, 'countRejection'> {
  /** Returns a wrapper of `eventStore` that counts and times its commits. */
  instrumentEventStore(eventStore: EventStore): EventStore;
  /** Returns the response to a scrape. */
  collect(status: ServerStatus): Promise<Response>;
}

const COMMIT_DURATION_BUCKETS_SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5];

/** Registers the metrics globally, so a process may call it only once. */
export function createMetrics(): Metrics {
  collectDefaultMetrics();
  const eventCounter = new Counter({
    name: 'perceptron_live_events_total',
    help: 'Events saved.',
    labelNames: ['type'],
  });
  const rejectionCounter = new Counter({
    name: 'perceptron_live_refusals_total',
    help: 'Requests rejected.',
    labelNames: ['reason'],
  });
  const commitHistogram = new Histogram({
    name: 'perceptron_live_commit_seconds',
    help: 'Time to save one batch of events.',
    labelNames: ['outcome'],
    buckets: COMMIT_DURATION_BUCKETS_SECONDS,
  });
  const roomGauge = new Gauge({ name: 'perceptron_live_rooms', help: 'Rooms in memory.' });
  const connectionGauge = new Gauge({ name: 'perceptron_live_pages', help: 'Clients connected.' });
  const databaseGauge = new Gauge({
    name: 'perceptron_live_database_up',
    help: '0 while the database is known to be failing.',
  });

  return {
    countRejection: ({ rejected }) => rejectionCounter.inc({ reason: rejected }),

    instrumentEventStore: (eventStore) => ({
      ...eventStore,
      async append(roomId, seq, batch) {
        const stopTimer = commitHistogram.startTimer();
        const size = await eventStore.append(roomId, seq, batch).catch((error: unknown) => {
          stopTimer({ outcome: 'failed' });
          throw error;
        });
        stopTimer({ outcome: size === null ? 'conflict' : 'saved' });
        if (size !== null) for (const { type } of batch) eventCounter.inc({ type: getStoredEventType(type) });
        return size;
      },
    }),

    async collect({ roomCount, connectionCount, isHealthy }) {
      roomGauge.set(roomCount);
      connectionGauge.set(connectionCount);
      databaseGauge.set(Number(isHealthy));
      return new Response(await register.metrics(), { headers: { 'Content-Type': register.contentType } });
    },
  };
}
