import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeShareFragment, encodeShareFragment } from '#lib/formats/share-link.ts';
import { setupArbitrary, createBuiltInSetup, createTestSetup } from '#tests/support/setups.ts';

test('a setup round-trips through a link, including its names', async () => {
  await fc.assert(
    fc.property(setupArbitrary, (setup) => void expect(decodeShareFragment(encodeShareFragment(setup))).toEqual(setup)),
    { numRuns: 30 },
  );
  expect(decodeShareFragment(`${encodeShareFragment(createBuiltInSetup('Iris'))}).`)).toEqual(
    createBuiltInSetup('Iris'),
  );
});

test('decodes a link in format version 1', () => {
  expect(decodeShareFragment(readFileSync('tests/fixtures/version-1.link.txt', 'utf8'))).toEqual(
    createTestSetup([['0.5', '-1', 1]], { eta: '2' }),
  );
});

test('rejects a link that is truncated at any length, has a newer version, or holds an invalid setup', () => {
  const link = encodeShareFragment(createBuiltInSetup('Four points'));
  for (let length = 7; length < link.length - 3; length++)
    expect(decodeShareFragment(link.slice(0, length))).toHaveProperty('rejected');
  expect(decodeShareFragment(link.replace('=1.', '=2.'))).toHaveProperty('message', expect.stringContaining('newer'));
  expect(decodeShareFragment(encodeShareFragment(createTestSetup([['x', '1', 1]])))).toHaveProperty('rejected');
});
