import type { RandomBelow } from '../perceptron/random.ts';

export function pickRandomItem<T>(items: readonly T[], randomBelow: RandomBelow): T {
  const item = items[randomBelow(items.length)];
  if (item === undefined)
    throw new RangeError(`Cannot pick a random item: expected at least one, found ${items.length}.`);
  return item;
}

export function shuffleItems<T>(items: readonly T[], randomBelow: RandomBelow): T[] {
  const shuffledItems: T[] = [];
  for (const item of items) shuffledItems.splice(randomBelow(shuffledItems.length + 1), 0, item);
  return shuffledItems;
}
