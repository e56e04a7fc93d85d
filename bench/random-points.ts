import { createRandomBelow } from '#lib/perceptron/random.ts';
import type { PointText } from '#lib/perceptron/setup.ts';

/** Returns points of two overlapping classes, rounded to `decimalPlaces`. The seed is the current time. */
export function generateRandomPoints(pointCount: number, decimalPlaces: number): PointText[] {
  const randomBelow = createRandomBelow(Date.now() % 2 ** 31);
  const sampleNoise = (): number => (randomBelow(2 ** 30) + randomBelow(2 ** 30)) / 2 ** 28 - 4;
  return Array.from({ length: pointCount }, () => {
    const y = randomBelow(2) ? 1 : -1;
    const formatCoordinate = (value: number): string =>
      value
        .toFixed(decimalPlaces)
        .replace(/\.?0+$/, '')
        .replace(/^-0$/, '0');
    return [formatCoordinate(sampleNoise() + y), formatCoordinate(sampleNoise() - y), y];
  });
}
