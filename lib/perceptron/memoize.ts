/** Caches the result of `computeValue` for each `key` object, until that object is garbage-collected. */
export function memoizeByIdentity<Key extends object, Value>(computeValue: (key: Key) => Value): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => {
    const value = cache.get(key) ?? computeValue(key);
    cache.set(key, value);
    return value;
  };
}
