import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDecimal, formatDecimal, scaleToUnits } from '#lib/perceptron/decimal.ts';
import { DEFAULT_OPTIONS, parseOptions } from '#lib/perceptron/setup.ts';

test.each([
  ['1.50', '1.5'],
  ['.5', '0.5'],
  ['0,5', '0.5'],
  ['0,125', '0.125'],
  ['5.', '5'],
  ['−3.4', '-3.4'],
  [' +2 ', '2'],
  ['-0.0', '0'],
  ['1200', '1200'],
  ['-9.2828e-06', '-0.0000092828'],
  ['1.5E3', '1500'],
])('parses %j as %s', (text, expected) => {
  const { units, decimalPlaces } = parseDecimal(text)!;
  expect(formatDecimal(units, decimalPlaces)).toBe(expected);
});

test.each([
  '',
  '.',
  '-',
  'e5',
  '1e',
  '1.2.3',
  '0x10',
  'NaN',
  'Infinity',
  '1 000',
  '1,000',
  '1e999',
  '1e-999',
  '9'.repeat(41),
])('rejects %j', (text) => expect(parseDecimal(text)).toBeNull());

test('formatting and parsing round-trip', async () => {
  const limit = 10n ** 29n;
  await fc.assert(
    fc.property(fc.bigInt({ min: -limit, max: limit }), fc.nat(30), (units, places) => {
      const decimalText = formatDecimal(units, places);
      const decimal = parseDecimal(decimalText)!;
      expect(scaleToUnits(decimalText, places)).toBe(units);
      expect(decimal.units * 10n ** BigInt(places - decimal.decimalPlaces)).toBe(units);
    }),
  );
});

test('converts the numbers in options to canonical form', () => {
  const options = parseOptions({ ...DEFAULT_OPTIONS, eta: '1e-1', start: ['−1', '0,50', '+2'] });
  expect(options).toEqual({ ...DEFAULT_OPTIONS, eta: '0.1', start: ['-1', '0.5', '2'] });
});

test.each([
  [{ eta: 'fast' }, 'η must be a decimal number'],
  [{ eta: '0.0' }, 'greater than 0'],
  [{ eta: '-1' }, 'greater than 0'],
  [{ start: ['0', '', '0'] as const }, 'starting w₂'],
  [{ start: ['0', '0', '1'] as const, bias: false }, 'Without a bias'],
  [{ maxEpochs: 0 }, 'epoch limit'],
  [{ maxEpochs: 2.5 }, 'epoch limit'],
  [{ maxEpochs: 10_001 }, 'epoch limit'],
])('rejects the options %j with a message that names the cause', (overrides, expectedMessage) => {
  expect(parseOptions({ ...DEFAULT_OPTIONS, ...overrides })).toHaveProperty(
    'message',
    expect.stringContaining(expectedMessage),
  );
});
