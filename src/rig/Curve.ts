import {
  InterpolateDiscrete,
  InterpolateLinear,
  Quaternion,
  type Interpolant,
  type KeyframeTrack,
} from 'three';
import { LinearSampler } from './LinearSampler.js';
import { AdjustedSampler, StepSampler, type Sampler } from './Sampler.js';
import { Timeline } from './Timeline.js';

/** Keys this close count as equal: exporters leave noise of about this size on tracks that do not move. */
const NOISE = 4e-6;

/** A track's values over time, ready to share between animators. The track itself is only read. */
export interface Curve {
  /** three's name for the kind of value: `'quaternion'`, `'vector'`, `'bool'` and so on. */
  readonly type: string;
  readonly size: number;
  readonly times: ArrayLike<number>;
  /** Its one value, if it never changes. */
  readonly constant: ArrayLike<number> | null;
  /** Whether it jumps from key to key. */
  readonly jumps: boolean;
  createSampler(): Sampler;
}

/** Reads a track. `timelines` gathers the key times that the tracks of a clip share. */
export function curveOf(track: KeyframeTrack, timelines: Timeline[]): Curve {
  const { ValueTypeName: type, times, values } = track;
  const createOwn = (): Interpolant =>
    (track as unknown as { createInterpolant(result: null): Interpolant }).createInterpolant(null);
  // A cubic spline stores tangents too, so the track's own size is three times that of its value.
  const size = createOwn().valueSize;
  const interpolation = track.getInterpolation();
  const linear = interpolation === InterpolateLinear && values instanceof Float32Array;
  const jumps = interpolation === InterpolateDiscrete;
  const constant = (linear || jumps) && isConstant(values, size, type) ? values.slice(0, size) : null;
  if (!(values instanceof Float32Array) || !(linear || constant)) {
    return {
      type,
      size,
      times,
      constant,
      jumps,
      createSampler: jumps ? () => new StepSampler(createOwn()) : createOwn,
    };
  }
  const timeline = constant ? null : shareTimeline(times, timelines);
  const createSampler = (): Sampler => new LinearSampler(timeline, values, size, type === 'quaternion');
  return { type, size, times, constant, jumps, createSampler };
}

export function isNumeric({ type }: { readonly type: string }): boolean {
  return type !== 'bool' && type !== 'string';
}

/** Whether `a`, from `start` on, holds the same value as `b`. */
export function sameValue(a: ArrayLike<number>, start: number, b: ArrayLike<number>, type: string): boolean {
  const matches = (sign: number): boolean => {
    for (let i = 0; i < b.length; i++) {
      const value = a[start + i];
      if (sign > 0 && value === b[i]) continue;
      if (!isNumeric({ type })) return false;
      if (!(Math.abs(sign * value - b[i]) <= NOISE * Math.max(1, Math.abs(value)))) return false;
    }
    return true;
  };
  return matches(1) || (type === 'quaternion' && matches(-1));
}

/** Gives a function that returns the curve's value at a time, in one buffer that it reuses. */
export function reader(curve: Curve): (seconds: number) => Float64Array {
  const sampler = curve.createSampler();
  const value = new Float64Array(curve.size);
  sampler.resultBuffer = value;
  return (seconds) => {
    sampler.evaluate(seconds);
    return value;
  };
}

/** The curve with a change made to each of its values. */
export function adjusted(curve: Curve, adjust: (value: number[]) => void): Curve {
  const constant = curve.constant && Array.from(curve.constant);
  if (constant) adjust(constant);
  return { ...curve, constant, createSampler: () => new AdjustedSampler(curve.createSampler(), adjust) };
}

/** The curve's difference from its first frame, as an additive layer plays it. */
export function additive(curve: Curve): Curve {
  const first = Array.from(reader(curve)(0));
  if (curve.type !== 'quaternion') {
    return adjusted(curve, (value) => {
      for (let i = 0; i < first.length; i++) value[i] -= first[i];
    });
  }
  const inverse = new Quaternion().fromArray(first).normalize().invert().toArray();
  return adjusted(curve, (value) => Quaternion.multiplyQuaternionsFlat(value, 0, inverse, 0, value, 0));
}

function isConstant(values: Float32Array, size: number, type: string): boolean {
  const first = values.slice(0, size);
  for (let start = size; start < values.length; start += size) {
    if (!sameValue(values, start, first, type)) return false;
  }
  return true;
}

function shareTimeline(times: Float32Array, timelines: Timeline[]): Timeline {
  const fits = (other: Timeline): boolean =>
    other.times.length === times.length && times.every((time, i) => time === other.times[i]);
  const found = timelines.find(fits);
  if (found) return found;
  timelines.push(new Timeline(times));
  return timelines.at(-1)!;
}
