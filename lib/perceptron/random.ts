import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Returns a uniform random integer from 0 to `limit` − 1. */
export type RandomBelow = (limit: number) => number;

/** A `seed` gives the same sequence in every JavaScript engine. */
export function createRandomBelow(seed: number): RandomBelow {
  const rng = xoroshiro128plus(seed);
  // Without the jump, adjacent seeds give similar first values.
  rng.jump();
  return (limit) => uniformInt(rng, 0, limit - 1);
}

/** Returns a uniform random integer from −`limit` to `limit`, inclusive. */
export type RandomSymmetric = (limit: number) => number;

export function createRandomSymmetric(seed: number): RandomSymmetric {
  const randomBelow = createRandomBelow(seed);
  return (limit) => randomBelow(2 * limit + 1) - limit;
}
