import { RateLimiterMemory } from 'rate-limiter-flexible';

/** A rate limit per key, such as a client address. Its counts are local to this process. */
export interface Quota {
  /** Increments the count for `key`. Resolves to true if the count is still within the limit. */
  tryConsume(key: string): Promise<boolean>;
  refund(key: string): Promise<unknown>;
  isExceeded(key: string): Promise<boolean>;
}

export function createQuota(limit: number, windowMinutes: number): Quota {
  const limiter = new RateLimiterMemory({ points: limit, duration: 60 * windowMinutes });
  return {
    tryConsume: async (key) => (await limiter.penalty(key)).consumedPoints <= limit,
    refund: (key) => limiter.reward(key),
    isExceeded: async (key) => ((await limiter.get(key))?.consumedPoints ?? 0) > limit,
  };
}
