import type { KeyframeTrack } from 'three';
import type { ClipPart } from '../../binding/BoundClip.js';
import type { BoundTrack } from '../../binding/skeleton/BoundTrack.js';
import { KeySearch } from '../../binding/tracks/KeySearch.js';
import { readTrack } from '../../binding/tracks/readTrack.js';
import { createInterpolantWith } from '../../binding/tracks/splineEndings.js';
import { createDoubles, writeDoubles } from './createDoubles.js';

/** Keys are at least this dense, so that a plain lerp follows splines and fast turns. */
const KEYS_PER_SECOND = 60;
const MAX_ADDED_KEYS = 4000;
/** A jump between two keys is kept sharp by one more key this many seconds before it. */
const JUMP_SECONDS = 1e-6;

/** Some tracks as one buffer, in which each key holds all their values for one time. */
export interface FlatClip {
  readonly search: KeySearch;
  /** Where each property starts within a key. */
  readonly columns: ReadonlyMap<BoundTrack, number>;
  /** Numbers in one key. */
  readonly stride: number;
  /** The last key stands twice, so that every key has a next one. */
  readonly keys: number[];
}

const flatClips = new WeakMap<ClipPart, FlatClip>();

/** A part's positions, rotations and scales. It is flattened when it is first played. */
export function flatClipOf(part: ClipPart): FlatClip {
  if (!flatClips.has(part)) flatClips.set(part, flatten(part));
  return flatClips.get(part)!;
}

/** A clip that holds these properties at rest. */
export function restClipOf(targets: readonly BoundTrack[]): FlatClip {
  const clip = createFlatClip(targets, [0]);
  const key = targets.flatMap(({ rest }) => rest as number[]);
  writeDoubles(clip.keys, [...key, ...key]);
  return clip;
}

function createFlatClip(targets: readonly BoundTrack[], times: readonly number[]): FlatClip {
  const columns = new Map<BoundTrack, number>();
  let stride = 0;
  for (const target of targets) {
    columns.set(target, stride);
    stride += target.rest.length;
  }
  const keys = createDoubles((times.length + 1) * stride);
  return { search: new KeySearch(Float64Array.from(times)), columns, stride, keys };
}

function flatten({ tracks, clip, endings }: ClipPart): FlatClip {
  const transforms = new Map(tracks.filter(([{ transform }]) => transform));
  const times = keyTimes([...transforms.values()], clip.source.duration);
  const flat = createFlatClip([...transforms.keys()], times);
  const { columns, stride, keys } = flat;
  for (const [target, start] of columns) {
    const interpolant = createInterpolantWith(transforms.get(target)!, endings);
    times.forEach((time, key) => writeDoubles(keys, interpolant.evaluate(time), key * stride + start));
    if (target.transform === 'quaternion') alignSigns(keys, start, stride, times.length);
  }
  keys.copyWithin(times.length * stride, (times.length - 1) * stride);
  return flat;
}

function keyTimes(tracks: readonly KeyframeTrack[], duration: number): number[] {
  const own = new Set([0, duration]);
  for (const track of tracks) {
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
function alignSigns(keys: number[], start: number, stride: number, count: number): void {
  for (let at = start + stride; at < count * stride; at += stride) {
    let dot = 0;
    for (let i = 0; i < 4; i++) dot += keys[at + i] * keys[at - stride + i];
    if (dot < 0) for (let i = 0; i < 4; i++) keys[at + i] *= -1;
  }
}
