// External programs that some tests require. If one is missing, its tests are skipped, except in CI, where the run
// fails.
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';

const DEBIAN_POSTGRES_DIRECTORY = '/usr/lib/postgresql';

/** Returns the directory of the PostgreSQL executables, which Debian does not put on the PATH. */
export function findPostgresDirectory(): string | undefined {
  const versions = existsSync(DEBIAN_POSTGRES_DIRECTORY)
    ? readdirSync(DEBIAN_POSTGRES_DIRECTORY).sort((left, right) => Number(right) - Number(left))
    : [];
  const initdbPath = which.sync('initdb', { nothrow: true });
  const directories = [
    ...versions.map((version) => join(DEBIAN_POSTGRES_DIRECTORY, version, 'bin')),
    ...(initdbPath ? [dirname(initdbPath)] : []),
  ];
  return directories.find((directory) => existsSync(join(directory, 'postgres')));
}

export function findNginxExecutable(): string | null {
  return which.sync('nginx', { nothrow: true }) ?? which.sync('/usr/sbin/nginx', { nothrow: true });
}

export function findFirefoxExecutable(): string | null {
  return which.sync('firefox-esr', { nothrow: true }) ?? which.sync('firefox', { nothrow: true });
}

const PROGRAMS = {
  PostgreSQL: {
    path: findPostgresDirectory(),
    debianPackage: 'postgresql',
    affectedTests: 'the server on PostgreSQL, and failover',
  },
  nginx: { path: findNginxExecutable(), debianPackage: 'nginx', affectedTests: 'proxies, F13, and failover' },
  pdflatex: {
    path: which.sync('pdflatex', { nothrow: true }),
    debianPackage: 'texlive-latex-base',
    affectedTests: 'compiling LaTeX',
  },
  Firefox: { path: findFirefoxExecutable(), debianPackage: 'firefox-esr', affectedTests: 'a lecture in Firefox' },
  WebKitWebDriver: {
    path: which.sync('WebKitWebDriver', { nothrow: true }),
    debianPackage: 'webkit2gtk-driver',
    affectedTests: 'a lecture in WebKit',
  },
  Xvfb: { path: which.sync('Xvfb', { nothrow: true }), debianPackage: 'xvfb', affectedTests: 'a lecture in WebKit' },
  prlimit: {
    path: which.sync('prlimit', { nothrow: true }),
    debianPackage: 'util-linux',
    affectedTests: 'a full disk',
  },
};

export function hasPrograms(...names: (keyof typeof PROGRAMS)[]) {
  return Boolean(process.env.CI) || names.every((name) => PROGRAMS[name].path);
}

/** Vitest's global setup. The returned teardown prints the skip reasons last, next to the count of skipped tests. */
export default function reportMissingPrograms() {
  const missingPrograms = Object.entries(PROGRAMS).filter(([, { path }]) => !path);
  const messages = missingPrograms.map(
    ([name, { debianPackage, affectedTests }]) =>
      `${name} is not installed (Debian's ${debianPackage}), so these tests cannot run: ${affectedTests}.`,
  );
  if (process.env.CI && messages.length > 0) throw new Error(messages.join('\n'));
  return () => messages.forEach((message) => console.warn(`Skipped: ${message}`));
}
