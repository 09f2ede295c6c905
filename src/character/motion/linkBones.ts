import { Quaternion, type Object3D, type Vector3 } from 'three';
import { contains, positionOf } from '../body/hierarchy.js';
import { SIDES, type Limb } from '../body/Humanoid.js';
import { Landmark } from '../body/landmarks.js';
import type { Body } from '../body/Body.js';
import { directionOf, turnOf } from '../body/posing.js';

/** A bone that copies another skeleton's. Its turn in the world is the source's, times `offset`. */
export interface Link {
  bone: Object3D;
  source: Object3D;
  offset: Quaternion;
  /** Where a bone that is kept outside its limb has to stay. */
  anchor?: Landmark;
  /** A limb of one bone also points from the source's shoulder to its wrist, or hip to ankle. */
  aim?: { tip: Landmark; sourceTip: Landmark };
}

/**
 * Pairs the bones of two humanoids in their rest poses, parents first. Working with turns in the world
 * makes bone axes irrelevant, and swinging each limb onto the source's first makes T and A poses alike.
 */
export function linkBones(from: Body, to: Body): Link[] {
  const [source, target] = [from.humanoid!, to.humanoid!];
  const links: Link[] = [];
  function link(
    bone?: Object3D,
    sourceBone?: Object3D,
    parent?: Object3D,
    swing = new Quaternion(),
  ): Link | undefined {
    if (!bone || !sourceBone || links.some((other) => other.bone === bone)) return undefined;
    const offset = turnOf(sourceBone).invert().multiply(swing).multiply(turnOf(bone));
    const anchor = parent && !contains(parent, bone) ? new Landmark(parent, positionOf(bone)) : undefined;
    links.push({ bone, source: sourceBone, offset, anchor });
    return links.at(-1);
  }

  function linkLimb(limb: Limb, sourceLimb: Limb, parent: Object3D | undefined, isArm: boolean): void {
    const [tip, sourceTip] = [to.tips.get(limb)!, from.tips.get(sourceLimb)!];
    const isJointed = limb.lower && sourceLimb.lower;
    const jointOf = (one: Limb, end: Landmark): Vector3 =>
      isJointed ? positionOf(one.lower!) : end.position;
    const swing = new Quaternion().setFromUnitVectors(
      directionOf(limb.upper, jointOf(limb, tip)),
      directionOf(sourceLimb.upper, jointOf(sourceLimb, sourceTip)),
    );
    const upper = link(limb.upper, sourceLimb.upper, parent, swing);
    if (isJointed) {
      const swung = directionOf(limb.lower!, tip.position).applyQuaternion(swing);
      swing.premultiply(
        new Quaternion().setFromUnitVectors(swung, directionOf(sourceLimb.lower!, sourceTip.position)),
      );
      link(limb.lower, sourceLimb.lower, limb.upper, swing);
    } else if (upper) upper.aim = { tip, sourceTip };
    // A hand continues its forearm, while feet lie flat in every rest pose.
    link(limb.end, sourceLimb.end ?? sourceTip.node, tip.node, isArm ? swing : undefined);
    link(limb.toes, sourceLimb.toes, limb.end);
  }

  const chest = target.chest ?? target.spine;
  link(target.hips, source.hips);
  link(chest === target.spine ? undefined : target.spine, source.spine);
  link(chest, source.chest ?? source.spine);
  link(target.neck, source.neck, chest);
  link(target.head, source.head, target.neck ?? chest);
  for (const side of SIDES) {
    const shoulder = link(target.arms[side].shoulder, source.arms[side].shoulder, chest);
    linkLimb(target.arms[side], source.arms[side], shoulder?.bone ?? chest, true);
    linkLimb(target.legs[side], source.legs[side], undefined, false);
  }
  return links;
}
