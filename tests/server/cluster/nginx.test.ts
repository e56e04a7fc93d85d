// The server behind the shipped nginx configuration, and behind misconfigured variants of it.
import { Agent } from 'node:https';
import { createSecureContext } from 'node:tls';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { sendCreateRoomRequest } from '#lib/client/network/create-room-request.ts';
import { RESTART_GRACE_MS } from '#lib/questions/vote-timer.ts';
import { computeTick } from '#lib/perceptron/run/play-speed.ts';
import { type ConfigEdit, WEBSOCKET_BLOCKING_EDITS, startNginx } from '#tests/support/nginx.ts';
import { findFreePort } from '#tests/support/ports.ts';
import { type PostgresServer, startPostgres } from '#tests/support/postgres.ts';
import { readStoredEvents } from '#tests/support/lecture.ts';
import {
  askQuestion,
  openRawSocket,
  createInstructorDevice,
  getConnectionStatus,
  openLecture,
  revealAnswer,
  getSlices,
  getCurrentVoteStatus,
  submitVote,
} from '#tests/support/clients.ts';
import { generateRandomHex } from '#tests/support/device.ts';
import { hasPrograms } from '#tests/support/programs.ts';
import { startBuiltServer, createTestStorage, type TestStorage } from '#tests/support/servers.ts';

async function startProxiedServers(storage: TestStorage, processCount: number, configEdits: ConfigEdit[] = []) {
  const ports = await Promise.all(Array.from({ length: 2 * processCount }, findFreePort));
  const processes = await Promise.all(
    ports.slice(0, processCount).map(async (port, index) => {
      const metricsPort = ports[processCount + index];
      const server = await startBuiltServer(storage, ['--port', String(port), '--metrics-port', String(metricsPort)]);
      const fetchSubscriberCount = async () =>
        Number(
          /^perceptron_live_pages (\d+)/m.exec(
            await (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text(),
          )![1],
        );
      return { ...server, fetchSubscriberCount };
    }),
  );
  const nginx = await startNginx(ports.slice(0, processCount), configEdits);
  onTestFinished(() => nginx.stop());
  return {
    ...nginx,
    processes,
    ...(await openLecture(nginx.url, {}, await createInstructorDevice(storage))),
  };
}

describe.runIf(hasPrograms('nginx'))('behind nginx', () => {
  test('treats no proxied request as local, even with a minimal proxy_pass', async () => {
    const { url, processes } = await startProxiedServers(await createTestStorage(), 1);
    const minimalProxy = await startNginx(
      [Number(new URL(processes[0]!.url).port)],
      [[/proxy_http_version[^]*connection_upgrade;/, 'proxy_set_header Host 127.0.0.1;']],
    );
    onTestFinished(() => minimalProxy.stop());
    for (const proxyUrl of [url, minimalProxy.url])
      expect(await sendCreateRoomRequest(proxyUrl, { token: generateRandomHex(16) })).toHaveProperty(
        'rejected',
        'no-password',
      );
    expect((await fetch(url)).headers.get('strict-transport-security')).toContain('max-age');
  });

  test('nginx does not mark the upstream as failed when the server drops requests', async () => {
    const { url, code, joinStudent } = await startProxiedServers(await createTestStorage(), 2);
    const connectToWrongPath = () =>
      openRawSocket(url, { room: code, view: 'screen' }, { path: '/elsewhere' }).handshakeResult;
    expect(await Promise.all([connectToWrongPath(), connectToWrongPath(), connectToWrongPath()])).toEqual(
      Array(3).fill('connect-error'),
    );
    expect((await fetch(url)).status).toBe(200);
    await joinStudent();
  });

  /** Connects up to 2,000 students over TLS, in batches of 200, and resolves with the admitted clients. */
  async function connectStudents({ secureUrl, certificate, code }: Awaited<ReturnType<typeof startProxiedServers>>) {
    // Each student makes a full handshake, on X25519 as a browser does. Node's default negotiates P-384, at twice the CPU time.
    const agent = new Agent({
      secureContext: createSecureContext({ ca: certificate, ecdhCurve: 'X25519' }),
      maxCachedSessions: 0,
    });
    const admittedClients = [];
    for (let batchIndex = 0; batchIndex < 10; batchIndex++) {
      const batchClients = Array.from({ length: 200 }, () =>
        openRawSocket(
          secureUrl,
          { room: code, view: 'student', token: generateRandomHex(16) },
          // @ts-expect-error -- Socket.IO passes `agent` to `ws`, but types it as a string.
          { agent, extraHeaders: { Origin: secureUrl } },
        ),
      );
      for (const client of batchClients)
        if ((await client.handshakeResult) === 'admitted') admittedClients.push(client);
      if (admittedClients.length < 200 * (batchIndex + 1)) break;
    }
    return admittedClients;
  }

  test('2,000 students join and vote over HTTPS', async () => {
    const deployment = await startProxiedServers(await createTestStorage(), 1);
    const students = await connectStudents(deployment);
    await askQuestion(deployment.stage);
    const { roundId } = getSlices(deployment.stage).question!;
    await Promise.all(students.map(({ sendCommand }) => sendCommand({ type: 'join', name: 'Student' })));
    await Promise.all(
      students.map(({ sendCommand }) => sendCommand({ type: 'vote', roundId, choice: 'keep', count: 1 })),
    );
    expect(await revealAnswer(deployment.stage)).toEqual({ update: 0, keep: 2000 });
  });

  test('Debian’s default worker_connections admits fewer than 1,000 students', async () => {
    const deployment = await startProxiedServers(await createTestStorage(), 1, [
      ['worker_connections 32768', 'worker_connections 768'],
    ]);
    expect((await connectStudents(deployment)).length).toBeLessThan(1000);
  });

  test.each(Object.entries(WEBSOCKET_BLOCKING_EDITS))(
    'F13: the lecture works over long-polling through a proxy that %s',
    async (_description, edit) => {
      const { secureUrl, certificate, code, stage, joinStudent } = await startProxiedServers(
        await createTestStorage(),
        1,
        [edit],
      );
      expect(
        await openRawSocket(secureUrl, { room: code, view: 'screen' }, { ca: certificate, timeout: 1000 })
          .handshakeResult,
      ).toBe('connect-error');

      const studentClients = await Promise.all(Array.from({ length: 20 }, () => joinStudent()));
      const points = Array.from(
        { length: 5000 },
        (_, index) => [`${index}.${'3'.repeat(30)}`, '1', index % 2 ? 1 : -1] as const,
      );
      expect(await stage.tryDispatch({ type: 'load-custom-dataset', dataset: { name: 'Large', points } })).toBeNull();
      await askQuestion(stage, ...studentClients);
      await Promise.all(studentClients.map((studentClient) => submitVote(studentClient, 'update')));
      expect(await revealAnswer(stage)).toEqual({ update: 20, keep: 0 });
      for (const studentClient of studentClients)
        await expect.poll(() => getCurrentVoteStatus(studentClient)?.status).toBe('correct');
    },
  );
});

describe.runIf(hasPrograms('nginx', 'PostgreSQL'))('two processes behind nginx', () => {
  let postgres: PostgresServer;
  beforeAll(async () => void (postgres = await startPostgres()), 60_000);
  afterAll(() => postgres.remove());

  async function startCluster() {
    const storage = await createTestStorage(postgres.url);
    const deployment = await startProxiedServers(storage, 2);
    async function findActiveAndStandby() {
      const subscriberCounts = await Promise.all(deployment.processes.map((server) => server.fetchSubscriberCount()));
      expect(subscriberCounts).toContain(0);
      return subscriberCounts[0] === 0 ? deployment.processes.toReversed() : deployment.processes;
    }
    return {
      ...deployment,
      findActiveAndStandby,
      readEvents: () => readStoredEvents(storage, deployment.code),
    };
  }

  test('killing the active process during a vote fails over all clients, loses no vote, and closes the vote once', async () => {
    const { stage, joinStudent, findActiveAndStandby, readEvents } = await startCluster();
    const studentClients = await Promise.all(Array.from({ length: 100 }, () => joinStudent()));
    await stage.tryDispatch({ type: 'update-settings', change: { timerSeconds: 15 } });
    await askQuestion(stage, ...studentClients);
    const [activeServer, standbyServer] = await findActiveAndStandby();

    // `departingClients` disconnect after their votes are acknowledged, so that a resend cannot mask a lost vote.
    const [departingClients, remainingClients] = [studentClients.slice(0, 50), studentClients.slice(50)];
    await Promise.all(departingClients.map((studentClient) => submitVote(studentClient, 'update')));
    for (const studentClient of remainingClients) studentClient.submitVote('keep');
    await activeServer!.kill('SIGKILL');
    for (const studentClient of departingClients) studentClient.close();

    await expect.poll(standbyServer!.fetchSubscriberCount).toBe(51);
    for (const studentClient of remainingClients)
      await expect
        .poll(() => [getConnectionStatus(studentClient), getCurrentVoteStatus(studentClient)?.status])
        .toEqual(['connected', 'saved']);
    await expect.poll(() => getSlices(stage).question?.state, { timeout: 2 * RESTART_GRACE_MS }).toBe('closed');
    expect(await revealAnswer(stage)).toEqual({ update: 50, keep: 50 });
    expect((await readEvents()).filter(({ type }) => type === 'closed')).toHaveLength(1);
  });

  test('Play takes each step once while both processes have the room loaded, and continues when one is killed', async () => {
    const { code, stage, findActiveAndStandby, readEvents } = await startCluster();
    const [activeServer, standbyServer] = await findActiveAndStandby();
    await openRawSocket(standbyServer!.url, { room: code, view: 'screen' }).handshakeResult;
    await stage.tryDispatch({ type: 'select-dataset', name: 'XOR' });
    await stage.tryDispatch({ type: 'update-settings', change: { speed: 5 } });
    await stage.tryDispatch({ type: 'play' });
    await expect.poll(() => getSlices(stage).run!.t).toBeGreaterThan(10);
    await activeServer!.kill('SIGKILL');
    const { t } = getSlices(stage).run!;
    await expect.poll(() => getSlices(stage).run!.t).toBeGreaterThan(t + 10);

    const ticks = (await readEvents()).filter((event) => event.type === 'ticked');
    expect(ticks.map(({ to }) => to.t)).toEqual(ticks.map((_, index) => index + 1));
    // Duplicate timers would each take a step at every due time. The tolerance allows for a timer that fires 1 ms
    // early.
    const earlyTicks = ticks.filter(
      (tick, index) => index > 0 && tick.timestamp < ticks[index - 1]!.dueAt! - computeTick(5).intervalMs / 10,
    );
    expect(earlyTicks).toEqual([]);
  });
});
