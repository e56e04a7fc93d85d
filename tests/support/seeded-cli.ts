// Runs the built CLI with a seeded `randomInt`, so that it generates the same room codes and questions in every run.
import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import { pathToFileURL } from 'node:url';
import { createRandomBelow } from '#lib/perceptron/random.ts';
import { CLI_PATH } from './cli-process.ts';

Object.assign(crypto, { randomInt: createRandomBelow(Number(process.env.SERVER_SEED ?? 1)) });
syncBuiltinESMExports();
await import(pathToFileURL(CLI_PATH).href);
