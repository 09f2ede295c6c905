import { InterpolateDiscrete, InterpolateLinear, type Interpolant, type KeyframeTrack } from 'three';
import { NANOSECOND } from '../playback/Span.js';
import { lerp, multiply, slerp } from './interpolate.js';
import { codeOf } from './labels.js';
import { Share } from './Mix.js';
import { sameItems } from './remember.js';
import { Timeline } from './Timeline.js';

/** Keys this close count as equal: exporters leave noise of about this size on tracks that do not move. */
const NOISE = 4e-6;

/** A track's values over time, ready to share between animators. The track itself is only read. */
export interface Curve {
  readonly size: number;
  readonly timeline: Timeline;
  readonly values: Float32Array;
  readonly isRotation: boolean;
  /** Whether its values are the codes of booleans or strings, which cannot be blended. */
  readonly isLabel: boolean;
  /** Whether it holds one value throughout. */
  readonly isConstant: boolean;
  /** Whether it jumps from key to key. */
  readonly jumps: boolean;
  /** The track's own interpolant, if it goes neither straight nor by jumps. */
  readonly spline: Interpolant | null;
  /** Changes each value after it is sampled. */
  readonly adjust: ((value: Float64Array) => void) | null;
}

/** Reads a track. `timelines` gathers the key times that the tracks of a clip share. */
export function curveOf(track: KeyframeTrack, timelines: Timeline[]): Curve {
  const type = track.ValueTypeName;
  const isLabel = type === 'bool' || type === 'string';
  const values = isLabel ? Float32Array.from(track.values, codeOf) : track.values;
  const own = (track as unknown as { createInterpolant(): Interpolant }).createInterpolant();
  // A cubic spline stores tangents too, so the track's own size is three times that of its value.
  const size = own.valueSize;
  const isRotation = type === 'quaternion';
  const jumps = track.getInterpolation() === InterpolateDiscrete;
  const spline = jumps || track.getInterpolation() === InterpolateLinear ? null : own;
  const first = values.slice(0, size);
  const isConstant =
    !spline && track.times.every((_, key) => sameValue(values, key * size, first, isRotation));
  const timeline =
    timelines.find(({ times }) => sameItems(times, track.times)) ??
    timelines[timelines.push(new Timeline(track.times)) - 1];
  return { size, timeline, values, isRotation, isLabel, isConstant, jumps, spline, adjust: null };
}

/** Writes the curve's value at a time into `out`. */
export function sample(curve: Curve, at: Share, out: Float64Array): void {
  const { timeline, values, size, jumps, spline } = curve;
  if (spline) {
    spline.resultBuffer = out;
    spline.evaluate(at.seconds);
  } else {
    // Looking a nanosecond ahead takes a step that falls on a frame's end at every frame rate.
    const seconds = jumps ? at.seconds + NANOSECOND : at.seconds;
    if (timeline.seconds !== seconds) {
      timeline.seconds = seconds;
      timeline.search();
    }
    const from = timeline.key * size;
    for (let i = 0; i < size; i++) out[i] = values[from + i];
    if (!jumps && timeline.alpha > 0) {
      if (curve.isRotation) slerp(out, values, from + size, timeline);
      else lerp(out, values, from + size, timeline);
    }
  }
  curve.adjust?.(out);
}

/** A `Share` and no plain object, so that `sample` meets one shape. */
const moment = new Share();

export function valueAt(curve: Curve, seconds: number): Float64Array {
  const value = new Float64Array(curve.size);
  moment.seconds = seconds;
  sample(curve, moment, value);
  return value;
}

/** Whether `a`, from `start` on, holds the same value as `b`. */
export function sameValue(
  a: ArrayLike<number>,
  start: number,
  b: Float32Array | Float64Array,
  isRotation: boolean,
): boolean {
  const matches = (sign: number): boolean =>
    b.every((value, i) => Math.abs(sign * a[start + i] - value) <= NOISE * Math.max(1, Math.abs(value)));
  return matches(1) || (isRotation && matches(-1));
}

/** The curve with a change made to each of its values. */
export function adjusted(curve: Curve, change: (value: Float64Array) => void): Curve {
  const adjust = (value: Float64Array): void => {
    curve.adjust?.(value);
    change(value);
  };
  return { ...curve, adjust };
}

/** The curve's difference from its first frame, as an additive layer plays it. */
export function additive(curve: Curve): Curve {
  const first = curve.isRotation ? inverseOfFirst(curve) : valueAt(curve, 0);
  return adjusted(curve, (value) => {
    if (curve.isRotation) multiply(value, first, value);
    else for (let i = 0; i < value.length; i++) value[i] -= first[i];
  });
}

/** The rotation that undoes a curve's first frame. */
export function inverseOfFirst(curve: Curve): Float64Array {
  const first = valueAt(curve, 0);
  return first.map((part, i) => (i < 3 ? -part : part) / Math.hypot(...first));
}
