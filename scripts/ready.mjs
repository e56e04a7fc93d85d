// Installs missing packages and rebuilds stale output. --rebuild forces a build, and --peers also installs the
// benchmark's peer servers. It runs before any package is installed and on any Node.js version, so it is JavaScript and
// imports no package.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { requireSupportedNode } from '../server/cli/node-version.mjs';

const SOURCE_DIRECTORIES = ['app', 'lib', 'pages', 'scripts', 'server'];
const SOURCE_FILES = [
  'instrumentation-client.ts',
  'next.config.mjs',
  'package-lock.json',
  'package.json',
  'postcss.config.mjs',
  'tailwind.config.ts',
  'tsconfig.json',
];
const SOURCE_HASH_PATH = 'dist/.sources';

requireSupportedNode();
for (const directory of process.argv.includes('--peers') ? ['.', 'bench/peers'] : ['.']) {
  if (!isInstalled(directory)) installPackages(directory);
}
if (!process.argv.includes('--install-only')) buildIfStale();

/**
 * @param {string} directory
 * @returns {boolean} whether its node_modules has each package at the version in the lock file
 */
function isInstalled(directory) {
  const { packages } = /** @type {{ packages: Record<string, { version: string, optional?: boolean }> }} */ (
    readJson(join(directory, 'package-lock.json'))
  );
  return Object.entries(packages).every(([path, { version, optional }]) => {
    if (path === '') return true;
    const manifestPath = join(directory, path, 'package.json');
    if (!existsSync(manifestPath)) return optional;
    return /** @type {{ version: string }} */ (readJson(manifestPath)).version.replace(/^v/, '') === version;
  });
}

/**
 * @param {string} directory
 * @returns {void}
 */
function installPackages(directory) {
  console.error('Installing packages…');
  // A global install from a git URL passes npm settings that would make this nested install global too.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(global|prefix|location|dry_run)$/i.test(name)),
  );
  const flags = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  // Under an npm script, use that npm. Windows cannot start the `npm` on the PATH without a shell.
  const npmCommand = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ['npm'];
  runProgram([...npmCommand, 'ci', '--prefix', directory, ...flags], env);
}

/** @returns {void} */
function buildIfStale() {
  const sourceHash = hashSources();
  const isUpToDate = existsSync(SOURCE_HASH_PATH) && readFileSync(SOURCE_HASH_PATH, 'utf8') === sourceHash;
  if (isUpToDate && !process.argv.includes('--rebuild')) return;

  console.error('Building…');
  runProgram([process.execPath, 'scripts/build.ts'], { ...process.env, NEXT_PUBLIC_BUILD: sourceHash.slice(0, 12) });
  writeFileSync(SOURCE_HASH_PATH, sourceHash);
}

/** @returns {string} */
function hashSources() {
  const nestedFiles = SOURCE_DIRECTORIES.flatMap((directory) =>
    readdirSync(directory, { recursive: true, encoding: 'utf8' }).map((file) => join(directory, file)),
  );
  const hash = createHash('sha256');
  for (const file of [...SOURCE_FILES, ...nestedFiles].sort()) {
    if (statSync(file).isFile()) hash.update(`${file}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

/**
 * Runs a program with its output on standard error, which leaves standard output to the script that comes next.
 * @param {string[]} commandLine
 * @param {NodeJS.Dict<string>} env
 * @returns {void}
 */
function runProgram([command = '', ...args], env) {
  const { status } = spawnSync(command, args, {
    stdio: ['ignore', 2, 2],
    env: /** @type {NodeJS.ProcessEnv} */ (env),
  });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {string} file
 * @returns {unknown}
 */
function readJson(file) {
  return JSON.parse(readFileSync(file, 'utf8'));
}
