import { Command, InvalidArgumentError, Option } from 'commander';
import envPaths from 'env-paths';
import manifest from '../../package.json' with { type: 'json' };
import type { LogLevel } from '../observability/logger.ts';
import { createIntegerParser } from './setup-flags.ts';

export interface StorageFlags {
  data: string;
  databaseUrl?: string;
}

export interface ServeFlags extends StorageFlags {
  port: number;
  host?: string;
  publicUrl?: string;
  trustProxy?: string[];
  keepDays?: number;
  metricsPort?: number;
  metricsHost: string;
  logLevel?: LogLevel;
}

const MAX_RETENTION_DAYS = 36_500;

/** Creates an option that an environment variable can also set: `--public-url` reads PERCEPTRON_LIVE_PUBLIC_URL. */
function createEnvOption(flag: string, description: string): Option {
  const option = new Option(flag, description);
  return option.env(`PERCEPTRON_LIVE_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

export function addStorageFlags(command: Command): Command {
  const defaultDataDirectory = envPaths(manifest.name, { suffix: '' }).data;
  return command
    .addOption(
      createEnvOption('--data <dir>', 'the directory that stores rooms and answers').default(defaultDataDirectory),
    )
    .addOption(createEnvOption('--database-url <url>', 'store them in PostgreSQL instead, at postgres://…'));
}

/** Copies the flags that precede the name of `subcommand` to it, and rejects flags that specify two databases. */
function inheritFlags(rootCommand: Command, subcommand: Command): void {
  for (const [name, value] of Object.entries(rootCommand.opts())) {
    if (rootCommand.getOptionValueSource(name) === 'cli' && subcommand.getOptionValueSource(name) !== 'cli')
      subcommand.setOptionValueWithSource(name, value, 'cli');
  }
  if (subcommand.getOptionValueSource('data') === 'cli' && subcommand.getOptionValueSource('databaseUrl') === 'env')
    rootCommand.error('--data specifies a directory, but PERCEPTRON_LIVE_DATABASE_URL is set. Remove one of them.');
}

export function createRootCommand(): Command {
  return addStorageFlags(new Command(manifest.name))
    .description(manifest.description)
    .version(manifest.version)
    .hook('preAction', inheritFlags)
    .addOption(
      createEnvOption('--port <number>', 'the port to listen on; 0 selects a free port')
        .argParser(createIntegerParser(0, 65_535))
        .default(3000),
    )
    .addOption(createEnvOption('--host <address>', 'listen on this address only, instead of on every interface'))
    .addOption(
      createEnvOption('--public-url <url>', 'the address that students use, behind a proxy or a tunnel').argParser(
        parsePublicUrl,
      ),
    )
    .addOption(
      createEnvOption(
        '--trust-proxy <addresses>',
        'trust X-Forwarded-For from these proxies, in addition to this machine',
      ).argParser((list) => ['loopback', ...list.split(/[\s,]+/).filter(Boolean)]),
    )
    .addOption(
      createEnvOption('--keep-days <number>', 'delete rooms that have not been used for this many days').argParser(
        createIntegerParser(1, MAX_RETENTION_DAYS),
      ),
    )
    .addOption(
      createEnvOption('--metrics-port <number>', 'serve Prometheus metrics on this port').argParser(
        createIntegerParser(1, 65_535),
      ),
    )
    .addOption(createEnvOption('--metrics-host <address>', 'the address to serve metrics on').default('127.0.0.1'))
    .addOption(
      createEnvOption(
        '--log-level <level>',
        'the minimum level to log (default: info, or error on a terminal)',
      ).choices(['info', 'error', 'silent']),
    );
}

function parsePublicUrl(text: string): string {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`) {
    throw new InvalidArgumentError('Expected a URL with no path, such as https://perceptron.example.edu.');
  }
  return url.origin;
}
