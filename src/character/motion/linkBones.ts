import { MathUtils, Quaternion, Vector3, type Object3D } from 'three';
import { commonAncestor, contains, lineageOf, positionOf } from '../base/hierarchy.js';
import { BonePoint, directionOf, worldRotation } from '../base/transforms.js';
import { FINGERS, type Finger } from '../humanoid/findFingers.js';
import { SIDES, signOf, type Limb, type Side } from '../humanoid/Humanoid.js';
import { anatomicalParents } from '../rig/Attachment.js';
import type { HumanoidRig, Rig } from '../rig/Rig.js';
import { fingerDirection } from '../rig/straighten.js';
import { matchNodes } from './matchNodes.js';

/** How one bone copies another skeleton in its present pose. */
export interface BoneLink {
  bone: Object3D;
  /** How far to turn it in the world from its T pose. */
  turn(): Quaternion;
  /** Then `point` is swung to lie in `direction`, which makes up for twist bones and stretched joints. */
  aim?: { point: BonePoint; direction(): Vector3 };
}

/** A thumb closes less far than the fingers. */
const THUMB_SHARE = 0.4;

/**
 * Pairs the bones of two humanoids, parents first. Each copies its partner's turn in the world from the T pose,
 * which makes bone axes and rest poses irrelevant. Fingers that have no partner bend by `curl` radians a joint.
 * The target must be in its reference pose.
 */
export function linkBones(from: Rig, to: Rig, curl: number): BoneLink[] {
  const [source, target] = [from.humanoid!, to.humanoid!];
  const turnOf = (bone: Object3D) => {
    const inverse = source.tPose.get(bone)!.clone().invert();
    return (): Quaternion => worldRotation(bone).multiply(inverse);
  };
  const links: BoneLink[] = [];
  function link(bone: Object3D | undefined, turn: BoneLink['turn'], aim?: BoneLink['aim']): void {
    if (bone) links.push({ bone, turn, aim });
  }

  function linkLimb(limb: Limb, other: Limb): BoneLink['turn'] {
    const [tip, otherTip] = [to.tips.get(limb)!, from.tips.get(other)!];
    // Where either limb is a single bone, the whole limb points from the shoulder to the wrist.
    const elbow = limb.lower && other.lower;
    link(limb.upper, turnOf(other.upper), {
      point: limb.lower ? new BonePoint(limb.upper, positionOf(limb.lower)) : tip,
      direction: () => directionOf(other.upper, elbow ? positionOf(elbow) : otherTip.position),
    });
    link(limb.lower, turnOf(otherTip.node), {
      point: tip,
      direction: () =>
        directionOf(otherTip.node, other.lower && other.end ? positionOf(other.end) : otherTip.position),
    });
    const end = turnOf(other.end ?? otherTip.node);
    link(limb.end, end);
    link(limb.toes, other.toes ? turnOf(other.toes) : end);
    return end;
  }

  function linkFinger(side: Side, finger: Finger, wrist: BoneLink['turn']): void {
    const chain = target.hands[side][finger] ?? [];
    const other = partnerOf(source, side, finger);
    chain.slice(0, 3).forEach((bone, index) => {
      if (!other) return link(bone, () => wrist().multiply(curlOf(side, finger, curl * (index + 1))));
      const [next, otherNext] = [chain.at(index + 1), other.at(index + 1)];
      const partner = other[Math.min(index, other.length - 1)];
      const direction = (): Vector3 => directionOf(partner, positionOf(otherNext!));
      link(
        bone,
        turnOf(partner),
        next && otherNext && { point: new BonePoint(bone, positionOf(next)), direction },
      );
    });
  }

  const spine = [pelvisTurn(source, turnOf), ...source.torso.map(turnOf)];
  const chest = spine.at(-1)!;
  link(target.hips, spine[0]);
  target.torso.forEach((bone, index) => link(bone, turnAlong(spine, (index + 1) / target.torso.length)));
  const [neck, head] = [source.neck, source.head ?? source.neck].map((bone) => bone && turnOf(bone));
  link(target.neck, neck ?? turnAlong([chest, head ?? chest], 0.5));
  link(target.head, head ?? chest);
  for (const side of SIDES) {
    const { shoulder } = source.arms[side];
    link(target.arms[side].shoulder, shoulder ? turnOf(shoulder) : chest);
    const wrist = linkLimb(target.arms[side], source.arms[side]);
    for (const finger of FINGERS) linkFinger(side, finger, wrist);
    linkLimb(target.legs[side], source.legs[side]);
  }
  for (const [other, bone] of accessories(from, to, links)) link(bone, turnOf(other));
  return links;
}

/** The node that carries the legs may be a root that never turns, so the hip joints have the last word. */
function pelvisTurn(
  { hips, arms, legs }: HumanoidRig,
  turnOf: (bone: Object3D) => BoneLink['turn'],
): BoneLink['turn'] {
  const fork = commonAncestor([legs.Left.upper, legs.Right.upper]);
  const carrier = turnOf(contains(fork, arms.Left.upper) ? hips : fork);
  return () => {
    const turn = carrier();
    const across = directionOf(legs.Right.upper, positionOf(legs.Left.upper));
    return turn.premultiply(
      new Quaternion().setFromUnitVectors(new Vector3(1, 0, 0).applyQuaternion(turn), across),
    );
  };
}

/** The turn at a fraction of the way along a chain, so that spines of any two lengths bend alike. */
function turnAlong(chain: BoneLink['turn'][], fraction: number): BoneLink['turn'] {
  const place = fraction * (chain.length - 1);
  const [below, above] = [chain[Math.floor(place)], chain[Math.ceil(place)]];
  return () => below().slerp(above(), MathUtils.euclideanModulo(place, 1));
}

/** A hand with fewer fingers lends its nearest one. A stub of one joint only marks where the hand points. */
function partnerOf({ hands }: HumanoidRig, side: Side, finger: Finger): Object3D[] | undefined {
  const choices =
    finger === 'thumb'
      ? [finger]
      : [...FINGERS.slice(1, FINGERS.indexOf(finger) + 1).reverse(), 'middle' as const];
  return choices.map((choice) => hands[side][choice]).find((chain) => chain && chain.length > 2);
}

function curlOf(side: Side, finger: Finger, radians: number): Quaternion {
  const isThumb = finger === 'thumb';
  const towards = isThumb ? new Vector3(signOf(side), -0.9, -0.5) : new Vector3(0, -1, 0);
  const axis = fingerDirection(finger, side).cross(towards).normalize();
  return new Quaternion().setFromAxisAngle(axis, radians * (isThumb ? THUMB_SHARE : 1));
}

/** Bones beyond the humanoid that both rigs have under the same parent, such as a tail or a weapon. */
function accessories(from: Rig, to: Rig, links: BoneLink[]): [Object3D, Object3D][] {
  const linked = new Set(links.map(({ bone }) => bone));
  const taken = new Set([...linked, ...anatomicalParents(from.humanoid!).keys()].flatMap(lineageOf));
  const matches = matchNodes(from.scene, to.scene);
  return [...matches].filter(([other, bone]) => {
    const hangsAlike = matches.get(other.parent!) === bone.parent && linked.has(bone.parent!);
    if (bone.type !== 'Bone' || !hangsAlike || taken.has(bone) || taken.has(other)) return false;
    taken.add(bone);
    linked.add(bone);
    return true;
  });
}
