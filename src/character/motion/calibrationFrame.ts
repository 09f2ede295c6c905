import { AnimationClip, type Vector3 } from 'three';
import { bestOf } from '../base/hierarchy.js';
import type { Rig } from '../rig/Rig.js';
import { trimLateStart } from './loops.js';

/** In body heights: no hand or foot moves this far in one frame and then all but stops. */
const MIN_LEAP = 0.2;

/** Many captured takes, and exports for Unity, open with one frame of a T pose. This leaves it out. */
export function withoutCalibrationFrame(
  clip: AnimationClip,
  { sampler, strikers, humanoid }: Rig,
): AnimationClip {
  const times = bestOf(clip.tracks, (track) => track.times.length)?.times ?? [];
  if (!humanoid || times.length < 10 || times[1] - times[0] > 0.05) return clip;
  const [first, second, third] = [0, 1, 2].map((key) => {
    sampler.pose(clip, times[key]);
    return strikers.map(({ position }) => position);
  });
  const leapOf = (a: Vector3[], b: Vector3[]): number =>
    Math.max(...a.map((end, index) => end.distanceTo(b[index])));
  if (leapOf(first, second) < Math.max(MIN_LEAP, leapOf(second, third) * 4)) return clip;
  const tracks = clip.tracks.map((track) => track.clone().trim(times[1], Infinity));
  return trimLateStart(new AnimationClip(clip.name, clip.duration, tracks));
}
