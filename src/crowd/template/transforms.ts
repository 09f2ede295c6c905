import { Matrix4, Vector3, type Object3D } from 'three';

export type LocalTransform = Pick<Object3D, 'position' | 'quaternion' | 'scale'>;

/** The point that a node turns and scales about, if it is not its origin. Older releases of three have none. */
export function pivotOf(node: Object3D): Vector3 | null {
  return node.pivot ?? null;
}

/** The matrix that three would give a node, worked out without writing to it. */
export function localMatrixOf(
  node: Object3D,
  { position, quaternion, scale }: LocalTransform = node,
): Matrix4 {
  if (!node.matrixAutoUpdate) return node.matrix.clone();
  const pivot = pivotOf(node) ?? new Vector3();
  return new Matrix4()
    .compose(position.clone().add(pivot), quaternion, scale)
    .multiply(new Matrix4().makeTranslation(pivot.clone().negate()));
}

/** A node's matrix in the space of one of its ancestors. */
export function matrixWithin(ancestor: Object3D, node: Object3D): Matrix4 {
  return node === ancestor
    ? new Matrix4()
    : matrixWithin(ancestor, node.parent!).multiply(localMatrixOf(node));
}
