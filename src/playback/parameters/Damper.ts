/** Nearer than this share of the target, or of 1, the value takes the target and stops. */
const SETTLED = 1e-6;

/** A damped float on its way to a target. It is a formula of the time since `set`, so no frame's length enters. */
export class Damper {
  elapsed = 0;

  constructor(
    readonly start: number,
    readonly target: number,
    /** Seconds in which it goes 63% of the way. */
    private readonly damp: number,
  ) {}

  get value(): number {
    const left = Math.exp(-this.elapsed / this.damp);
    return this.start * left + this.target * (1 - left);
  }

  get settled(): boolean {
    return Math.abs(this.value - this.target) <= SETTLED * Math.max(Math.abs(this.target), 1);
  }
}
