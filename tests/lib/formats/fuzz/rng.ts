import { createHash } from 'node:crypto';
import { createRandomBelow } from '#lib/perceptron/random.ts';

export interface Rng {
  nextInt(limit: number): number;
  isOneIn(odds: number): boolean;
  pickElement<T>(choices: readonly T[]): T;
  /** Returns an integer between about 90% of `max` and `max`, inclusive. */
  nextIntNear(max: number): number;
  nextBytes(length: number): Buffer;
}

/** Seeds a generator from `seed` and `caseName`, so that a case can be replayed without the cases before it. */
export function createCaseRng(seed: number, caseName: string): Rng {
  const nextInt = createRandomBelow(createHash('sha256').update(`${seed} ${caseName}`).digest().readInt32LE());
  return {
    nextInt,
    isOneIn: (odds) => nextInt(odds) === 0,
    pickElement: <T>(choices: readonly T[]) => choices[nextInt(choices.length)] as T,
    nextIntNear: (max) => max - nextInt(Math.ceil(max / 10)),
    nextBytes: (length) => Buffer.from(createArray(length, () => nextInt(256))),
  };
}

export function createArray<T>(length: number, createElement: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => createElement(index));
}
