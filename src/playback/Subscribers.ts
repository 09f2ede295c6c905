interface Entry<T> {
  readonly item: T;
  active: boolean;
}

/** A list that may change while it is walked: newcomers wait for the next walk, and leavers are skipped. */
export class Subscribers<T> {
  private entries: readonly Entry<T>[] = [];

  get size(): number {
    return this.entries.length;
  }

  /** Returns the undo, which is harmless to call twice. */
  add(item: T): () => void {
    const entry = { item, active: true };
    this.entries = [...this.entries, entry];
    return () => this.drop((other) => other === entry);
  }

  removeWhere(matches: (item: T) => boolean): void {
    this.drop(({ item }) => matches(item));
  }

  forEach(visit: (item: T) => void): void {
    for (const entry of this.entries) if (entry.active) visit(entry.item);
  }

  private drop(matches: (entry: Entry<T>) => boolean): void {
    for (const entry of this.entries) if (matches(entry)) entry.active = false;
    this.entries = this.entries.filter(({ active }) => active);
  }
}
