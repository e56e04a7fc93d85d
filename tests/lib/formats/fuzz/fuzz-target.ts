import assert from 'node:assert/strict';
import type { Setup } from '#lib/perceptron/setup.ts';
import { setupSchema } from '#lib/perceptron/setup-schema.ts';
import { MAX_MESSAGE_BYTES } from '#lib/message-limit.ts';
import { advanceWithinEpoch, startRun } from '#lib/perceptron/run/run.ts';
import type { Rng } from './rng.ts';

export type FuzzOutcome = 'accepted' | 'rejected';

type InputGenerators = Record<string, (rng: Rng) => Uint8Array | string>;

/** A parser under test, and the generators of its inputs. */
export interface FuzzTarget {
  /** Throws if the parser throws, or if its result is unusable by the rest of the application. */
  checkInput(input: Buffer, rng: Rng): FuzzOutcome | Promise<FuzzOutcome>;
  smallGenerators: InputGenerators;
  /** These inputs are expensive, so they are generated in far fewer iterations. */
  largeGenerators: InputGenerators;
}

export function verifyRejection({ message }: { message: string }): FuzzOutcome {
  assert.match(
    message.slice(0, 1000),
    /^[A-Z].+[.”]$/s,
    'Expected the rejection message to be a sentence of at most 1000 characters.',
  );
  return 'rejected';
}

/** Asserts that `setup` passes the schema unchanged, fits in a message, and can be advanced by one step. */
export function assertUsableSetup(setup: Setup): void {
  assert.deepEqual(setupSchema.parse(setup), setup);
  assert.ok(Buffer.byteLength(JSON.stringify(setup)) < MAX_MESSAGE_BYTES);
  assert.equal(advanceWithinEpoch(startRun(setup), 1).t, 1);
}
