import { createAddressResolver } from '../auth/request-origin.ts';
import { startMetricsServer } from '../http/http-server.ts';
import { type RunningServer, type ServerOptions, startServer } from '../server.ts';
import { createEventStore } from '../storage/event-store.ts';
import { createLogger } from '../observability/logger.ts';
import type { ServeFlags } from './flags.ts';
import { openDatabase, formatStorageLocation } from './storage.ts';
import { exitWithError, getErrorMessage } from './terminal.ts';

const PARENT_POLL_INTERVAL_MS = 200;

/** Runs the server until a shutdown signal arrives, then exits the process. */
export async function runServeCommand(flags: ServeFlags, site: Pick<ServerOptions, 'pages' | 'build'>): Promise<void> {
  const { port, host, trustProxy = [], metricsPort, metricsHost } = flags;
  try {
    createAddressResolver(trustProxy);
  } catch (error) {
    exitWithError(`--trust-proxy requires addresses or ranges, such as 10.0.0.0/8 (${getErrorMessage(error)}).`);
  }

  const logger = createLogger(flags.logLevel ?? (process.stderr.isTTY ? 'error' : 'info'));
  const metrics = metricsPort ? (await import('../observability/metrics.ts')).createMetrics() : null;
  const database = await openDatabase(flags);
  const eventStore = metrics?.instrumentEventStore(createEventStore(database)) ?? createEventStore(database);
  const monitor = metrics ? { ...logger, countRejection: metrics.countRejection } : logger;

  const server = await startServer({ ...flags, ...site, database, eventStore, monitor }).catch((error: unknown) =>
    exitWithError(formatListenError(error, port, host, '--')),
  );
  if (metrics && metricsPort) {
    await startMetricsServer(
      () => metrics.collect(server.getStatus()),
      { port: metricsPort, host: metricsHost },
      logger,
    ).catch((error: unknown) => exitWithError(formatListenError(error, metricsPort, metricsHost, '--metrics-')));
  }
  const shutdownSignal = new Promise<void>(listenForShutdown);
  console.log(formatStartupMessage(server, formatStorageLocation(flags)));
  logger.logInfo('Started', { url: server.url, ...(site.build && { build: site.build }) });

  await shutdownSignal;
  await server.stop();
  logger.logInfo('Stopped');
  process.exit(0);
}

function listenForShutdown(onShutdown: () => void): void {
  process.on('SIGINT', onShutdown).on('SIGTERM', onShutdown);

  // npm forwards a signal only to its shell, which exits without forwarding it to this process. So poll for a new
  // parent PID.
  if (process.env.npm_lifecycle_event !== 'start') return;
  const parentPid = process.ppid;
  setInterval(() => {
    if (process.ppid !== parentPid) onShutdown();
  }, PARENT_POLL_INTERVAL_MS);
}

function formatStartupMessage({ url, addresses: [bestAddress] }: RunningServer, storageLocation: string): string {
  const studentAddress =
    !bestAddress || bestAddress.kind === 'loopback' ? 'cannot reach this machine yet' : bestAddress.url;
  return [
    `Perceptron Live is ready. Open ${url} and press "Start a room".`,
    `  Students: ${studentAddress}`,
    `  Data:     ${storageLocation}`,
  ].join('\n');
}

function formatListenError(error: unknown, port: number, host: string | undefined, flagPrefix: string): string {
  switch (error instanceof Error && 'code' in error ? error.code : null) {
    case 'EADDRINUSE':
      return `Port ${port} is already in use. Stop the program that is using it, or choose another with ${flagPrefix}port.`;
    case 'EACCES':
      return `This account is not allowed to use port ${port}. Choose another with ${flagPrefix}port.`;
    case 'EADDRNOTAVAIL':
    case 'ENOTFOUND':
    case 'EAI_AGAIN':
      return `This machine has no address "${host ?? ''}". Choose another with ${flagPrefix}host, or omit it.`;
    default:
      return `Cannot listen on port ${port} (${getErrorMessage(error)}).`;
  }
}
