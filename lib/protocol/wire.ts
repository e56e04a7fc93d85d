// The wire encoding of an update: plain JSON, except that a dataset's points are one string. The string is cached, and
// takes a quarter less CPU time than arrays to broadcast 5,000 points, which is time that other rooms spend waiting.
import { type Dataset, formatPoints, type PointText, type Setup } from '../perceptron/setup.ts';
import type { Update } from '../room/core/slices.ts';

type WireSetup = Omit<Setup, 'dataset'> & { dataset: Omit<Dataset, 'points'> & { points: string } };
export type WireUpdate = Omit<Update, 'setup'> & { setup?: WireSetup };

export function encodeWireUpdate({ setup, ...rest }: Update): WireUpdate {
  if (!setup) return rest;
  return { ...rest, setup: { ...setup, dataset: { ...setup.dataset, points: formatPoints(setup.dataset.points) } } };
}

export function decodeWireUpdate({ setup, ...rest }: WireUpdate): Update {
  if (!setup) return rest;
  const points = setup.dataset.points.split(' ').map((point): PointText => {
    const [x1 = '0', x2 = '0', y] = point.split(',');
    return [x1, x2, y === '1' ? 1 : -1];
  });
  return { ...rest, setup: { ...setup, dataset: { ...setup.dataset, points } } };
}
