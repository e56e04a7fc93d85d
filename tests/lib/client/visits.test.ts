import { expect, test } from 'vitest';
import { listHostedLectures, markVisitUnavailable, recordVisit, listVisits } from '#lib/client/visits.ts';
import { createSocketTransportFactory } from '#lib/client/network/socket-transport.ts';
import { refreshHostVisit } from '#lib/client/visit-tracking.ts';
import { createRandomBelow } from '#lib/perceptron/random.ts';
import { generateCode } from '#lib/room/core/room-code.ts';
import { openLecture, getSlices } from '#tests/support/clients.ts';
import { createDevice } from '#tests/support/device.ts';
import { startTestServer } from '../../support/servers.ts';

test('retains every hosted room, and the latest 30 rehearsals and attended rooms', () => {
  const { storage } = createDevice();
  const randomBelow = createRandomBelow(1);
  const addedVisits = Array.from({ length: 120 }, (_, index) => ({
    code: generateCode(randomBelow),
    role: index % 3 === 2 ? ('student' as const) : ('host' as const),
    rehearsal: index % 3 === 1,
    timestamp: index,
  }));
  for (const visit of addedVisits) recordVisit(storage, visit);
  expect(listVisits(storage)).toEqual(
    addedVisits.filter(({ timestamp }) => timestamp % 3 === 0 || timestamp >= 75).reverse(),
  );
});

test('lists a missing room as a hosted lecture, and omits a revoked room', () => {
  const { storage } = createDevice();
  for (const code of ['AAAAAA', 'BBBBBB']) recordVisit(storage, { code, role: 'host', rehearsal: false, timestamp: 1 });
  markVisitUnavailable(storage, 'AAAAAA', 'missing');
  markVisitUnavailable(storage, 'BBBBBB', 'revoked');
  expect(listHostedLectures(storage).map(({ code }) => code)).toEqual(['AAAAAA']);
});

test("records the server's timestamp and the student count on a paired device, and later its revocation", async () => {
  const { url } = await startTestServer();
  const { code, stage, openHostClient, joinStudent } = await openLecture(url);
  const { openedAt } = getSlices(stage).roomInfo!;
  const pairedDevice = createDevice();
  pairedDevice.clock = { ...pairedDevice.clock, now: () => openedAt + 86_400_000 };
  const pairedConsole = await openHostClient('console', pairedDevice);
  await expect.poll(() => getSlices(pairedConsole).pairing?.code).toBeTruthy();
  expect(listVisits(pairedDevice.storage)).toEqual([]);

  await stage.tryDispatch({ type: 'pair', code: getSlices(pairedConsole).pairing!.code! });
  await joinStudent();
  const expectedVisit = { code, role: 'host', rehearsal: false, timestamp: openedAt, studentCount: 1 };
  await expect.poll(() => listVisits(pairedDevice.storage)).toEqual([expectedVisit]);

  pairedConsole.close();
  await joinStudent();
  await refreshHostVisit(createSocketTransportFactory(url), pairedDevice, code);
  expect(listVisits(pairedDevice.storage)).toEqual([{ ...expectedVisit, studentCount: 2 }]);

  await stage.tryDispatch({ type: 'revoke', device: 2 });
  await refreshHostVisit(createSocketTransportFactory(url), pairedDevice, code);
  expect(listVisits(pairedDevice.storage)).toEqual([{ ...expectedVisit, studentCount: 2, unavailable: 'revoked' }]);
});

test('marks a room as missing when the server lacks it, and marks nothing when the server is unreachable', async () => {
  const [server, otherServer] = [await startTestServer(), await startTestServer()];
  const { code, hostDevice, stage } = await openLecture(server.url);
  stage.close();
  const refreshVisit = async (url: string) => {
    await refreshHostVisit(createSocketTransportFactory(url), hostDevice, code);
    return listVisits(hostDevice.storage).map(({ unavailable }) => unavailable);
  };
  expect(await refreshVisit(otherServer.url)).toEqual(['missing']);
  expect(await refreshVisit(server.url)).toEqual([undefined]);
  await otherServer.stop();
  expect(await refreshVisit(otherServer.url)).toEqual([undefined]);
});
