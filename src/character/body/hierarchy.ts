import { Vector3, type Object3D } from 'three';

/** As of the last update of the world matrices. */
export function positionOf(node: Object3D): Vector3 {
  return new Vector3().setFromMatrixPosition(node.matrixWorld);
}

export function midpointOf(nodes: readonly Object3D[]): Vector3 {
  return nodes.reduce((sum, node) => sum.add(positionOf(node)), new Vector3()).divideScalar(nodes.length);
}

/** The node, then each node above it. */
export function lineageOf(node: Object3D): Object3D[] {
  const lineage = [node];
  for (let above = node.parent; above; above = above.parent) lineage.push(above);
  return lineage;
}

/** A node contains itself. */
export function contains(ancestor: Object3D, node: Object3D): boolean {
  return lineageOf(node).includes(ancestor);
}

export function commonAncestor(nodes: readonly Object3D[]): Object3D {
  return lineageOf(nodes[0]).find((ancestor) => nodes.every((node) => contains(ancestor, node)))!;
}

/** The item with the highest score; of equals, the first. */
export function bestOf<Item>(items: Iterable<Item>, score: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const value = score(item);
    if (value > highest) [best, highest] = [item, value];
  }
  return best;
}
