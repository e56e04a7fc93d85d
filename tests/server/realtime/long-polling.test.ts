import { expect, test } from 'vitest';
import { PROTOCOL_VERSION } from '#lib/protocol/messages.ts';
import { openLecture, getSlices } from '#tests/support/clients.ts';
import { generateRandomHex } from '#tests/support/device.ts';
import { startTestServer } from '#tests/support/servers.ts';

/** Opens a student's long-polling session. Its POSTs have chunked bodies, as some proxies forward them. */
async function openChunkedSession() {
  const server = await startTestServer();
  const lecture = await openLecture(server.url);
  const endpoint = `${server.url}/socket.io/?EIO=4&transport=polling`;
  const { sid } = JSON.parse((await (await fetch(endpoint)).text()).slice(1));
  const pollMessages = async () => (await fetch(`${endpoint}&sid=${sid}`)).text();
  async function postChunkedBody(body: string) {
    const requestInit = { method: 'POST', body: new Blob([body]).stream(), duplex: 'half' };
    return (await fetch(`${endpoint}&sid=${sid}`, requestInit)).status;
  }
  const handshake = {
    protocol: PROTOCOL_VERSION,
    room: lecture.code,
    view: 'student',
    token: generateRandomHex(16),
  };
  expect(await postChunkedBody(`40${JSON.stringify(handshake)}`)).toBe(200);
  await pollMessages();
  return { ...server, ...lecture, postChunkedBody };
}

const createJoinPacket = () =>
  `421${JSON.stringify(['command', { type: 'join', id: generateRandomHex(8), name: 'Ada' }])}`;

test('accepts a chunked POST', async () => {
  const { postChunkedBody, stage } = await openChunkedSession();
  expect(await postChunkedBody(createJoinPacket())).toBe(200);
  await expect.poll(() => getSlices(stage).tally?.joinedCount).toBe(1);
});

test('discards the whole body of a chunked POST that exceeds the size limit', async () => {
  const { postChunkedBody, rejectionCodes, joinStudent, openHostClient } = await openChunkedSession();
  await expect(postChunkedBody(createJoinPacket() + '\x1e6'.repeat(17_000))).rejects.toThrow();
  expect(rejectionCodes).toEqual(['too-large']);
  await joinStudent({ name: 'Grace' });
  expect(getSlices(await openHostClient('console')).tally?.joinedCount).toBe(1);
});
