import { clamp01 } from '../../common/clamp01.js';
import type { ClipSource } from './ClipSource.js';

/** One clip as it shows now, with a time of its own. A list of these is all that a body needs for a pose. */
export class WeightedClip {
  /** Its share of its playhead. */
  weight = 0;
  /** From 0 to 1. */
  place = 0;
  /** Seams crossed forwards, less those crossed backwards. */
  cycle = 0;
  /** Cycles a second; negative when it plays backwards. */
  rate = 0;
  loops = false;
  /** How long its rate holds. A one-shot's clock may stop with an offset clip still short of its end. */
  secondsLeft = Infinity;
  /** Cycles by which an offset puts a one-shot beyond the end frame that it holds. */
  private overshoot = 0;

  constructor(public source: ClipSource) {}

  /** Seconds into the clip. */
  get time(): number {
    return this.place * this.source.duration;
  }

  /** Cycles, with no jump at a seam. */
  get position(): number {
    return this.cycle + this.place;
  }

  /**
   * Stands at a position. On a seam, which is both the end of one cycle and the start of the next, the sign of
   * `bias` chooses, and its size is how near counts as on it.
   */
  moveTo(position: number, bias: number): void {
    this.cycle = this.loops ? Math.floor(position + bias) : 0;
    this.place = clamp01(position - this.cycle);
    this.overshoot = position - this.cycle - this.place;
  }

  /** Where it will stand, in cycles from the start of the present one, so that the number stays small and exact. */
  placeAhead(seconds: number): number {
    if (this.loops) return this.place + this.rate * seconds;
    return clamp01(this.place + this.overshoot + this.rate * Math.min(seconds, this.secondsLeft));
  }
}
