/** A list that may change while it is walked: newcomers wait for the next walk, and leavers are skipped. */
export class Subscribers<T extends object> extends Set<T> {
  /** Each item must be an object of its own. Returns the undo, which is harmless to call twice. */
  subscribe(item: T): () => void {
    this.add(item);
    return () => void this.delete(item);
  }

  visit(call: (item: T) => void): void {
    for (const item of Array.from(this)) if (this.has(item)) call(item);
  }
}
