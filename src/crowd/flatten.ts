import { valueAt, type Curve } from '../rig/Curve.js';
import { Timeline } from '../rig/Timeline.js';

/** Keys are at least this dense, so that a plain lerp follows splines and fast turns. */
const KEYS_PER_SECOND = 60;
const MOST_ADDED_KEYS = 4000;
/** A jump between two keys is kept sharp by one more key this many seconds before it. */
const JUMP_SECONDS = 1e-6;

/** A curve, and where its value goes in a pose. */
export interface Column {
  readonly curve: Curve;
  readonly offset: number;
}

/** Part of a clip as one buffer, with its keys in the order that they are read. */
export interface FlatClip {
  readonly timeline: Timeline;
  /** Where each rotation, and then each vector, goes in a pose. */
  readonly rotations: Int32Array;
  readonly vectors: Int32Array;
  /** Numbers in one key: 4 for each rotation, then 3 for each vector. */
  readonly stride: number;
  /** The last key stands twice, so that every key has a next one. */
  readonly keys: Float32Array;
}

export function flatten(columns: readonly Column[], duration: number): FlatClip {
  const rotations = columns.filter(({ curve }) => curve.size === 4);
  const vectors = columns.filter(({ curve }) => curve.size === 3);
  const times = keyTimes(columns, duration);
  const stride = rotations.length * 4 + vectors.length * 3;
  const keys = new Float32Array((times.length + 1) * stride);
  let start = 0;
  for (const { curve } of [...rotations, ...vectors]) {
    times.forEach((time, key) => keys.set(valueAt(curve, time), key * stride + start));
    if (curve.size === 4) alignSigns(keys, start, stride, times.length);
    start += curve.size;
  }
  keys.copyWithin(times.length * stride, (times.length - 1) * stride);
  return {
    timeline: new Timeline(Float64Array.from(times)),
    rotations: Int32Array.from(rotations, ({ offset }) => offset),
    vectors: Int32Array.from(vectors, ({ offset }) => offset),
    stride,
    keys,
  };
}

function keyTimes(columns: readonly Column[], duration: number): number[] {
  const own = new Set([0, duration]);
  for (const { curve } of columns) {
    for (const time of curve.isConstant ? [] : Array.from(curve.timeline.times)) {
      own.add(time);
      if (curve.jumps) own.add(time - JUMP_SECONDS);
    }
  }
  const sorted = [...own].filter((time) => time >= 0 && time <= duration).sort((a, b) => a - b);
  const density = Math.min(KEYS_PER_SECOND, MOST_ADDED_KEYS / duration);
  return sorted.flatMap((time, i) => {
    const gap = i + 1 < sorted.length ? sorted[i + 1] - time : 0;
    const pieces = gap > 0 ? Math.max(Math.round(gap * density), 1) : 1;
    return Array.from({ length: pieces }, (_, piece) => time + (gap * piece) / pieces);
  });
}

/** q and -q are one rotation; with each key on its neighbour's side, a lerp takes the short way. */
function alignSigns(keys: Float32Array, start: number, stride: number, count: number): void {
  for (let at = start + stride; at < count * stride; at += stride) {
    let dot = 0;
    for (let i = 0; i < 4; i++) dot += keys[at + i] * keys[at - stride + i];
    if (dot < 0) for (let i = 0; i < 4; i++) keys[at + i] *= -1;
  }
}
