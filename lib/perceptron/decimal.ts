/** The exact number `units` × 10^−`decimalPlaces`. */
export interface Decimal {
  units: bigint;
  decimalPlaces: number;
}

/**
 * The maximum number of digits on each side of the decimal mark, which bounds the cost of arithmetic on user input. It
 * admits floating-point residues such as 1.2246467991473532e-16.
 */
export const MAX_DIGITS = 40;

const DECIMAL_PATTERN = /^([+\-−]?)(\d*)(?:[.,](\d*))?(?:e([+-]?\d{1,3}))?$/i;
/** The comma in `1,000` is a thousands separator in some locales and a decimal mark in others. */
const AMBIGUOUS_COMMA_PATTERN = /^\D*[1-9]\d{0,2},\d{3}\s*$/;

/**
 * Parses `-3.4`, `−3,4`, `.5` or `1e-3`. Returns null for any other `text`, or for a number that exceeds `MAX_DIGITS`.
 */
export function parseDecimal(text: string): Decimal | null {
  const [, sign, integerPart = '', fractionPart = '', exponent = '0'] = DECIMAL_PATTERN.exec(text.trim()) ?? [];
  if (integerPart + fractionPart === '' || AMBIGUOUS_COMMA_PATTERN.test(text)) return null;

  const decimalPlaces = fractionPart.length - Number(exponent);
  if (decimalPlaces > MAX_DIGITS || integerPart.length + Number(exponent) > MAX_DIGITS) return null;

  const magnitude = BigInt(integerPart + fractionPart) * computePowerOfTen(Math.max(0, -decimalPlaces));
  return { units: sign && sign !== '+' ? -magnitude : magnitude, decimalPlaces: Math.max(0, decimalPlaces) };
}

/** Formats `units` × 10^−`decimalPlaces` in canonical form: no exponent, no trailing zeros and no −0. */
export function formatDecimal(units: bigint, decimalPlaces: number): string {
  if (decimalPlaces === 0) return units.toString();
  const digits = (units < 0n ? -units : units).toString().padStart(decimalPlaces + 1, '0');
  const integerPart = digits.slice(0, -decimalPlaces);
  const fractionPart = digits.slice(-decimalPlaces).replace(/0+$/, '');
  return (units < 0n ? '-' : '') + integerPart + (fractionPart && `.${fractionPart}`);
}

/** Returns `text` in canonical form, or null if it is not a number. */
export function normalizeDecimal(text: string): string | null {
  const decimal = parseDecimal(text);
  return decimal && formatDecimal(decimal.units, decimal.decimalPlaces);
}

/** `decimalText` must be in canonical form. */
export function countDecimalPlaces(decimalText: string): number {
  const pointIndex = decimalText.indexOf('.');
  return pointIndex < 0 ? 0 : decimalText.length - pointIndex - 1;
}

/**
 * Returns `decimalText` as a multiple of 10^−`decimalPlaces`. It must be in canonical form, with at most
 * `decimalPlaces` decimal places.
 */
export function scaleToUnits(decimalText: string, decimalPlaces: number): bigint {
  const sourceDecimalPlaces = countDecimalPlaces(decimalText);
  const digits = BigInt(sourceDecimalPlaces > 0 ? decimalText.replace('.', '') : decimalText);
  return decimalPlaces === sourceDecimalPlaces
    ? digits
    : digits * computePowerOfTen(decimalPlaces - sourceDecimalPlaces);
}

function computePowerOfTen(exponent: number): bigint {
  return 10n ** BigInt(exponent);
}
