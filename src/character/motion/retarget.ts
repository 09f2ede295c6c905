import { AnimationClip, Quaternion, type Object3D, type Vector3 } from 'three';
import { positionOf } from '../body/hierarchy.js';
import { pelvisOf, type Body } from '../body/measureBody.js';
import { directionOf, linkBones, turnOf, type Link } from './linkBones.js';
import { evenTrack, stepsFor } from './resample.js';

/** One humanoid's clip on another: the same limb directions, with the lowest foot as near the ground. */
export function retarget(clip: AnimationClip, from: Body, to: Body): AnimationClip {
  from.poser.pose();
  to.poser.pose();
  const links = linkBones(from, to);
  const { hips } = to.humanoid!;
  const [sourceRest, targetRest] = [from, to].map((body) => ({
    pelvis: pelvisOf(body.humanoid!),
    ground: lowestSole(body),
  }));
  const legRatio = (targetRest.pelvis.y - targetRest.ground) / (sourceRest.pelvis.y - sourceRest.ground);
  const moved = [hips, ...links.filter((link) => link.anchor).map((link) => link.bone)];

  const frames = from.poser.sample(clip, stepsFor(clip.duration), () => {
    to.poser.pose();
    links.forEach(follow);
    const shift = pelvisOf(from.humanoid!)
      .sub(sourceRest.pelvis)
      .multiplyScalar(legRatio)
      .add(targetRest.pelvis)
      .sub(pelvisOf(to.humanoid!));
    shift.y = Math.max(0, lowestSole(from) * legRatio) - lowestSole(to);
    moveTo(hips, positionOf(hips).add(shift));
    for (const { bone, anchor } of links) if (anchor) moveTo(bone, anchor.position);
    return {
      turns: links.map(({ bone }) => bone.quaternion.toArray()),
      positions: moved.map((bone) => bone.position.toArray()),
    };
  });
  return new AnimationClip(clip.name, clip.duration, [
    ...links.map(({ bone }, index) =>
      evenTrack(
        `${bone.name}.quaternion`,
        clip.duration,
        frames.map(({ turns }) => turns[index]),
      ),
    ),
    ...moved.map((bone, index) =>
      evenTrack(
        `${bone.name}.position`,
        clip.duration,
        frames.map(({ positions }) => positions[index]),
      ),
    ),
  ]);
}

function follow({ bone, source, offset, anchor, aim }: Link): void {
  if (anchor) moveTo(bone, anchor.position);
  turnTo(bone, turnOf(source).multiply(offset));
  if (!aim) return;
  const swing = new Quaternion().setFromUnitVectors(
    directionOf(bone, aim.tip.position),
    directionOf(source, aim.sourceTip.position),
  );
  turnTo(bone, swing.multiply(turnOf(bone)));
}

function turnTo(bone: Object3D, turn: Quaternion): void {
  bone.quaternion.copy(turnOf(bone.parent!).invert().multiply(turn));
  bone.updateMatrixWorld(true);
}

function moveTo(bone: Object3D, position: Vector3): void {
  bone.position.copy(bone.parent!.worldToLocal(position));
  bone.updateMatrixWorld(true);
}

function lowestSole({ feet }: Body): number {
  return Math.min(...feet.flat().map(({ position }) => position.y));
}
