import { Quaternion, Vector3, type Object3D } from 'three';
import { positionOf } from './hierarchy.js';

/** A node's rotation in the world. */
export function turnOf(node: Object3D): Quaternion {
  const turn = new Quaternion();
  node.matrixWorld.decompose(new Vector3(), turn, new Vector3());
  return turn.normalize();
}

export function directionOf(from: Object3D, to: Vector3): Vector3 {
  return to.clone().sub(positionOf(from)).normalize();
}

export function turnTo(bone: Object3D, turn: Quaternion): void {
  bone.quaternion.copy(turnOf(bone.parent!).invert().multiply(turn));
  bone.updateMatrixWorld(true);
}

export function moveTo(bone: Object3D, position: Vector3): void {
  bone.position.copy(bone.parent!.worldToLocal(position.clone()));
  bone.updateMatrixWorld(true);
}

/** Swings a bone the shortest way, until `point`, which rides on it, lies in this direction from it. */
export function pointAlong(bone: Object3D, point: Vector3, direction: Vector3): void {
  turnTo(
    bone,
    new Quaternion().setFromUnitVectors(directionOf(bone, point), direction).multiply(turnOf(bone)),
  );
}
