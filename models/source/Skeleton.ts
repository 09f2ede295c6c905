import { Vector3 } from 'three';

export type Point = readonly [x: number, y: number, z: number];
export type Side = 'Left' | 'Right';
export const SIDES = ['Left', 'Right'] as const;

/** Characters face +z, so their left is +x. */
export const signOf = (side: Side): number => (side === 'Left' ? 1 : -1);

const TRUNK_PARENTS = {
  Root: null,
  Hips: 'Root',
  Spine: 'Hips',
  Chest: 'Spine',
  Neck: 'Chest',
  Head: 'Neck',
  Eyes: 'Head',
  Plume: 'Head',
  Cape: 'Chest',
  Shield: 'LeftLowerArm',
  Sword: 'RightHand',
  SwordTip: 'Sword',
} as const;
const ARM = ['Shoulder', 'UpperArm', 'LowerArm', 'Hand'] as const;
const LEG = ['UpperLeg', 'LowerLeg', 'Foot', 'Toes'] as const;

type TrunkBone = keyof typeof TRUNK_PARENTS;
type LimbBone = (typeof ARM)[number] | (typeof LEG)[number];

/** A bone's part in a pose. These are the knight's names; another character renames them on export. */
export type Bone = TrunkBone | `${Side}${LimbBone}`;

/** Where the joints stand in the T pose, in metres from the ground. Limbs are given for the left side. */
export type Joints = Record<Exclude<TrunkBone, 'Cape' | 'Shield'> | LimbBone, Point> &
  Partial<Record<'Cape' | 'Shield', Point>>;

/** A humanoid in a T pose, palms down. No bone is rotated at rest, so all share the model's axes. */
export class Skeleton {
  private readonly joints = new Map<Bone, { parent: Bone | null; at: Point }>();

  constructor(joints: Joints) {
    for (const [bone, parent] of Object.entries(TRUNK_PARENTS) as [TrunkBone, Bone | null][]) {
      const at = joints[bone];
      if (at) this.joints.set(bone, { parent, at });
    }
    for (const side of SIDES) {
      this.addLimb(joints, side, 'Chest', ARM);
      this.addLimb(joints, side, 'Hips', LEG);
    }
  }

  get bones(): Bone[] {
    return [...this.joints.keys()];
  }

  parentOf(bone: Bone): Bone | null {
    return this.joints.get(bone)!.parent;
  }

  /** The joint's rest position in the model. */
  positionOf(bone: Bone): Vector3 {
    return new Vector3(...this.joints.get(bone)!.at);
  }

  /** The joint's rest position from its parent's. */
  offsetOf(bone: Bone): Vector3 {
    const parent = this.parentOf(bone);
    return this.positionOf(bone).sub(parent ? this.positionOf(parent) : new Vector3());
  }

  private addLimb(joints: Joints, side: Side, parent: Bone, limb: readonly LimbBone[]): void {
    for (const name of limb) {
      const [x, y, z] = joints[name];
      this.joints.set(`${side}${name}`, { parent, at: [x * signOf(side), y, z] });
      parent = `${side}${name}`;
    }
  }
}
