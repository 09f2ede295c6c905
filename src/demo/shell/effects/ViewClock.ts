/** The time that effects run on. It stops in a pause, but not in a hit-stop. */
export class ViewClock {
  /** At the last step. */
  now = 0;
  private before = 0;

  step(seconds: number): void {
    this.before = this.now;
    this.now += seconds;
  }

  /** The time to draw, between the last two steps. */
  at(alpha: number): number {
    return this.before + (this.now - this.before) * alpha;
  }
}
