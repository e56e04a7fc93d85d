import { expect, test, vi } from 'vitest';
import { selectJoinAddress } from '#lib/room/core/join-address.ts';
import { isLoopback, listAddresses } from '#server/network-addresses.ts';
import { createNetworkInterfaces } from '#tests/support/network-interfaces.ts';
import { createInstructorDevice, openLecture, getSlices } from '#tests/support/clients.ts';
import { startTestServer } from '#tests/support/servers.ts';

const WILDCARD_BINDING = { address: '::', port: 3000 };

test('F20: lists the Wi-Fi address before VPN and container addresses, and omits localhost', () => {
  const interfaces = createNetworkInterfaces({
    lo: '127.0.0.1',
    utun3: '203.0.113.9',
    docker0: '203.0.113.1',
    en5: '169.254.3.3',
    en0: '198.51.100.7',
  });
  expect(listAddresses(interfaces, WILDCARD_BINDING)).toEqual([
    { url: 'http://198.51.100.7:3000', kind: 'network' },
    { url: 'http://203.0.113.1:3000', kind: 'virtual' },
    { url: 'http://203.0.113.9:3000', kind: 'vpn' },
  ]);
});

test('F20: marks the address as loopback when there is no network or the server is bound to loopback', () => {
  expect(listAddresses({}, WILDCARD_BINDING)).toEqual([{ url: 'http://localhost:3000', kind: 'loopback' }]);
  expect(listAddresses(createNetworkInterfaces({ en0: '198.51.100.7' }), { address: '::1', port: 80 })).toEqual([
    { url: 'http://[::1]', kind: 'loopback' },
  ]);
});

test('F20: uses the instructor’s selected address while the machine has it', () => {
  const addresses = listAddresses(
    createNetworkInterfaces({ eth0: '198.51.100.7', wlan0: '198.51.100.8' }),
    WILDCARD_BINDING,
  );
  expect(selectJoinAddress(addresses, 'http://198.51.100.8:3000')).toBe(addresses[1]);
  expect(selectJoinAddress(addresses, 'http://198.51.100.9:3000')).toBe(addresses[0]);
});

test('F20: lists only --public-url when it is set', async () => {
  const server = await startTestServer({ publicUrl: 'https://class.example.edu' });
  const { stage } = await openLecture(server.url, {}, await createInstructorDevice(server.storage));
  expect(getSlices(stage).addresses).toEqual([{ url: 'https://class.example.edu', kind: 'public' }]);
});

test('distinguishes loopback host names from similar non-loopback names', () => {
  expect(['localhost', 'a.localhost', '127.8.0.1', '[::1]', '0.0.0.0'].filter((name) => !isLoopback(name))).toEqual([]);
  expect(['127.example.edu', 'localhost.example.edu', '198.51.100.7'].filter(isLoopback)).toEqual([]);
});

test('keeps running when listing the network interfaces fails', async () => {
  const getNetworkInterfaces = vi
    .fn(() => ({}))
    .mockImplementationOnce(() => {
      throw new Error('EMFILE: too many open files');
    });
  const { url } = await startTestServer({ getNetworkInterfaces });
  const { stage } = await openLecture(url);
  await expect.poll(() => JSON.stringify(getSlices(stage).addresses)).toContain(url);
});
