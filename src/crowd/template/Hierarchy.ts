import { Matrix4, type Object3D } from 'three';
import type { Joint } from './Joint.js';
import { localMatrixOf, matrixWithin, pivotOf } from './transforms.js';

/** three-vrm animates a copy of each humanoid bone, under this prefix, and the real bone follows its copy. */
const VRM_PREFIX = 'Normalized_';

/** A character's nodes, seen as some that move and fixed matrices between them. */
export class Hierarchy {
  private readonly moving: ReadonlySet<Object3D>;
  /** For each VRM bone, the normalized bone that it follows. Empty unless those are the ones that move. */
  private readonly leaders = new Map<Object3D, Joint>();

  /** `animated` is the nodes that tracks change. As in three, one that keeps its own matrix stays put. */
  constructor(
    readonly root: Object3D,
    animated: ReadonlySet<Object3D>,
    private readonly matrixOf: (node: Object3D) => Matrix4 = localMatrixOf,
  ) {
    this.moving = new Set([...animated].filter((node) => node.matrixAutoUpdate && node !== root));
    if ([...this.moving].some(isNormalized)) root.traverse((node) => this.addLeader(node));
  }

  /** The same place, given from the nearest node that moves, or else from the root. */
  anchor({ node, offset }: Joint): Joint {
    if (node === this.root) return { node, offset };
    const leader = this.leaders.get(node);
    if (leader) return this.anchor({ node: leader.node, offset: leader.offset.clone().multiply(offset) });
    if (!this.moving.has(node)) {
      return this.anchor({ node: node.parent!, offset: this.matrixOf(node).multiply(offset) });
    }
    // A moving node is worked out at its pivot, so what it carries steps back from there.
    const pivot = pivotOf(node);
    return { node, offset: pivot ? new Matrix4().setPosition(pivot).invert().multiply(offset) : offset };
  }

  /** The place that a moving node's position, rotation and scale apply to. */
  mountOf(node: Object3D): Joint {
    const pivot = pivotOf(node);
    return this.anchor({
      node: node.parent!,
      offset: pivot ? new Matrix4().setPosition(pivot) : new Matrix4(),
    });
  }

  private addLeader(leader: Object3D): void {
    const bone = isNormalized(leader) && this.root.getObjectByName(leader.name.slice(VRM_PREFIX.length));
    if (!bone) return;
    const offset = matrixWithin(this.root, leader).invert().multiply(matrixWithin(this.root, bone));
    this.leaders.set(bone, { node: leader, offset });
  }
}

function isNormalized({ name }: Object3D): boolean {
  return name.startsWith(VRM_PREFIX);
}
