import { Quaternion, Vector3, type Object3D } from 'three';
import { positionOf } from '../base/hierarchy.js';
import {
  directionOf,
  pointAlong,
  rotateInWorld,
  setWorldRotation,
  worldRotation,
  type BonePoint,
} from '../base/transforms.js';
import { FINGERS, type Finger, type Hand } from '../humanoid/findFingers.js';
import { SIDES, signOf, torsoDirection, type Humanoid, type Limb, type Side } from '../humanoid/Humanoid.js';
import type { Attachment } from './Attachment.js';

interface Parts {
  humanoid: Humanoid;
  hands: Record<Side, Hand>;
  tips: Map<Limb, BonePoint>;
  loose: Map<Object3D, Attachment>;
}

const UP = new Vector3(0, 1, 0);
const DOWN = new Vector3(0, -1, 0);
const FORWARD = new Vector3(0, 0, 1);
/** Radians. An elbow or knee that is bent this far shows which way it hinges. */
const MIN_BEND = 0.45;
/** From the ankle to the ball of a foot that is flat on the ground. */
const FLAT_FOOT = new Vector3(0, -0.45, 0.9).normalize();

/**
 * Puts a humanoid that stands facing +z into a T pose: arms and fingers straight out, palms down and legs straight.
 * Any two rigs then differ only in their bones' axes. `isNeutral` says that its spine is as modelled, and `standsFlat`
 * that its feet are.
 */
export function straighten(parts: Parts, isNeutral: boolean, standsFlat: boolean): void {
  const { humanoid, hands, loose } = parts;
  if (!isNeutral) straightenTorso(parts);
  for (const side of SIDES) {
    const [arm, leg] = [humanoid.arms[side], humanoid.legs[side]];
    straightenLimb(parts, arm, new Vector3(signOf(side), 0, 0), FORWARD);
    straightenHand(arm.end, hands[side], side);

    const flat = leg.end && worldRotation(leg.end);
    straightenLimb(parts, leg, DOWN, FORWARD.clone().negate());
    if (leg.end && standsFlat) setWorldRotation(leg.end, flat!);
    if (leg.end && leg.toes && !isNeutral) pointAlong(leg.end, positionOf(leg.toes), FLAT_FOOT);
    if (leg.toes) loose.get(leg.toes)?.follow();
  }
}

/** The way that a finger points in the T pose. */
export function fingerDirection(finger: Finger, side: Side): Vector3 {
  return new Vector3(signOf(side), finger === 'thumb' ? -0.3 : 0, finger === 'thumb' ? 0.9 : 0).normalize();
}

/** Rolls a bone about `axis` until `from`, which turns with it, is as near to `to` as it can be. */
function rollAbout(bone: Object3D, axis: Vector3, from: Vector3, to: Vector3): void {
  const flat = from.clone().projectOnPlane(axis);
  const angle = Math.atan2(flat.clone().cross(to).dot(axis), flat.dot(to));
  rotateInWorld(bone, new Quaternion().setFromAxisAngle(axis, angle));
}

function straightenTorso({ humanoid, loose }: Parts): void {
  const { hips, torso, neck, head, arms, legs } = humanoid;
  const followAll = (): void => loose.forEach((attachment) => attachment.follow());
  const across = ({ Left, Right }: Record<Side, Limb>): Vector3 =>
    directionOf(Right.upper, positionOf(Left.upper));
  const left = new Vector3(1, 0, 0);
  rotateInWorld(hips, new Quaternion().setFromUnitVectors(torsoDirection(humanoid), UP));
  followAll();
  rotateInWorld(hips, new Quaternion().setFromUnitVectors(across(legs), left));
  followAll();
  const chest = torso.at(-1);
  if (chest) rotateInWorld(chest, new Quaternion().setFromUnitVectors(across(arms), left));
  followAll();
  // A neck leans forward a little in any pose, so only its sideways tilt is taken out.
  if (neck && head)
    pointAlong(neck, positionOf(head), directionOf(neck, positionOf(head)).setX(0).normalize());
  followAll();
}

/** `bendsTowards` is the way that the limb's lower half moves as it bends from straight. */
function straightenLimb({ tips, loose }: Parts, limb: Limb, axis: Vector3, bendsTowards: Vector3): void {
  const { upper, lower, end } = limb;
  const tip = tips.get(limb)!;
  const followAll = (...bones: (Object3D | undefined)[]): void =>
    bones.forEach((bone) => bone && loose.get(bone)?.follow());
  pointAlong(upper, lower ? positionOf(lower) : tip.position, axis);
  followAll(lower);
  if (lower) {
    const bend = directionOf(lower, tip.position);
    if (bend.angleTo(axis) > MIN_BEND) rollAbout(upper, axis, bend, bendsTowards);
    followAll(lower);
    pointAlong(lower, tip.position, axis);
  }
  followAll(end);
}

function straightenHand(wrist: Object3D | undefined, hand: Hand, side: Side): void {
  const outwards = new Vector3(signOf(side), 0, 0);
  const knuckles = FINGERS.slice(1).flatMap((finger) => hand[finger]?.[0] ?? []);
  if (wrist && knuckles.length > 1) {
    const [first, last] = [knuckles[0], knuckles.at(-1)!];
    pointAlong(wrist, positionOf(first).lerp(positionOf(last), 0.4), outwards);
    rollAbout(wrist, outwards, directionOf(last, positionOf(first)), FORWARD);
  }
  for (const finger of FINGERS) {
    const chain = hand[finger] ?? [];
    chain
      .slice(1)
      .forEach((next, index) => pointAlong(chain[index], positionOf(next), fingerDirection(finger, side)));
  }
}
