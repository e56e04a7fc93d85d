// Sends seeded random input to a server with a 200 MB heap limit. The test timeout bounds its running time.
import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { replayEvents } from '#lib/room/core/replay.ts';
import { COMMAND_TYPES, createValidCommand } from '#tests/support/commands.ts';
import { openLectureWithQuestion, readStoredEvents } from '#tests/support/lecture.ts';
import { openRawSocket, openLecture, revealAnswer, submitVote } from '#tests/support/clients.ts';
import { generateRandomHex } from '#tests/support/device.ts';
import { startBuiltServer, createTestStorage } from '#tests/support/servers.ts';

const edgeValueArbitrary = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.string({ unit: 'binary' }),
  fc.nat(8),
  fc.constantFrom(-1, 2 ** 31, 2 ** 53 - 1, 1e308, '', '1e999', '__proto__', 'constructor', '9'.repeat(199), '\u0000'),
);

/**
 * Returns a copy of `value` with `replacement` at the given path. Each path element selects a key by index, modulo the
 * key count.
 */
function replaceAtPath(value: unknown, [keyIndex, ...remainingPath]: number[], replacement: unknown): unknown {
  if (keyIndex === undefined || typeof value !== 'object' || value === null) return replacement;
  const keys = Object.keys(value).filter((key) => key !== 'id' && key !== 'type');
  const key = keys[keyIndex % keys.length] as keyof typeof value | undefined;
  return key === undefined
    ? value
    : Object.assign(Array.isArray(value) ? [...value] : { ...value }, {
        [key]: replaceAtPath(value[key], remainingPath, replacement),
      });
}

const mutationArbitrary = fc.record({
  type: fc.constantFrom(...COMMAND_TYPES.filter((type) => type !== 'end')),
  path: fc.option(fc.array(fc.nat(20), { minLength: 1, maxLength: 6 }), { freq: 2 }),
  replacement: edgeValueArbitrary,
});

/** Starts a server with a room to fuzz, and a control room that must be unaffected. */
async function startFuzzTarget() {
  vi.stubEnv('NODE_OPTIONS', '--max-old-space-size=200');
  onTestFinished(() => void vi.unstubAllEnvs());
  const storage = await createTestStorage();
  const server = await startBuiltServer(storage);
  const [fuzzedLecture, controlLecture] = [await openLecture(server.url), await openLectureWithQuestion(server.url)];

  async function expectServerIntact() {
    await submitVote(controlLecture.studentClient, 'update');
    expect(await revealAnswer(controlLecture.stage)).toEqual({ update: 1, keep: 0 });
    expect(server.getStderr()).not.toContain('"level":"error"');
    await fuzzedLecture.openHostClient('console');
    return replayEvents(await readStoredEvents(storage, fuzzedLecture.code));
  }
  return { url: server.url, ...fuzzedLecture, expectServerIntact };
}

test('every host command, valid or mutated, is either executed or rejected with a message', async () => {
  const { url, code, hostDevice, expectServerIntact } = await startFuzzTarget();
  const token = hostDevice.storage.get(`token:host:${code}`);
  const rejectionCodes = new Set<string | undefined>();

  for (const seed of [1, 2, 3]) {
    const { socket, handshakeResult, receivedMessages } = openRawSocket(url, {
      room: code,
      view: 'console',
      token,
    });
    await handshakeResult;
    const getLatestSlice = (sliceName: string) =>
      receivedMessages.findLast((update) => sliceName in update)?.[sliceName] as Record<string, unknown> | null;
    for (const { type, path, replacement } of await fc.sample(mutationArbitrary, { numRuns: 700, seed })) {
      const currentFields = {
        revision: getLatestSlice('controls')?.revision,
        question: getLatestSlice('question')?.id,
        roundId: getLatestSlice('question')?.roundId,
      };
      const command = Object.fromEntries(
        Object.entries(createValidCommand(type)).map(([key, value]) => [key, currentFields[key as 'roundId'] ?? value]),
      );
      const reply = await socket.emitWithAck('command', path ? replaceAtPath(command, path, replacement) : command);
      if (reply.rejected) expect(reply.message).toMatch(/\w/);
      rejectionCodes.add(reply.rejected);
    }
  }
  expect([...rejectionCodes]).toEqual(expect.arrayContaining([undefined, 'bad-message', 'vote-open', 'bad-options']));
  expect((await expectServerIntact()).questions.length).toBeGreaterThan(5);
});

test('malformed handshakes, messages and raw frames from an unjoined client do not change the room', async () => {
  const { url, code, expectServerIntact } = await startFuzzTarget();
  const frameArbitrary = fc.tuple(
    fc.constantFrom('', '0', '1', '2', '21', '3', '4', '51-', '599999-', '61-', '0/admin,', '2["command",'),
    fc.oneof(fc.json(), fc.string()),
  );
  const sessionArbitrary = fc.record({
    handshakeOverrides: fc.oneof(
      fc.constant({}),
      fc.dictionary(fc.constantFrom('room', 'view', 'token', 'build', 'protocol'), edgeValueArbitrary, {
        maxKeys: 1,
      }),
    ),
    messages: fc.array(
      fc.tuple(
        fc.constantFrom('command', 'query', 'error', 'constructor', 'snapshot'),
        fc.oneof(edgeValueArbitrary, fc.uint8Array()),
      ),
    ),
    frames: fc.array(
      fc.oneof(
        frameArbitrary.map((parts) => parts.join('')),
        fc.uint8Array(),
        fc.constant(`2${'['.repeat(1900)}${']'.repeat(1900)}`),
      ),
    ),
  });

  let admittedCount = 0;
  for (const { handshakeOverrides, messages, frames } of await fc.sample(sessionArbitrary, { numRuns: 200 })) {
    const { socket, handshakeResult } = openRawSocket(url, {
      room: code,
      view: 'student',
      token: generateRandomHex(16),
      ...handshakeOverrides,
    });
    if ((await handshakeResult) !== 'admitted') continue;
    admittedCount++;
    for (const [event, message] of messages) {
      socket.emit(event, message);
      expect(await socket.emitWithAck(event, message)).toHaveProperty('rejected', 'bad-message');
    }
    for (const rawFrame of frames) socket.io.engine.write(rawFrame);
    // Waits for a reply to the probe, a disconnection, or the 100 ms timeout.
    await new Promise((resolve) => socket.once('disconnect', resolve).timeout(100).emit('probe', resolve));
  }
  expect(admittedCount).toBeGreaterThan(50);
  expect((await expectServerIntact()).seq).toBe(1);
});
