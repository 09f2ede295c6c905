/** An action that any number of keys, pad buttons and fingers can hold. */
export class Button {
  /** Counts up until a step has seen it, however short the taps. */
  presses = 0;
  private readonly holders = new Set<string | number>();

  get held(): boolean {
    return this.presses > 0 || this.holders.size > 0;
  }

  set(holder: string | number, down: boolean): void {
    if (!down) {
      this.holders.delete(holder);
    } else if (!this.holders.has(holder)) {
      this.holders.add(holder);
      this.presses++;
    }
  }

  reset(): void {
    this.holders.clear();
    this.presses = 0;
  }
}
