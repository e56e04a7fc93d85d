// Selects a layout for the length of a run's numbers. It depends on the setup and not on the step, so that the layout
// is constant during a run.
import { memoizeByIdentity } from '../perceptron/memoize.ts';
import type { Setup } from '../perceptron/setup.ts';

const MAX_SHORT_DIGIT_COUNT = 3;
const MAX_LONG_DIGIT_COUNT = 4;

function countDigits(decimalText: string): number {
  return decimalText.replace(/^-?0?/, '').replace('.', '').length;
}

/** Estimates the digit count of a weight. An update multiplies a coordinate by `eta`, which adds their digit counts. */
const estimateDigitCount = memoizeByIdentity(({ dataset: { points }, options: { eta, start } }: Setup): number => {
  const coordinateDigitCount = points.reduce((max, [x1, x2]) => Math.max(max, countDigits(x1), countDigits(x2)), 0);
  return Math.max(coordinateDigitCount + (eta === '1' ? 0 : countDigits(eta) + 1), ...start.map(countDigits));
});

/** Whether the weights would wrap at the size of a headline. */
export function hasLongNumbers(setup: Setup): boolean {
  return estimateDigitCount(setup) > MAX_SHORT_DIGIT_COUNT;
}

/** Whether the arithmetic needs a wider panel. */
export function hasVeryLongNumbers(setup: Setup): boolean {
  return estimateDigitCount(setup) > MAX_LONG_DIGIT_COUNT;
}
