import { NANOSECOND } from '../playback/Span.js';

/** What the mixer asks of an interpolant: it sets `resultBuffer`, and reads it after each `evaluate`. */
export interface Sampler {
  resultBuffer: { [index: number]: number };
  evaluate(seconds: number): unknown;
}

/** Looks a nanosecond ahead, so that a step that falls on a frame's end is taken at every frame rate. */
export class StepSampler implements Sampler {
  resultBuffer: number[] = null!;

  constructor(private readonly inner: Sampler) {}

  evaluate(seconds: number): void {
    this.inner.resultBuffer = this.resultBuffer;
    this.inner.evaluate(seconds + NANOSECOND);
  }
}

/** Changes each value after it is sampled, which suits any interpolation. */
export class AdjustedSampler implements Sampler {
  resultBuffer: number[] = null!;

  constructor(
    private readonly inner: Sampler,
    private readonly adjust: (value: number[]) => void,
  ) {}

  evaluate(seconds: number): void {
    this.inner.resultBuffer = this.resultBuffer;
    this.inner.evaluate(seconds);
    this.adjust(this.resultBuffer);
  }
}
