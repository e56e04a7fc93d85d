// Mutations that corrupt a valid input.
import { type Rng, createArray } from './rng.ts';

/** Applies one to three mutations to `file`: truncation, deletion, splice, bit flip, repetition or overwrite. */
export function mutateBytes(rng: Rng, file: Uint8Array | string): Buffer {
  let bytes = Buffer.from(file);
  for (let remainingCount = 1 + rng.nextInt(3); remainingCount > 0; remainingCount--) {
    const startIndex = rng.nextInt(bytes.length + 1);
    const endIndex = startIndex + rng.nextInt(24);
    const [head, fragment, tail] = [
      bytes.subarray(0, startIndex),
      bytes.subarray(startIndex, endIndex),
      bytes.subarray(endIndex),
    ];
    const mutations = [
      () => [head],
      () => [head, tail],
      () => [head, bytes.subarray(rng.nextInt(bytes.length + 1))],
      () => [head, fragment.map((byte, index) => (index === 0 ? byte ^ (1 << rng.nextInt(8)) : byte)), tail],
      () => [head, ...createArray(2 + rng.nextInt(40), () => fragment), tail],
      () => [head, Buffer.alloc(Math.min(4, fragment.length), rng.pickElement([0, 255])), fragment.subarray(4), tail],
      () => [head, rng.nextBytes(fragment.length), tail],
    ];
    bytes = Buffer.concat(rng.pickElement(mutations)());
  }
  return bytes;
}

export function insertAtRandomIndex(rng: Rng, text: string, fragment: string): string {
  const startIndex = rng.nextInt(text.length + 1);
  return text.slice(0, startIndex) + fragment + text.slice(startIndex);
}

const SPECIAL_TOKENS = [
  ...'0123456789.,;:|&#%/\\"\'()[]{}<>=+-−–e@$ \t\r\na½²\u00a0\u200b\u2028ﷺ',
  ...['1,', ',000', ' #', ' # ', ' (', '""', '\\\\', '---', 'NA', 'Total', ' total ', '😀', '\ud800'],
];

export function generateSpecialTokens(rng: Rng, count: number): string {
  return createArray(count, () => rng.pickElement(SPECIAL_TOKENS)).join('');
}

/**
 * Repeats a short unit to about `length` characters, then appends a random token. Such input triggers regex
 * backtracking.
 */
export function generateRepeatedText(rng: Rng, length: number): string {
  const repeatedUnit = generateSpecialTokens(rng, 1 + rng.nextInt(2));
  return repeatedUnit.repeat(length / repeatedUnit.length) + generateSpecialTokens(rng, 1);
}

export const EDGE_CASE_NUMBERS = [
  ...['', '-', '.', '-0', '+1', '007', '1.', '.5', '1,5', '1,000', '1/3', '1/0', '0/0', '−½', '0x10', '１２'],
  ...['1e39', '1e40', '.1e40', '1e-40', '1e-41', '1e999', '1e-999', '0e999', '1e99999999999', '1e', 'e1'],
  ...['NaN', 'Infinity', '9'.repeat(40), '9'.repeat(41), `${'9'.repeat(40)}.${'9'.repeat(40)}`],
  ...[`.${'0'.repeat(39)}1`, `${'9'.repeat(40)}/.1`, '0'.repeat(199)],
];

/** Written as JSON text, which can express values that `JSON.stringify` never outputs. */
const EDGE_CASE_JSON_VALUES = [
  ...['null', 'true', 'false', '0', '-0', '1', '-1', '2', '0.5', '50', '10000', '10001', '2147483648'],
  ...['9007199254740993', '1e999', '[]', '{}', '[[]]', '["1","1",1]', '{"rejected":"bad-file"}'],
  ...['{"__proto__":{"name":"x"}}', '{"length":1e9}', '"constructor"', '"\\ud800"', '"\\u0000"'],
  ...['"xor"', '"theorem"', '"telling"', '"positive"', `"${'x'.repeat(61)}"`],
];

const JSON_SCALAR_PATTERN = /"(?:[^"\\]|\\.)*"(?!:)(?=[,\]}])|(?<=[:,[])(?:-?\d+|true|false|null)(?=[,\]}])/g;

/** Serializes `value` as valid JSON, with one scalar replaced by an edge case, or one key omitted. */
export function mutateJsonField(rng: Rng, value: object): string {
  if (rng.isOneIn(4)) {
    const keys: string[] = [];
    JSON.stringify(value, (key, fieldValue: unknown) => (key && keys.push(key), fieldValue));
    const omittedKey = rng.pickElement(keys);
    return JSON.stringify(value, (key, fieldValue: unknown) => (key === omittedKey ? undefined : fieldValue));
  }
  return replaceRandomMatch(rng, JSON.stringify(value), JSON_SCALAR_PATTERN, rng.pickElement(EDGE_CASE_JSON_VALUES));
}

/** Serializes `value` as JSON, with one coordinate, weight or η replaced by one of `EDGE_CASE_NUMBERS`. */
export function injectEdgeCaseNumber(rng: Rng, value: object): string {
  return replaceRandomMatch(rng, JSON.stringify(value), /"-?[\d.]+"/g, `"${rng.pickElement(EDGE_CASE_NUMBERS)}"`);
}

/**
 * Serializes `value` as JSON, with each decimal replaced by one of random length and exponent, up to just past the
 * limit.
 */
export function injectLongDecimals(rng: Rng, value: object): string {
  const generateDigits = () => createArray(1 + rng.nextInt(30), () => rng.nextInt(10)).join('');
  return JSON.stringify(value).replace(
    /(?<="-?)\d+\.\d+(?=")/g,
    () => `${generateDigits()}.${generateDigits()}e${rng.nextInt(29) - 14}`,
  );
}

/** Replaces one random match of `pattern` in `text` with `replacement`. */
export function replaceRandomMatch(rng: Rng, text: string, pattern: RegExp, replacement: string): string {
  const { index, 0: matchedText } = rng.pickElement([...text.matchAll(pattern)]);
  return text.slice(0, index) + replacement + text.slice(index + matchedText.length);
}
