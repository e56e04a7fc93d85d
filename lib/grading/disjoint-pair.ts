// Selects the one set, or the two disjoint sets, of maximum total weight.

export interface WeightedSet<Item> {
  item: Item;
  weight: number;
  /** Non-negative integers. */
  elements: readonly number[];
}

const WORD_BITS = 32;
const ALL_BITS = -1;

/**
 * Returns the items of the one set, or the two disjoint sets, with the greatest total weight. Ties are broken
 * deterministically for a given order of `sets`. The search is exact: a cap on the candidates would let a large number
 * of browsers displace a student's own pair. It tests 32 partners in one operation, and stops when no remaining pair
 * can exceed the best weight so far.
 */
export function findMaxWeightDisjointSets<Item>(sets: readonly WeightedSet<Item>[]): Item[] {
  const sortedSets = sets.toSorted((first, second) => second.weight - first.weight);
  const [maxWeightSet] = sortedSets;
  if (!maxWeightSet || sortedSets.length === 1) return sortedSets.map(({ item }) => item);

  const bitmapsByElement = buildElementBitmaps(sortedSets);
  let bestSelection = { items: [maxWeightSet.item], weight: maxWeightSet.weight };
  for (const [index, { item, weight, elements }] of sortedSets.entries()) {
    const bitmaps = elements.map((element) => bitmapsByElement[element]);
    // Only later sets are tried: a pair with an earlier set was tried in that set's iteration.
    for (let startIndex = index + 1; startIndex < sortedSets.length; startIndex = (startIndex | (WORD_BITS - 1)) + 1) {
      if (weight + (sortedSets[startIndex]?.weight ?? 0) <= bestSelection.weight) break;
      const partnerIndex = findDisjointInWord(bitmaps, startIndex);
      if (partnerIndex === null) continue;
      const partner = sortedSets[partnerIndex];
      if (partner && weight + partner.weight > bestSelection.weight)
        bestSelection = { items: [item, partner.item], weight: weight + partner.weight };
      break;
    }
  }
  return bestSelection.items;
}

/** Returns, for each element, a bitmap of the indexes of the `sets` that contain it. */
function buildElementBitmaps(sets: readonly WeightedSet<unknown>[]): (Int32Array | undefined)[] {
  const bitmapsByElement: (Int32Array | undefined)[] = [];
  for (const [index, { elements }] of sets.entries()) {
    const wordIndex = Math.floor(index / WORD_BITS);
    for (const element of elements) {
      const bitmap = (bitmapsByElement[element] ??= new Int32Array(Math.ceil(sets.length / WORD_BITS)));
      bitmap[wordIndex] = (bitmap[wordIndex] ?? 0) | (1 << (index % WORD_BITS));
    }
  }
  return bitmapsByElement;
}

/** Returns the first index from `startIndex` to the end of its word that is in none of `bitmaps`, or null. */
function findDisjointInWord(bitmaps: readonly (Int32Array | undefined)[], startIndex: number): number | null {
  const wordIndex = Math.floor(startIndex / WORD_BITS);
  let excludedBits = ~(ALL_BITS << (startIndex % WORD_BITS));
  for (const bitmap of bitmaps) {
    excludedBits |= bitmap?.[wordIndex] ?? 0;
    if (excludedBits === ALL_BITS) return null;
  }
  const lowestClearBit = ~excludedBits & (excludedBits + 1);
  return wordIndex * WORD_BITS + (WORD_BITS - 1 - Math.clz32(lowestClearBit));
}
