import type { KeyframeTrack, Object3D } from 'three';
import { evenTrack, stepsFor } from './resample.js';

/** Tracks for the rotations of `turned` and the positions of `moved`, as `pose` leaves them at each time. */
export function bake(
  seconds: number,
  turned: Object3D[],
  moved: Object3D[],
  pose: (seconds: number) => void,
): KeyframeTrack[] {
  const channels = [
    ...turned.map((bone) => ({ name: `${bone.name}.quaternion`, value: bone.quaternion })),
    ...moved.map((bone) => ({ name: `${bone.name}.position`, value: bone.position })),
  ];
  const steps = stepsFor(seconds);
  const frames = Array.from({ length: steps + 1 }, (_, step) => {
    pose((seconds * step) / steps);
    return channels.map(({ value }) => [...value]);
  });
  return channels.map(({ name }, index) => evenTrack(name, seconds, steps, (step) => frames[step][index]));
}
