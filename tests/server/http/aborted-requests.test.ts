// Tests of the built server that count its file descriptors through /proc.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLI_PATH } from '#tests/support/cli-process.ts';
import { findFreePort } from '#tests/support/ports.ts';
import { openLectureWithQuestion } from '#tests/support/lecture.ts';
import { revealAnswer, submitVote } from '#tests/support/clients.ts';
import { hasPrograms } from '#tests/support/programs.ts';
import { startBuiltServer, createTestStorage } from '#tests/support/servers.ts';

const UPGRADE_HEADERS = [
  'Connection: Upgrade',
  'Upgrade: websocket',
  'Sec-WebSocket-Version: 13',
  `Sec-WebSocket-Key: ${'A'.repeat(22)}==`,
];
const POLLING_PATH = '/socket.io/?EIO=4&transport=polling';

function findLargestScript() {
  const pagesDirectory = join(CLI_PATH, '../pages');
  const getFileSize = (path: string) => statSync(join(pagesDirectory, path)).size;
  const scriptPaths = readdirSync(pagesDirectory, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.js'),
  );
  return `/${scriptPaths.toSorted((left, right) => getFileSize(right) - getFileSize(left))[0]}`;
}

const formatRequest = (requestLine: string, ...headers: string[]) =>
  [`${requestLine} HTTP/1.1`, 'Host: localhost', ...headers, '', ''].join('\r\n');

async function startLecture() {
  const metricsPort = await findFreePort();
  const server = await startBuiltServer(await createTestStorage(), [
    '--port',
    '0',
    '--metrics-port',
    String(metricsPort),
  ]);
  const { studentClient, stage } = await openLectureWithQuestion(server.url);
  const port = Number(new URL(server.url).port);
  return {
    ...server,
    metricsPort,
    countDescriptors: () => readdirSync(`/proc/${server.pid}/fd`).length,
    async sendRequest(request: string, targetPort = port) {
      const socket = connect({ port: targetPort, host: '127.0.0.1', allowHalfOpen: true });
      onTestFinished(() => void socket.destroy());
      await once(socket, 'connect');
      await new Promise((resolve) => socket.on('error', () => undefined).write(request, resolve));
      return socket;
    },
    async expectVoteToCount() {
      await submitVote(studentClient, 'update');
      expect(await revealAnswer(stage)).toEqual({ update: 1, keep: 0 });
    },
  };
}

const waitForResponse = (socket: Socket) =>
  new Promise((resolve) => socket.once('data', resolve).once('end', resolve).once('close', resolve));

test.runIf(process.platform === 'linux')('leaks no file descriptor on an aborted or malformed request', async () => {
  const { url, metricsPort, sendRequest, countDescriptors, expectVoteToCount, getStderr } = await startLecture();
  const scriptPath = findLargestScript();
  async function createSessionPath() {
    const { sid } = JSON.parse((await (await fetch(url + POLLING_PATH)).text()).slice(1));
    return `${POLLING_PATH}&sid=${sid}`;
  }
  const unansweredRequests = [
    formatRequest(`GET ${await createSessionPath()}`),
    formatRequest(`POST ${await createSessionPath()}`, 'Content-Length: 100') + '40',
    formatRequest(`POST ${await createSessionPath()}`, 'Transfer-Encoding: chunked') + '2\r\n40\r\n',
    'GET / HTTP/1.1\r\nHost: loc',
  ];
  const requests = [
    formatRequest(`GET ${scriptPath}`),
    formatRequest(`GET ${scriptPath}`).repeat(20),
    formatRequest(`GET ${scriptPath}`, 'Range: bytes=5-'),
    formatRequest(`HEAD ${scriptPath}`),
    formatRequest('GET /K7M2QX', 'Accept-Encoding: gzip'),
    formatRequest('GET /healthz'),
    formatRequest('POST /api/rooms', 'Content-Length: 100') + '{',
    formatRequest(`GET ${POLLING_PATH}`),
    formatRequest('GET /socket.io/?EIO=4&transport=websocket', ...UPGRADE_HEADERS),
    formatRequest('GET /socket.io/?transport=unknown', ...UPGRADE_HEADERS),
    ...['GET /%', 'GET //', 'GET http://[', 'OPTIONS *', 'TRACE /', 'CONNECT localhost:1'].map((line) =>
      formatRequest(line),
    ),
    'GET / HTTP/1.1\r\nHost: [\r\n\r\n',
  ];
  const expectedCount = countDescriptors();

  for (const request of unansweredRequests) (await sendRequest(request)).resetAndDestroy();
  for (const [request, port] of [
    ...requests.map((request) => [request] as const),
    [formatRequest('GET /metrics'), metricsPort] as const,
  ]) {
    // Half are reset while they are queued, and half in the middle of the response.
    const abortRequest = async (_: unknown, index: number) => {
      const socket = await sendRequest(request, port);
      if (index % 2 === 0) await waitForResponse(socket);
      socket.resetAndDestroy();
    };
    await Promise.all(Array.from({ length: 20 }, abortRequest));
  }
  // These clients never close their side of the connection. The second reuses it after a response, as a proxy does.
  const unknownUpgradeRequest = formatRequest('GET /elsewhere', ...UPGRADE_HEADERS);
  const reusedSocket = await sendRequest(formatRequest('HEAD /healthz'));
  await waitForResponse(reusedSocket);
  reusedSocket.write(unknownUpgradeRequest);
  await waitForResponse(await sendRequest(unknownUpgradeRequest));
  await expect.poll(() => reusedSocket.readableEnded).toBe(true);

  await expect.poll(countDescriptors).toBeLessThanOrEqual(expectedCount);
  expect((await fetch(url + scriptPath)).status).toBe(200);
  await expectVoteToCount();
  expect(getStderr()).not.toMatch(/error/i);
});

test.runIf(hasPrograms('prlimit'))('continues a lecture while the process has no free file descriptor', async () => {
  const { url, pid, metricsPort, sendRequest, expectVoteToCount } = await startLecture();
  const scriptPath = findLargestScript();
  const socket = await sendRequest(formatRequest('HEAD /healthz'));
  await waitForResponse(socket);
  const setDescriptorLimit = (descriptorCount: number) =>
    execFileSync('prlimit', ['--pid', String(pid), `--nofile=${descriptorCount}:`]);

  setDescriptorLimit(3);
  socket.write(formatRequest(`GET ${scriptPath}`));
  expect(String(await waitForResponse(socket))).toMatch(/^HTTP\/1.1 500/);
  const rejectedConnections = [await sendRequest(formatRequest('GET /')), await sendRequest('', metricsPort)];
  await expectVoteToCount();

  setDescriptorLimit(1024);
  for (const connection of rejectedConnections) connection.destroy();
  expect((await fetch(url + scriptPath)).status).toBe(200);
});
