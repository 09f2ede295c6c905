import type { Matrix4, Object3D } from 'three';

/** A matrix is stored as its three top rows. */
export const MATRIX_SIZE = 12;

/** A matrix that the bone texture holds for each member: a node's, in the root's space, times a fixed one. */
export interface Joint {
  readonly node: Object3D;
  readonly offset: Matrix4;
}

/** Reads a stored matrix. */
export function readRows(rows: ArrayLike<number>, start: number, target: Matrix4): Matrix4 {
  target.identity();
  for (let i = 0; i < MATRIX_SIZE; i++) target.elements[i] = rows[start + i];
  return target.transpose();
}
