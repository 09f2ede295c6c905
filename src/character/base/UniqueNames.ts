/** Hands out each name once, numbering the repeats. */
export class UniqueNames {
  readonly #separator: string;
  /** Each name taken, with the last number tried after it. */
  readonly #taken = new Map<string, number>();

  constructor(separator: string, taken: Iterable<string> = []) {
    this.#separator = separator;
    for (const name of taken) this.#taken.set(name, 1);
  }

  take(wanted: string): string {
    let name = wanted;
    while (this.#taken.has(name)) {
      const number = this.#taken.get(wanted)! + 1;
      this.#taken.set(wanted, number);
      name = `${wanted}${this.#separator}${number}`;
    }
    this.#taken.set(name, 1);
    return name;
  }
}
