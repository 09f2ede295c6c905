import { sample, type Curve } from './Curve.js';
import { lerp, multiply, slerp } from './interpolate.js';
import type { Share } from './Mix.js';

const NO_TURN = Float64Array.of(0, 0, 0, 1);

/** One channel's value while a pose is put together. It blends as an `AnimationMixer` does. */
export class Slot {
  private readonly rest: Float64Array;
  /** The weight gathered so far. At 0, no clip plays the channel. */
  weight = 0.5;
  /** The share that the next `moveTo` goes by. */
  alpha = 0.5;
  private readonly incoming: Float64Array;

  constructor(
    /** Any curve of the channel, for the kind of value. */
    private readonly kind: Curve,
    /** Its place in the pose, and its stretch of the pose's values, which start at rest. */
    readonly start: number,
    readonly value: Float64Array,
  ) {
    this.rest = value.slice();
    this.incoming = value.slice();
  }

  /** Takes a clip into the weighted mean. With rotations the order matters, so it must not vary. */
  blend(curve: Curve, share: Share): void {
    const isFirst = this.weight === 0;
    this.weight += share.weight;
    sample(curve, share, isFirst ? this.value : this.incoming);
    if (isFirst) return;
    this.alpha = share.weight / this.weight;
    this.moveTo(this.incoming);
  }

  /** Gives the rest pose whatever weight the clips left. */
  fill(): void {
    this.alpha = 1 - this.weight;
    if (this.weight > 0 && this.alpha > 1e-12) this.moveTo(this.rest);
    this.weight = 1;
  }

  /** Adds a clip of differences on top of the blend. */
  add(curve: Curve, share: Share): void {
    const { value, incoming } = this;
    this.fill();
    sample(curve, share, incoming);
    if (this.kind.isRotation) {
      this.alpha = 1 - share.weight;
      slerp(incoming, NO_TURN, 0, this);
      multiply(value, value, incoming);
    } else {
      for (let i = 0; i < value.length; i++) value[i] += incoming[i] * share.weight;
    }
  }

  private moveTo(target: Float64Array): void {
    if (this.kind.isLabel) this.alpha = Math.round(this.alpha);
    if (this.kind.isRotation) slerp(this.value, target, 0, this);
    else lerp(this.value, target, 0, this);
  }
}
