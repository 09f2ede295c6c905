import type { Object3D } from 'three';

export const SIDES = ['Left', 'Right'] as const;
export type Side = (typeof SIDES)[number];

/** An arm or a leg. A blocky character has only `upper`. */
export interface Limb {
  upper: Object3D;
  lower?: Object3D;
  /** The hand or foot. Rigs made for inverse kinematics keep it outside the limb. */
  end?: Object3D;
  shoulder?: Object3D;
  toes?: Object3D;
}

export interface Limbs {
  arms: Record<Side, Limb>;
  legs: Record<Side, Limb>;
}

export interface Humanoid extends Limbs {
  /** The lowest node that carries both legs and both arms. */
  hips: Object3D;
  spine?: Object3D;
  chest?: Object3D;
  neck?: Object3D;
  head?: Object3D;
}

/** The bones that were found, under their conventional names: `Hips`, `LeftUpperArm`, `RightToes`. */
export function namedBones({ hips, spine, chest, neck, head, arms, legs }: Humanoid): [string, Object3D][] {
  const bones = Object.entries({ Hips: hips, Spine: spine, Chest: chest, Neck: neck, Head: head });
  for (const side of SIDES) {
    const [arm, leg] = [arms[side], legs[side]];
    const limbs = {
      Shoulder: arm.shoulder,
      UpperArm: arm.upper,
      LowerArm: arm.lower,
      Hand: arm.end,
      UpperLeg: leg.upper,
      LowerLeg: leg.lower,
      Foot: leg.end,
      Toes: leg.toes,
    };
    for (const [name, bone] of Object.entries(limbs)) bones.push([side + name, bone]);
  }
  return bones.filter((entry): entry is [string, Object3D] => entry[1] !== undefined);
}
