import type { AnimationClip, Object3D } from 'three';
import { findHumanoid, isUpright } from './findHumanoid.js';
import { positionOf } from './hierarchy.js';
import { SIDES, type Humanoid, type Limb } from './Humanoid.js';
import type { Poser } from './Poser.js';
import type { BoneName } from './readBoneName.js';

/** The cosine of how far a leg may be from straight down. An animal tipped on end holds its legs out in front. */
const STRAIGHT = 0.9;

/**
 * Tips `fit` a quarter turn about x if that stands up a humanoid, as it does a z-up export.
 * A model that `idle` already stands up is left alone.
 */
export function standUp(
  { fit, poser }: { fit: Object3D; poser: Poser },
  joints: readonly Object3D[],
  names: readonly BoneName[],
  idle: AnimationClip | undefined,
): Humanoid | undefined {
  // A bird or a swimmer trails its legs, and is meant to lie flat.
  if (names.some(({ part }) => part === 'tail')) return undefined;
  for (const tilt of [-Math.PI / 2, Math.PI / 2]) {
    // In this order, the facing can still be set about y.
    fit.rotation.set(tilt, 0, 0, 'YXZ');
    poser.pose();
    const humanoid = findHumanoid(joints, names);
    if (!humanoid || !SIDES.every((side) => hangsDown(humanoid.legs[side]))) continue;
    poser.pose(idle);
    const stands = isUpright(humanoid);
    poser.pose();
    if (stands) return humanoid;
  }
  fit.rotation.x = 0;
  poser.pose();
  return undefined;
}

function hangsDown({ upper, lower, end = lower }: Limb): boolean {
  return end !== undefined && positionOf(upper).sub(positionOf(end)).normalize().y > STRAIGHT;
}
