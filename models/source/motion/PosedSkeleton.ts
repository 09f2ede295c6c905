import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import type { Bone, Skeleton } from '../Skeleton.js';

/** A rotation from degrees: yaw about y, then pitch about x, then roll about z. */
export function turn(pitch: number, yaw = 0, roll = 0): Quaternion {
  const [x, y, z] = [pitch, yaw, roll].map(MathUtils.degToRad);
  return new Quaternion().setFromEuler(new Euler(x, y, z, 'YXZ'));
}

/** The rotation that takes +z to `direction`, and +y as near as it can to `up`. */
export function aim(direction: Vector3, up: Vector3): Quaternion {
  return new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(direction, new Vector3(), up));
}

/** A skeleton in a pose. "In the model" leaves out the root's own travel. */
export class PosedSkeleton {
  readonly rotations = new Map<Bone, Quaternion>();
  readonly translations = new Map<Bone, Vector3>();
  readonly scales = new Map<Bone, Vector3>();

  constructor(readonly skeleton: Skeleton) {}

  rotationInModel(bone: Bone | null): Quaternion {
    if (!bone) return new Quaternion();
    const parent = this.rotationInModel(this.skeleton.parentOf(bone));
    return parent.multiply(this.rotations.get(bone) ?? new Quaternion());
  }

  positionInModel(bone: Bone): Vector3 {
    const parent = this.skeleton.parentOf(bone);
    if (!parent) return new Vector3();
    const offset = this.translations.get(bone)?.clone() ?? this.skeleton.offsetOf(bone);
    return offset.applyQuaternion(this.rotationInModel(parent)).add(this.positionInModel(parent));
  }

  /** Turns a bone to a rotation in the model. Pose its parents first. */
  orient(bone: Bone, rotation: Quaternion): void {
    this.rotations.set(bone, this.rotationInModel(this.skeleton.parentOf(bone)).invert().multiply(rotation));
  }
}
