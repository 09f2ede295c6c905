import type { KeyframeTrack } from 'three';
import { KeySearch } from '../binding/tracks/KeySearch.js';
import { readTrack } from '../binding/tracks/readTrack.js';
import { createInterpolantWith, type Endings } from '../binding/tracks/splineEndings.js';

/** Keys are at least this dense, so that a plain lerp follows splines and fast turns. */
const KEYS_PER_SECOND = 60;
const MAX_ADDED_KEYS = 4000;
/** A jump between two keys is kept sharp by one more key this many seconds before it. */
const JUMP_SECONDS = 1e-6;

/** A track, and where its value goes in a pose. */
export interface Column {
  readonly track: KeyframeTrack;
  readonly offset: number;
}

/** Part of a clip as one buffer, with its keys in the order that they are read. */
export interface FlatClip {
  readonly search: KeySearch;
  /** Where each rotation, and then each vector, goes in a pose. */
  readonly rotations: Int32Array;
  readonly vectors: Int32Array;
  /** Numbers in one key: 4 for each rotation, then 3 for each vector. */
  readonly stride: number;
  /** The last key stands twice, so that every key has a next one. */
  readonly keys: Float32Array;
}

export function flattenClip(columns: readonly Column[], duration: number, endings: Endings): FlatClip {
  const rotations = columns.filter(({ track }) => readTrack(track).size === 4);
  const vectors = columns.filter(({ track }) => readTrack(track).size === 3);
  const times = keyTimes(columns, duration);
  const stride = rotations.length * 4 + vectors.length * 3;
  const keys = new Float32Array((times.length + 1) * stride);
  let start = 0;
  for (const { track } of [...rotations, ...vectors]) {
    const interpolant = createInterpolantWith(track, endings);
    times.forEach((time, key) => keys.set(interpolant.evaluate(time), key * stride + start));
    if (interpolant.valueSize === 4) alignSigns(keys, start, stride, times.length);
    start += interpolant.valueSize;
  }
  keys.copyWithin(times.length * stride, (times.length - 1) * stride);
  return {
    search: new KeySearch(Float64Array.from(times)),
    rotations: Int32Array.from(rotations, ({ offset }) => offset),
    vectors: Int32Array.from(vectors, ({ offset }) => offset),
    stride,
    keys,
  };
}

function keyTimes(columns: readonly Column[], duration: number): number[] {
  const own = new Set([0, duration]);
  for (const { track } of columns) {
    const { isConstant, interpolation } = readTrack(track);
    for (const time of isConstant ? [] : track.times) {
      own.add(time);
      if (interpolation === 'step') own.add(time - JUMP_SECONDS);
    }
  }
  const sorted = [...own].filter((time) => time >= 0 && time <= duration).sort((a, b) => a - b);
  const density = Math.min(KEYS_PER_SECOND, MAX_ADDED_KEYS / duration);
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
