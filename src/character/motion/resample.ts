import {
  AnimationClip,
  InterpolateDiscrete,
  NumberKeyframeTrack,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
  type InterpolationModes,
  type KeyframeTrack,
} from 'three';
import { isSpline, samplerOf } from '../tracks.js';

const KEYS_PER_SECOND = 60;
const MAX_STEPS = 600;

/** How many even steps follow a motion of this length closely. A multiple of 4, so that quarters are keys. */
export function stepsFor(seconds: number): number {
  return Math.min(MAX_STEPS, 4 * Math.max(1, Math.ceil((seconds * KEYS_PER_SECOND) / 4)));
}

/** A track with its keys spread evenly over `seconds`; one key if they are all the same. */
export function evenTrack(
  name: string,
  seconds: number,
  keys: number[][],
  mode?: InterpolationModes,
): KeyframeTrack {
  const isStill = keys.every((key) => key.every((value, index) => value === keys[0][index]));
  const kept = isStill ? keys.slice(0, 1) : keys;
  const times = kept.map((_, index) => (seconds * index) / Math.max(1, kept.length - 1));
  if (name.endsWith('.quaternion')) return new QuaternionKeyframeTrack(name, times, kept.flat(), mode);
  const Track = /\.(position|scale)$/.test(name) ? VectorKeyframeTrack : NumberKeyframeTrack;
  return new Track(name, times, kept.flat(), mode);
}

/** A new clip, `seconds` long, that at each fraction of its length shows the fraction `from` gives of `clip`. */
export function resample(
  clip: AnimationClip,
  seconds: number,
  from = (fraction: number): number => fraction,
): AnimationClip {
  const steps = stepsFor(Math.max(seconds, clip.duration));
  const times = Array.from({ length: steps + 1 }, (_, step) => from(step / steps) * clip.duration);
  const tracks = clip.tracks.map((track) => {
    const sample = samplerOf(track);
    const isStepped = !isSpline(track) && track.getInterpolation() === InterpolateDiscrete;
    const keys = (track.times.length > 1 ? times : [0]).map((time) => Array.from(sample(time)));
    return evenTrack(track.name, seconds, keys, isStepped ? InterpolateDiscrete : undefined);
  });
  return new AnimationClip(clip.name, seconds, tracks);
}
