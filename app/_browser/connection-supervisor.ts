import type { Connection } from '#lib/client/connection.ts';
import { isRejection } from '#lib/rejection.ts';
import { scheduleReload } from './reload.ts';

/**
 * Checks the liveness of `client` when the page wakes or comes online, and reloads the page if the server has been
 * upgraded. Closing the returned client stops both.
 */
export function superviseConnection<Client extends Connection>(client: Client): Client {
  const checkIfVisible = (): void => {
    if (document.visibilityState === 'visible') client.checkLiveness();
  };
  const abortController = new AbortController();
  document.addEventListener('visibilitychange', checkIfVisible, { signal: abortController.signal });
  window.addEventListener('online', checkIfVisible, { signal: abortController.signal });

  let cancelReload: (() => void) | undefined;
  client.store.subscribe(({ connectionStatus }) => {
    if (isRejection(connectionStatus) && connectionStatus.rejected === 'outdated') cancelReload ??= scheduleReload();
  });

  return {
    ...client,
    close() {
      abortController.abort();
      cancelReload?.();
      client.close();
    },
  };
}
