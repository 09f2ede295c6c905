/** The keys that lead from a controller to one of its parts, such as `['layers', 0, 'states', 'Idle']`. */
export type Address = readonly (string | number)[];

/** The part at this address, or undefined. It reads own keys only, so `constructor` is a name like any other. */
export function valueAt(whole: unknown, address: Address): unknown {
  let part = whole;
  for (const key of address) {
    if (typeof part !== 'object' || part === null || !Object.hasOwn(part, key)) return undefined;
    part = Reflect.get(part, key);
  }
  return part;
}

/**
 * A copy with one part replaced; undefined removes it, and missing parents are created. All else is shared,
 * so events keep their own `data` and an undo step costs little memory.
 */
export function withValue<T>(whole: T, address: Address, value: unknown): T {
  if (address.length === 0) return value as T;
  const [key, ...rest] = address;
  const part = withValue(valueAt(whole, [key]), rest, value);
  if (typeof key === 'number') {
    const list = (whole ?? []) as readonly unknown[];
    return (part === undefined ? list.toSpliced(key, 1) : list.toSpliced(key, 1, part)) as T;
  }
  const entries = Object.entries({ ...whole, [key]: part });
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined)) as T;
}

export function startsWith(address: Address, prefix: Address): boolean {
  return prefix.every((key, i) => key === address[i]);
}
