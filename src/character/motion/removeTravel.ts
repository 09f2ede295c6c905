import { AnimationClip, Matrix3, Vector3, type KeyframeTrack, type Object3D } from 'three';
import { contains, lineageOf, positionOf } from '../base/hierarchy.js';
import type { Rig } from '../rig/Rig.js';
import { samplerOf, targetOf } from '../base/tracks.js';
import { evenTrack, stepsFor } from './resample.js';

export interface Travelling {
  /** The clip, in place. */
  clip: AnimationClip;
  /** How far it had gone along the ground at a fraction of its length, in body heights. Absent if it stays. */
  travelAt?: (fraction: number) => Vector3;
}

/** In body heights. Less is a shift of weight. */
const MIN_TRAVEL = 0.08;

interface RootTrack {
  track: KeyframeTrack;
  node: Object3D;
  toWorld: Matrix3;
  travelAt(fraction: number): Vector3;
}

/** Takes out the way that a clip carries the body along the ground. In a loop, the hips keep their sway. */
export function removeTravel({ sampler, humanoid }: Rig, clip: AnimationClip, isLoop: boolean): Travelling {
  sampler.pose(clip);
  const roots = clip.tracks
    .filter((track) => targetOf(track).property === 'position' && track.times.length > 1)
    .map((track) => rootTrackOf(track, sampler.node(targetOf(track).node)!, clip.duration))
    .filter((root) => root.travelAt(1).length() > MIN_TRAVEL)
    .sort((a, b) => lineageOf(a.node).length - lineageOf(b.node).length);
  const carrier = roots.find(({ node }) => !humanoid || contains(node, humanoid.hips));
  if (!carrier) return { clip };

  const whole = carrier.travelAt(1);
  const isSwaying = isLoop && positionOf(carrier.node).y > 0.1;
  const travelAt = (fraction: number): Vector3 =>
    isSwaying ? whole.clone().multiplyScalar(fraction) : carrier.travelAt(fraction);
  // Feet that are kept outside the body travel beside it.
  const carried = roots.filter(
    (root) =>
      root.travelAt(1).distanceTo(whole) < whole.length() / 2 &&
      !(root !== carrier && contains(carrier.node, root.node)),
  );
  const steps = stepsFor(clip.duration);
  const tracks = clip.tracks.map((track) => {
    const toLocal = carried
      .find((root) => root.track === track)
      ?.toWorld.clone()
      .invert();
    if (!toLocal) return track;
    const sample = samplerOf(track);
    return evenTrack(track.name, clip.duration, steps, (step) =>
      new Vector3()
        .fromArray(sample((clip.duration * step) / steps))
        .sub(travelAt(step / steps).applyMatrix3(toLocal))
        .toArray(),
    );
  });
  return { clip: new AnimationClip(clip.name, clip.duration, tracks), travelAt };
}

function rootTrackOf(track: KeyframeTrack, node: Object3D, seconds: number): RootTrack {
  const toWorld = new Matrix3().setFromMatrix4(node.parent!.matrixWorld);
  const sample = samplerOf(track);
  const start = new Vector3().fromArray(sample(0));
  const travelAt = (fraction: number): Vector3 =>
    new Vector3()
      .fromArray(sample(fraction * seconds))
      .sub(start)
      .applyMatrix3(toWorld)
      .setY(0);
  return { track, node, toWorld, travelAt };
}
