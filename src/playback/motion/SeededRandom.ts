/** Random picks whose whole state is two numbers, so that a snapshot can hold it. */
export class SeededRandom {
  /** How many picks it has made. */
  count = 0;

  constructor(public seed: number) {}

  /** One of the items, each as likely as the others. */
  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 1) return items[0];
    const bits = scramble(scramble(this.seed) + this.count++);
    return items[Math.floor((bits / 2 ** 32) * items.length)];
  }
}

/** A 32-bit integer hash: neighbouring inputs give unrelated outputs. */
function scramble(input: number): number {
  let bits = (input + 0x9e3779b9) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}
