// Runs nginx on the loopback interface for tests and benchmarks, using deploy/nginx.conf with only paths and ports
// changed.
import { spawn } from 'node:child_process';
import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findNginxExecutable } from './programs.ts';
import { findFreePort } from './ports.ts';
import { createCertificate } from './certificate.ts';
import { watchChildProcess } from './child-process.ts';

const NGINX_CONFIG_PATH = join(import.meta.dirname, '../../deploy/nginx.conf');

export type ConfigEdit = [from: string | RegExp, to: string];

const createUpgradeEdit = (directives: string): ConfigEdit => [
  'proxy_pass ',
  `if ($http_upgrade) { ${directives} } proxy_pass `,
];

/**
 * Edits that block WebSockets as campus proxies do. With `limit_rate 1` (one byte per second), the response never
 * completes.
 */
export const WEBSOCKET_BLOCKING_EDITS = {
  'refuses WebSockets': createUpgradeEdit('return 403;'),
  'lets the upgrade hang': createUpgradeEdit(`limit_rate 1; return 200 '${'.'.repeat(1000)}';`),
};

export interface NginxServer {
  /** The same site without TLS, for clients that cannot be given a certificate to trust. */
  url: string;
  secureUrl: string;
  /** The URL of the listener that substitutes for port 80. */
  redirectUrl: string;
  /** The directory that certbot would write its challenges under. */
  webroot: string;
  certificate: string;
  stop(): Promise<void>;
}

/**
 * Starts nginx in front of `upstreamPorts`. `edits` change the configuration further, for example to inject proxy
 * faults.
 */
export async function startNginx(upstreamPorts: number[], edits: ConfigEdit[] = []): Promise<NginxServer> {
  const executablePath = findNginxExecutable();
  if (!executablePath) throw new Error('nginx is not installed.');
  const directory = mkdtempSync(join(tmpdir(), 'perceptron-live-nginx-'));
  // When root starts nginx, its workers run as another user.
  chmodSync(directory, 0o755);
  createCertificate(join(directory, 'fullchain.pem'), join(directory, 'privkey.pem'), 'IP:127.0.0.1');

  const [httpPort, httpsPort, redirectPort] = [await findFreePort(), await findFreePort(), await findFreePort()];
  const tempPathDirectives = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (moduleName) => `${moduleName}_temp_path ${directory}/${moduleName};`,
  );
  const localEdits: ConfigEdit[] = [
    ['user www-data;', 'daemon off;'],
    ['worker_processes auto', 'worker_processes 2'],
    [/\/run|\/var\/log\/nginx|\/etc\/letsencrypt\/live\/[^/]+/g, directory],
    ['http {', `http {${tempPathDirectives.join('')}`],
    ['/var/www/html;', `${directory};`],
    // Not every machine has IPv6. An edit can enable these listeners again.
    [/listen \[::\]/g, '# $&'],
    ['listen 80;', `listen 127.0.0.1:${redirectPort};`],
    [/listen 443 ssl(.*);/, `listen 127.0.0.1:${httpsPort} ssl$1; listen 127.0.0.1:${httpPort}$1;`],
    [/server 127\.0\.0\.1:3001(.*;)\s*server .*;/, upstreamPorts.map((port) => `server 127.0.0.1:${port}$1`).join('')],
  ];
  writeFileSync(
    join(directory, 'nginx.conf'),
    [...localEdits, ...edits].reduce(applyEdit, readFileSync(NGINX_CONFIG_PATH, 'utf8')),
  );

  const errorLogPath = join(directory, 'error.log');
  const child = spawn(executablePath, ['-p', directory, '-e', errorLogPath, '-c', 'nginx.conf'], {
    stdio: 'ignore',
  });
  const exitPromise = watchChildProcess(child, 'SIGTERM');
  // nginx writes its PID file once it is listening.
  while (!existsSync(join(directory, 'nginx.pid'))) {
    if (child.exitCode !== null) throw new Error(`nginx did not start: ${readFileSync(errorLogPath, 'utf8')}`);
    await sleep(10);
  }

  return {
    url: `http://127.0.0.1:${httpPort}`,
    secureUrl: `https://127.0.0.1:${httpsPort}`,
    redirectUrl: `http://127.0.0.1:${redirectPort}`,
    webroot: directory,
    certificate: readFileSync(join(directory, 'fullchain.pem'), 'utf8'),
    async stop() {
      child.kill();
      await exitPromise;
      rmSync(directory, { recursive: true, force: true });
    },
  };
}

function applyEdit(config: string, [pattern, replacement]: ConfigEdit): string {
  const editedConfig = config.replace(pattern, replacement);
  if (editedConfig === config)
    throw new Error(`Cannot apply the edit: deploy/nginx.conf does not match ${String(pattern)}.`);
  return editedConfig;
}
