/** How many values are kept for one key. */
const REMEMBERED = 8;

const cache = new WeakMap<object, [signature: readonly unknown[], value: unknown][]>();

/** Gives the value that was made for this key and signature, if it is among the last few; or else makes it. */
export function remember<Value>(key: object, signature: readonly unknown[], make: () => Value): Value {
  const known = cache.get(key) ?? [];
  const found = known.find(([other]) => sameItems(other, signature)) ?? [signature, make()];
  cache.set(key, [...new Set([found, ...known])].slice(0, REMEMBERED));
  return found[1] as Value;
}

export function sameItems(a: ArrayLike<unknown>, b: readonly unknown[] | Float32Array): boolean {
  return a.length === b.length && b.every((item, i) => item === a[i]);
}
