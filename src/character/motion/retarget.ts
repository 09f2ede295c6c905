import { AnimationClip } from 'three';
import { lowestSole, pelvisOf, type Body } from '../body/Body.js';
import { positionOf } from '../body/hierarchy.js';
import { directionOf, moveTo, pointAlong, turnOf, turnTo } from '../body/posing.js';
import { bake } from './bake.js';
import { linkBones, type Link } from './linkBones.js';

/** One humanoid's clip on another: the same limb directions, with the lowest foot as near the ground. */
export function retarget(clip: AnimationClip, from: Body, to: Body): AnimationClip {
  const [source, target] = [from.humanoid!, to.humanoid!];
  from.poser.pose();
  to.poser.pose();
  const links = linkBones(from, to);
  const loose = links.filter((link) => link.anchor);
  const [sourceRest, targetRest] = [pelvisOf(source), pelvisOf(target)];
  const legRatio = (targetRest.y - lowestSole(to)) / (sourceRest.y - lowestSole(from));

  const moved = [target.hips, ...loose.map(({ bone }) => bone)];
  const tracks = bake(
    clip.duration,
    links.map(({ bone }) => bone),
    moved,
    (seconds) => {
      from.poser.pose(clip, seconds);
      to.poser.pose();
      links.forEach(follow);
      const shift = pelvisOf(source)
        .sub(sourceRest)
        .multiplyScalar(legRatio)
        .add(targetRest)
        .sub(pelvisOf(target));
      shift.y = Math.max(0, lowestSole(from) * legRatio) - lowestSole(to);
      moveTo(target.hips, positionOf(target.hips).add(shift));
      for (const { bone, anchor } of loose) moveTo(bone, anchor!.position);
    },
  );
  return new AnimationClip(clip.name, clip.duration, tracks);
}

function follow({ bone, source, offset, anchor, aim }: Link): void {
  if (anchor) moveTo(bone, anchor.position);
  turnTo(bone, turnOf(source).multiply(offset));
  if (aim) pointAlong(bone, aim.tip.position, directionOf(source, aim.sourceTip.position));
}
