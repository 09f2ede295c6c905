import { Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import { positionOf } from './hierarchy.js';

// These read the world matrices as last updated, and leave them up to date.

/**
 * A node's rotation in the world. A mirrored frame is the negative of a rotation, and that sign cancels between two
 * poses of one node, so rigs with negative scales need no special case elsewhere.
 */
export function worldRotation(node: Object3D): Quaternion {
  return rotationOf(node.matrixWorld);
}

export function rotationOf(matrix: Matrix4): Quaternion {
  const axes = new Matrix4().extractRotation(matrix);
  if (axes.determinant() < 0) axes.multiplyScalar(-1);
  const rotation = new Quaternion().setFromRotationMatrix(axes).normalize();
  // A node scaled to nothing has no axes.
  return Number.isFinite(rotation.w) ? rotation : rotation.identity();
}

export function setWorldRotation(bone: Object3D, rotation: Quaternion): void {
  bone.quaternion.copy(worldRotation(bone.parent!).invert().multiply(rotation).multiply(flipOf(bone.scale)));
  bone.updateMatrixWorld(true);
}

/** The half turn that a negative scale amounts to. It is its own inverse. */
function flipOf({ x, y, z }: Vector3): Quaternion {
  const [isX, isY, isZ] = [x < 0, y < 0, z < 0];
  if (isX === isY && isY === isZ) return new Quaternion();
  return new Quaternion(Number(isY === isZ), Number(isX === isZ), Number(isX === isY), 0);
}

export function rotateInWorld(bone: Object3D, rotation: Quaternion): void {
  setWorldRotation(bone, worldRotation(bone).premultiply(rotation));
}

export function setWorldPosition(bone: Object3D, position: Vector3): void {
  bone.position.copy(bone.parent!.worldToLocal(position.clone()));
  bone.updateMatrixWorld(true);
}

export function directionOf(from: Object3D, to: Vector3): Vector3 {
  return to.clone().sub(positionOf(from)).normalize();
}

/** Swings a bone the shortest way until `point`, which moves with it, lies in this direction from it. */
export function pointAlong(bone: Object3D, point: Vector3, direction: Vector3): void {
  // In the parent's space, the swing is exact under any scale.
  const [from, to] = [point.clone(), positionOf(bone).add(direction)].map((end) =>
    bone.parent!.worldToLocal(end).sub(bone.position).normalize(),
  );
  bone.quaternion.premultiply(new Quaternion().setFromUnitVectors(from, to)).normalize();
  bone.updateMatrixWorld(true);
}

/** The angle about y from +z to a direction, in radians. */
export function headingOf({ x, z }: Vector3): number {
  return Math.atan2(x, z);
}

export function yawRotation(radians: number): Quaternion {
  return new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), radians);
}

/** The same angle, between -π and π. */
export function wrapAngle(radians: number): number {
  return Math.atan2(Math.sin(radians), Math.cos(radians));
}

/** A point that moves with a node. */
export class BonePoint {
  readonly #offset: Vector3;

  /** `position` is where the point is now. */
  constructor(
    readonly node: Object3D,
    position = positionOf(node),
  ) {
    this.#offset = node.worldToLocal(position.clone());
  }

  get position(): Vector3 {
    return this.#offset.clone().applyMatrix4(this.node.matrixWorld);
  }
}
