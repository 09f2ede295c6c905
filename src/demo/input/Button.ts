/** An action that any number of keys, pad buttons and fingers can hold. */
export class Button {
  /** Stays true until a step has seen it, however short the tap. */
  pressed = false;
  private readonly holders = new Set<string | number>();

  get held(): boolean {
    return this.pressed || this.holders.size > 0;
  }

  set(holder: string | number, down: boolean): void {
    if (!down) {
      this.holders.delete(holder);
    } else if (!this.holders.has(holder)) {
      this.holders.add(holder);
      this.pressed = true;
    }
  }
}
