// LISTEN and NOTIFY on a dedicated connection. NOTIFY in a commit's transaction would serialize all rooms' commits on
// one lock.
import pg from 'pg';
import type { Database } from './database.ts';

const CHANNEL = 'perceptron_live';
const RECONNECT_DELAY_MS = 1000;
const KEEP_ALIVE_INTERVAL_MS = 5000;

export function createPostgresNotifications(
  config: pg.ClientConfig,
): Required<Database>['notifications'] & Pick<Database, 'close'> {
  const changedRoomIds = new Set<number>();
  let client: pg.Client | null = null;
  let backendPid: number | null = null;
  let isSending = false;
  let isClosed = false;
  let keepAliveTimer: NodeJS.Timeout | undefined;

  async function connectClient(listener: (roomId: number) => void): Promise<void> {
    if (isClosed) return;
    const connection = (client = new pg.Client(config));
    const scheduleReconnect = (): void => {
      if (client !== connection) return;
      client = backendPid = null;
      void connection.end();
      setTimeout(() => void connectClient(listener), RECONNECT_DELAY_MS).unref();
    };
    connection.on('error', scheduleReconnect).on('notification', ({ processId, payload }) => {
      if (processId !== backendPid) listener(Number(payload));
    });
    try {
      await connection.connect();
      await connection.query(`listen ${CHANNEL}`);
      backendPid = (await connection.query<{ id: number }>('select pg_backend_pid() as id')).rows[0]?.id ?? null;
    } catch {
      scheduleReconnect();
    }
  }

  /** Sends all pending notifications in one query. At most one such query is in flight. */
  async function flushNotifications(): Promise<void> {
    if (isSending || backendPid === null) return;
    const roomIds = [...changedRoomIds];
    changedRoomIds.clear();
    isSending = true;
    // The room registry's polling compensates for a lost notification.
    await client
      ?.query(`select pg_notify('${CHANNEL}', id) from unnest($1::text[]) as id`, [roomIds])
      .catch(() => null);
    isSending = false;
    if (changedRoomIds.size > 0) await flushNotifications();
  }

  return {
    listen(listener) {
      void connectClient(listener);
      keepAliveTimer = setInterval(() => void flushNotifications(), KEEP_ALIVE_INTERVAL_MS).unref();
    },
    send(roomId) {
      changedRoomIds.add(roomId);
      void flushNotifications();
    },
    async close() {
      isClosed = true;
      clearInterval(keepAliveTimer);
      await client?.end();
    },
  };
}
