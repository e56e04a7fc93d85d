// The parts of deploy/nginx.conf, other than proxying, that the documented deployment depends on.
import { mkdirSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startNginx } from '#tests/support/nginx.ts';
import { findFreePort } from '#tests/support/ports.ts';
import { hasPrograms } from '#tests/support/programs.ts';
import { startTestServer } from '#tests/support/servers.ts';

const HAS_IPV6 = Object.values(networkInterfaces()).some((addresses) =>
  addresses?.some(({ family }) => family === 'IPv6'),
);

test.runIf(hasPrograms('nginx'))('port 80 serves certbot’s challenges, and redirects everything else', async () => {
  const { redirectUrl, webroot, stop } = await startNginx([await findFreePort()]);
  onTestFinished(stop);
  const challengePath = '/.well-known/acme-challenge';
  mkdirSync(join(webroot, challengePath), { recursive: true });
  writeFileSync(join(webroot, challengePath, 'token'), 'authorization');

  const fetchPath = (requestPath: string) => fetch(redirectUrl + requestPath, { redirect: 'manual' });
  expect(await (await fetchPath(`${challengePath}/token`)).text()).toBe('authorization');
  expect((await fetchPath('/K7M2QX')).headers.get('location')).toBe('https://perceptron.example.edu/K7M2QX');
});

test.runIf(hasPrograms('nginx') && HAS_IPV6)('both ports have an IPv6 listener', async () => {
  const { url } = await startTestServer();
  const [httpPort, httpsPort] = [await findFreePort(), await findFreePort()];
  // The listeners are IPv6 sockets bound to the IPv4-mapped form of 127.0.0.1.
  const { certificate, stop } = await startNginx(
    [Number(new URL(url).port)],
    [
      ['# listen [::]:80', `listen [::ffff:127.0.0.1]:${httpPort} ipv6only=off`],
      ['# listen [::]:443', `listen [::ffff:127.0.0.1]:${httpsPort} ipv6only=off`],
    ],
  );
  onTestFinished(stop);

  expect((await fetch(`http://127.0.0.1:${httpPort}`, { redirect: 'manual' })).status).toBe(301);
  const status = await new Promise((resolve, reject) =>
    get(`https://127.0.0.1:${httpsPort}/healthz`, { ca: certificate }, (response) =>
      resolve(response.resume().statusCode),
    ).on('error', reject),
  );
  expect(status).toBe(200);
});
