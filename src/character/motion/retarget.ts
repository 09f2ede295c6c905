import { AnimationClip, type KeyframeTrack, type Mesh, type Vector3 } from 'three';
import { bestOf } from '../base/hierarchy.js';
import { targetOf } from '../base/tracks.js';
import { headingOf, pointAlong, setWorldRotation, wrapAngle, yawRotation } from '../base/transforms.js';
import { forwardOf, pelvisOf } from '../humanoid/Humanoid.js';
import type { Rig } from '../rig/Rig.js';
import { bake, referenceTracks } from './bake.js';
import { Grounding } from './Grounding.js';
import { linkBones } from './linkBones.js';
import { trimLateStart } from './loops.js';
import { stepsLike } from './resample.js';

/** Radians a joint, for fingers that the source lacks: flat hands look stiff. */
const RELAXED_CURL = 0.35;
/** In body heights: a clip that starts further than this from its rig's origin was captured elsewhere in a room. */
const MAX_START_OFFSET = 0.3;
const MAX_FRAME_SECONDS = 0.05;

/** One humanoid's clip on another: the same limb directions, with the feet planted when the source's are. */
export function retarget(authored: AnimationClip, from: Rig, to: Rig, curl = RELAXED_CURL): AnimationClip {
  const clip = withoutCalibrationFrame(trimLateStart(authored), from);
  const { hips, reference, tPose, loose, strays } = to.humanoid!;
  to.sampler.restore(reference);
  const links = linkBones(from, to, curl);
  const grounding = new Grounding(from, to, clip);
  const attached = [...loose.values(), ...strays].map(({ bone }) => bone);
  const rotated = new Set([...links.map(({ bone }) => bone), ...attached]);

  const tracks = fromOrigin(from, clip, () =>
    bake(clip.duration, [...rotated], [hips, ...attached], stepsLike(clip), (seconds) => {
      from.sampler.pose(clip, seconds);
      for (const link of links) {
        loose.get(link.bone)?.move();
        setWorldRotation(link.bone, link.turn().multiply(tPose.get(link.bone)!));
        if (link.aim) pointAlong(link.bone, link.aim.point.position, link.aim.direction());
      }
      grounding.apply();
      for (const stray of strays) stray.follow();
    }),
  );
  const baked = new Set(tracks.map(({ name }) => name));
  const held = referenceTracks(to).filter(({ name }) => !baked.has(name));
  return new AnimationClip(clip.name, clip.duration, [
    ...tracks,
    ...held,
    ...sharedMorphTracks(clip, from, to),
  ]);
}

/** Many captured takes open with one frame of a T pose, somewhere else in the room. */
function withoutCalibrationFrame(clip: AnimationClip, { sampler, strikers }: Rig): AnimationClip {
  const times = bestOf(clip.tracks, (track) => track.times.length)?.times ?? [];
  if (times.length < 10 || times[1] > MAX_FRAME_SECONDS) return clip;
  const [first, second, third] = [0, 1, 2].map((key) => {
    sampler.pose(clip, times[key]);
    return strikers.map(({ position }) => position);
  });
  const leapOf = (a: Vector3[], b: Vector3[]): number =>
    Math.max(...a.map((end, index) => end.distanceTo(b[index])));
  if (leapOf(first, second) < Math.max(0.2, leapOf(second, third) * 8)) return clip;
  const tracks = clip.tracks.map((track) => track.clone().trim(times[1], Infinity).shift(-times[1]));
  return new AnimationClip(clip.name, clip.duration - times[1], tracks);
}

/** Runs `work` with the source moved so that a captured take starts at the origin, facing +z. */
function fromOrigin<Result>(rig: Rig, clip: AnimationClip, work: () => Result): Result {
  const frames = rig.sampler.sample(clip, 32, () => ({
    place: pelvisOf(rig.humanoid!).setY(0),
    heading: headingOf(forwardOf(rig.humanoid!)),
  }));
  const [start, end] = [frames[0], frames.at(-1)!];
  const isElsewhere = start.place.length() > MAX_START_OFFSET;
  const neverFacesForward = !rig.hasSkin && frames.every(({ heading }) => Math.abs(heading) > 1.2);
  if (!isElsewhere && !neverFacesForward) return work();

  // Hips swing as they walk, so the way that they travel is the better guide when it is roughly ahead.
  const travel = end.place.clone().sub(start.place);
  const isAhead =
    travel.length() > MAX_START_OFFSET && Math.abs(wrapAngle(headingOf(travel) - start.heading)) < 0.5;
  const parent = rig.fit.parent!;
  parent.quaternion.copy(yawRotation(-(isAhead ? headingOf(travel) : start.heading)));
  parent.position.copy(start.place).applyQuaternion(parent.quaternion).negate();
  const result = work();
  parent.quaternion.identity();
  parent.position.setScalar(0);
  return result;
}

/** A face keeps its animation if both models have that mesh, with the same morph targets. */
function sharedMorphTracks(clip: AnimationClip, from: Rig, to: Rig): KeyframeTrack[] {
  return clip.tracks.filter((track) => {
    const { node, property } = targetOf(track);
    const [source, target] = [from, to].map(
      (rig) => (rig.sampler.node(node) as Mesh | undefined)?.morphTargetDictionary,
    );
    return (
      property.startsWith('morph') &&
      target &&
      String(Object.keys(source ?? {})) === String(Object.keys(target))
    );
  });
}
