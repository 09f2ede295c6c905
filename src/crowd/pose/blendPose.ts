// Blends flat clips into a pose, which is one buffer of local transforms. These are a crowd's innermost loops.
import { Quaternion } from 'three';
import { createDoubles } from './createDoubles.js';
import type { FlatClip } from './FlatClip.js';

/** Some of a clip's properties, as pairs of numbers: where one starts in a key, and where it goes in a pose. */
export interface Channels {
  readonly clip: FlatClip;
  readonly rotations: readonly number[];
  readonly vectors: readonly number[];
}

/** Writes the clip's values at a time. Rotations are left a little short of unit length. */
export function setPose(pose: number[], { clip, rotations, vectors }: Channels, time: number): void {
  const { search, stride, keys } = clip;
  search.find(time);
  const key = search.key * stride;
  const t = search.alpha;
  for (let i = 0; i < rotations.length; i += 2) {
    const from = key + rotations[i];
    const to = from + stride;
    const at = rotations[i + 1];
    pose[at] = lerp(keys[from], keys[to], t);
    pose[at + 1] = lerp(keys[from + 1], keys[to + 1], t);
    pose[at + 2] = lerp(keys[from + 2], keys[to + 2], t);
    pose[at + 3] = lerp(keys[from + 3], keys[to + 3], t);
  }
  for (let i = 0; i < vectors.length; i += 2) {
    const from = key + vectors[i];
    const at = vectors[i + 1];
    for (let j = 0; j < 3; j++) pose[at + j] = lerp(keys[from + j], keys[from + stride + j], t);
  }
}

/** Moves the pose a share of the way to the clip's values, and each rotation by the short way round. */
export function mixPose(
  pose: number[],
  { clip, rotations, vectors }: Channels,
  time: number,
  share: number,
): void {
  const { search, stride, keys } = clip;
  search.find(time);
  const key = search.key * stride;
  const t = search.alpha;
  const bend = share * (1 - share) * (1 - 2 * share);
  for (let i = 0; i < rotations.length; i += 2) {
    const from = key + rotations[i];
    const to = from + stride;
    const at = rotations[i + 1];
    // prettier-ignore
    const ax = pose[at], ay = pose[at + 1], az = pose[at + 2], aw = pose[at + 3];
    const bx = lerp(keys[from], keys[to], t);
    const by = lerp(keys[from + 1], keys[to + 1], t);
    const bz = lerp(keys[from + 2], keys[to + 2], t);
    const bw = lerp(keys[from + 3], keys[to + 3], t);
    const dot = ax * bx + ay * by + az * bz + aw * bw;
    // A lerp lags a slerp before the middle and leads it after. This cubic is fitted to the difference.
    const gap = 1 - Math.abs(dot);
    const b = share + gap * (1 / 3 + gap * (0.075 + gap * 0.049)) * bend;
    const a = 1 - b;
    const toUnit = 1 / Math.sqrt(1 - 2 * a * b * gap);
    const aFactor = a * toUnit;
    const bFactor = (dot < 0 ? -b : b) * toUnit;
    pose[at] = ax * aFactor + bx * bFactor;
    pose[at + 1] = ay * aFactor + by * bFactor;
    pose[at + 2] = az * aFactor + bz * bFactor;
    pose[at + 3] = aw * aFactor + bw * bFactor;
  }
  for (let i = 0; i < vectors.length; i += 2) {
    const from = key + vectors[i];
    const at = vectors[i + 1];
    for (let j = 0; j < 3; j++) {
      pose[at + j] = lerp(pose[at + j], lerp(keys[from + j], keys[from + stride + j], t), share);
    }
  }
}

let differences = createDoubles(0);

/** Adds a clip of differences on top of the pose. */
export function addToPose(pose: number[], channels: Channels, time: number, weight: number): void {
  const { rotations, vectors } = channels;
  if (differences.length < pose.length) differences = createDoubles(pose.length);
  differences.fill(0);
  for (let i = 1; i < rotations.length; i += 2) differences[rotations[i] + 3] = 1;
  mixPose(differences, channels, time, weight);
  for (let i = 1; i < rotations.length; i += 2) {
    Quaternion.multiplyQuaternionsFlat(pose, rotations[i], pose, rotations[i], differences, rotations[i]);
  }
  for (let i = 1; i < vectors.length; i += 2) {
    for (let at = vectors[i]; at < vectors[i] + 3; at++) pose[at] += differences[at];
  }
}

function lerp(from: number, to: number, t: number): number {
  return from + (to - from) * t;
}
