import { Matrix4, type Object3D } from 'three';
import type { NodeSpace } from './Joint.js';
import { localMatrixOf, pivotOf, type LocalTransform } from './transforms.js';

/** A character's nodes, seen as some that move and fixed matrices between them. */
export class Hierarchy {
  private readonly moving: ReadonlySet<Object3D>;

  constructor(
    readonly root: Object3D,
    /** As in three, one that keeps its own matrix stays put all the same. */
    animated: readonly Object3D[],
    /** For the nodes that are held away from their rest. */
    private readonly held: ReadonlyMap<Object3D, LocalTransform>,
    /** For the nodes that follow another in place of their parent. */
    private readonly leaders: ReadonlyMap<Object3D, NodeSpace>,
  ) {
    this.moving = new Set(animated.filter((node) => node.matrixAutoUpdate));
  }

  transformOf(node: Object3D): LocalTransform {
    return this.held.get(node) ?? node;
  }

  /** The same place, given from the nearest node that moves, or else from the root. */
  anchor({ node, offset }: NodeSpace): NodeSpace {
    if (node === this.root) return { node, offset };
    const leader = this.leaders.get(node);
    if (leader) return this.anchor({ node: leader.node, offset: leader.offset.clone().multiply(offset) });
    if (!this.moving.has(node)) {
      return this.anchor({
        node: node.parent!,
        offset: localMatrixOf(node, this.transformOf(node)).multiply(offset),
      });
    }
    // A moving node is worked out at its pivot, so what it carries steps back from there.
    const pivot = pivotOf(node);
    return { node, offset: pivot ? new Matrix4().setPosition(pivot).invert().multiply(offset) : offset };
  }

  /** The place that a moving node's position, rotation and scale apply to. */
  mountOf(node: Object3D): NodeSpace {
    const pivot = pivotOf(node);
    return this.anchor({
      node: node.parent!,
      offset: pivot ? new Matrix4().setPosition(pivot) : new Matrix4(),
    });
  }
}
