/** Lets sums such as 60 × 1/60 reach their last step despite rounding. */
const TOLERANCE_SECONDS = 1e-9;

/** Cuts frames of any length into equal steps, and carries the remainder on. */
export class FixedClock {
  private remainder = 0;

  constructor(readonly stepSeconds: number) {}

  /** How far, 0 to 1, the present lies past the last step. */
  get alpha(): number {
    return Math.max(0, this.remainder / this.stepSeconds);
  }

  /** The number of steps that these seconds complete. */
  advance(seconds: number): number {
    this.remainder += seconds;
    const steps = Math.floor((this.remainder + TOLERANCE_SECONDS) / this.stepSeconds);
    this.remainder -= steps * this.stepSeconds;
    return steps;
  }
}
