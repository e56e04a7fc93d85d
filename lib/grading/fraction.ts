// Exact fractions, so that a grade that lies halfway between two hundredths is always rounded up.

/** Non-negative, and not reduced. `denominator` is positive. */
export interface Fraction {
  numerator: bigint;
  denominator: bigint;
}

export function createFraction(numerator: number, denominator = 1): Fraction {
  return { numerator: BigInt(numerator), denominator: BigInt(denominator) };
}

export function addFractions(first: Fraction, second: Fraction): Fraction {
  return {
    numerator: first.numerator * second.denominator + second.numerator * first.denominator,
    denominator: first.denominator * second.denominator,
  };
}

export function multiplyFractions(first: Fraction, second: Fraction): Fraction {
  return {
    numerator: first.numerator * second.numerator,
    denominator: first.denominator * second.denominator,
  };
}

export function getLargerFraction(first: Fraction, second: Fraction): Fraction {
  return second.numerator * first.denominator > first.numerator * second.denominator ? second : first;
}

const POINTS_SCALE = 1e6;

/** Returns `ratio` times `points`, rounded to two decimal places. `points` is first rounded to six decimal places. */
export function scaleToPoints(ratio: Fraction, points: number): number {
  const hundredths = createFraction(100 * Math.round(points * POINTS_SCALE), POINTS_SCALE);
  const { numerator, denominator } = addFractions(multiplyFractions(ratio, hundredths), createFraction(1, 2));
  return Number(numerator / denominator) / 100;
}
