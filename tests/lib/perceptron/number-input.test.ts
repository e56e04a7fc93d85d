import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_OPTIONS, parseOptions } from '#lib/perceptron/setup.ts';
import { parseNumberInput, parseWholeNumber } from '#lib/perceptron/number-input.ts';
import { parseCode } from '#lib/room/core/room-code.ts';

const convertToFullWidth = (text: string) =>
  text.replace(/[!-~]/g, (character) => String.fromCharCode(character.charCodeAt(0) + 0xfee0));

test.each([
  'ＡＢＣ２３４',
  'ａｂｃ\u3000２３４',
  'ａｂｃー２３４',
  convertToFullWidth('http://class.example/abc234/screen'),
  `/${encodeURIComponent('ＡＢＣ２３４')}`,
])('parses the room code in %j', (input) => expect(parseCode(input)).toBe('ABC234'));

test('finds no code in malformed percent-encoding', () => expect(parseCode('/ABC%E')).toBeNull());

test('a number parses to the same value in full-width characters', async () => {
  await fc.assert(
    fc.property(fc.stringMatching(/^-?\d{1,4}([.,/]\d{1,3})?$/), (input) => {
      expect(parseNumberInput(convertToFullWidth(input), 'b')).toEqual(parseNumberInput(input, 'b'));
      expect(parseWholeNumber(convertToFullWidth(input))).toBe(parseWholeNumber(input));
    }),
  );
});

test.each([
  ['ー１。５', '-1.5'],
  ['－½', '-0.5'],
  ['³⁄₄', '0.75'],
])('parses %j as %s', (input, expected) => expect(parseNumberInput(input, 'b')).toBe(expected));

test.each(['2²', '２²', '²2', '1.²', '1e²', '2₁', '１½', '½0', '.½', '①②'])(
  'rejects %j, whose NFKC form is a different number',
  (input) => {
    expect(parseNumberInput(input, 'b')).toHaveProperty('rejected');
    expect(parseWholeNumber(input)).toBeNull();
    expect(parseOptions({ ...DEFAULT_OPTIONS, eta: input })).toHaveProperty('rejected');
  },
);

test('parses options in full-width characters', () => {
  expect(parseOptions({ ...DEFAULT_OPTIONS, eta: '１．５', start: ['－２', '０，５', '３'] })).toMatchObject({
    eta: '1.5',
    start: ['-2', '0.5', '3'],
  });
});
