// A setup as it is sent and stored. Its numbers are decimal text in canonical form (see decimal.ts).
import { type Rejection, createRejection } from '../rejection.ts';
import { MAX_DIGITS, normalizeDecimal } from './decimal.ts';
import { MAX_EPOCH_LIMIT, computeMaxEpochs } from './limits.ts';
import type { Label, Pair, TieRule } from './perceptron.ts';
import { normalizeNumberInput } from './number-input.ts';
import { memoizeByIdentity } from './memoize.ts';

export type PointText = readonly [x1: string, x2: string, y: Label];
export type WeightsText = readonly [w1: string, w2: string, b: string];

export interface TrainingOptions {
  eta: string;
  start: WeightsText;
  bias: boolean;
  tie: TieRule;
  maxEpochs: number;
}

export interface Dataset {
  name: string;
  points: readonly PointText[];
  /** Present only on a random sample. */
  seed?: number;
  axes?: Pair<string>;
  classes?: { positive: string; negative: string };
  credit?: string;
}

export interface Setup {
  dataset: Dataset;
  options: TrainingOptions;
}

export const DEFAULT_OPTIONS: TrainingOptions = {
  eta: '1',
  start: ['0', '0', '0'],
  bias: true,
  tie: 'update',
  maxEpochs: 100,
};

/** Validates `rawOptions` as the user entered them, and converts their numbers to canonical form. */
export function parseOptions(rawOptions: TrainingOptions): TrainingOptions | Rejection {
  const [eta, w1, w2, b] = [rawOptions.eta, ...rawOptions.start].map((text) =>
    normalizeDecimal(normalizeNumberInput(text)),
  );
  if (!eta) return rejectInvalidNumber('η');
  if (!w1) return rejectInvalidNumber('The starting w₁');
  if (!w2) return rejectInvalidNumber('The starting w₂');
  if (!b) return rejectInvalidNumber('The starting b');

  if (eta === '0' || eta.startsWith('-')) return createRejection('bad-options', 'η must be greater than 0.');
  if (!rawOptions.bias && b !== '0') return createRejection('bad-options', 'Without a bias, the starting b must be 0.');

  const { bias, tie, maxEpochs } = rawOptions;
  if (!Number.isInteger(maxEpochs) || maxEpochs < 1 || maxEpochs > MAX_EPOCH_LIMIT) {
    return createRejection('bad-options', `The epoch limit must be a whole number from 1 to ${MAX_EPOCH_LIMIT}.`);
  }
  return { eta, start: [w1, w2, b], bias, tie, maxEpochs };
}

/** Lowers `options.maxEpochs` if it exceeds the limit for the size of `dataset`. */
export function createSetup(dataset: Dataset, options: TrainingOptions): Setup {
  const maxEpochs = Math.min(options.maxEpochs, computeMaxEpochs(dataset.points.length));
  return { dataset, options: { ...options, maxEpochs } };
}

/**
 * Returns a key that is equal for two setups that take the same steps. It omits `maxEpochs`, which only determines
 * where the steps end.
 */
export function computeTrajectoryKey({ dataset, options }: Setup): string {
  return `${formatPoints(dataset.points)};${formatRule(options)}`;
}

/** Returns the options that determine each step, as text. */
export function formatRule({ eta, start, bias, tie }: TrainingOptions): string {
  return [eta, start, bias, tie].join();
}

/** Returns `x1,x2,y` for each point, separated by spaces. */
export const formatPoints = memoizeByIdentity((points: Dataset['points']) =>
  points.map((point) => point.join()).join(' '),
);

function rejectInvalidNumber(fieldName: string): Rejection {
  const limitText = `at most ${MAX_DIGITS} digits on each side of the point`;
  return createRejection(
    'bad-options',
    `${fieldName} must be a decimal number such as 0.5 or 1000, with ${limitText}.`,
  );
}
