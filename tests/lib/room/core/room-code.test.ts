import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { generateCode, parseCode } from '#lib/room/core/room-code.ts';

test.each([
  'K7M2QX',
  ' k7m 2qx ',
  'k7m-2qx',
  'K7M–2QX',
  'http://192.168.1.5:3000/K7M2QX',
  'https://class.example.edu/k7m2qx/screen?x=1#top',
  '192.168.1.5:3000/K7M2QX/',
  '/k7m%202qx/stage',
])('parses the code in %j', (text) => expect(parseCode(text)).toBe('K7M2QX'));

test.each(['', 'K7M2Q', 'K7M2QXX', 'K7M2Q0', 'K7M2QL', 'http://server/', 'http://server'])(
  'finds no code in %j',
  (text) => expect(parseCode(text)).toBeNull(),
);

test('generates six-character codes without ambiguous characters', async () => {
  await fc.assert(
    fc.property(fc.gen(), (generateValue) => {
      const code = generateCode((limit) => generateValue(fc.nat, { max: limit - 1 }));
      expect(code).toMatch(/^[^0O1IL]{6}$/);
      expect(parseCode(code)).toBe(code);
    }),
  );
});
