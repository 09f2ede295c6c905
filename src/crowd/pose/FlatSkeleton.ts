import { Matrix4, type Object3D } from 'three';
import { TRANSFORMS } from '../../binding/skeleton/BoundTrack.js';
import type { Hierarchy } from '../template/Hierarchy.js';
import { MATRIX_SIZE, type NodeSpace } from '../template/Joint.js';
import {
  multiply,
  multiplyByLocal,
  multiplyEach,
  NODE_SIZE,
  OFFSETS,
  toRows,
  type Attachment,
} from './affine.js';
import { createDoubles, writeDoubles } from './createDoubles.js';

const IDENTITY = new Matrix4();

/** A node that moves, or the root. */
class FlatNode {
  /** Its matrix in the root's space, in the last pose. */
  readonly world = toRows(IDENTITY);
  /** The joints that it carries. */
  readonly joints: Attachment[] = [];

  constructor(
    readonly parentWorld: number[],
    /** The fixed nodes between it and its parent, if they amount to anything. */
    readonly mount: number[] | null,
  ) {}
}

/** A hierarchy, cut down to the moving nodes that carry a joint. It turns their pose into joint matrices. */
export class FlatSkeleton {
  /** Where each moving node starts in `pose`. Parents come first. */
  readonly starts = new Map<Object3D, number>();
  /** Their local transforms. Blending writes over the properties that vary, and the others stay as they began. */
  readonly pose: number[];
  private readonly root = new FlatNode(toRows(IDENTITY), null);
  private readonly nodes: FlatNode[] = [];

  constructor(
    readonly hierarchy: Hierarchy,
    joints: readonly NodeSpace[],
  ) {
    joints.forEach((joint, i) => {
      const { node, offset } = hierarchy.anchor(joint);
      this.include(node).joints.push({ matrix: toRows(offset), start: i * MATRIX_SIZE });
    });
    this.pose = createDoubles(this.nodes.length * NODE_SIZE);
    for (const [node, start] of this.starts) {
      const held = hierarchy.transformOf(node);
      for (const transform of TRANSFORMS)
        writeDoubles(this.pose, held[transform].toArray(), start + OFFSETS[transform]);
    }
  }

  write(out: Float32Array, start: number): void {
    const { root, nodes, pose } = this;
    multiplyEach(root.world, root.joints, out, start);
    for (let i = 0; i < nodes.length; i++) {
      const { parentWorld, mount, world, joints } = nodes[i];
      if (mount) multiply(parentWorld, mount, world);
      multiplyByLocal(mount ? world : parentWorld, pose, i * NODE_SIZE, world);
      multiplyEach(world, joints, out, start);
    }
  }

  private include(node: Object3D): FlatNode {
    if (node === this.hierarchy.root) return this.root;
    if (!this.starts.has(node)) {
      const { node: parent, offset } = this.hierarchy.mountOf(node);
      const mount = offset.equals(IDENTITY) ? null : toRows(offset);
      // The root never moves, so a mount on it can stand in for it.
      const flat =
        mount && parent === this.hierarchy.root
          ? new FlatNode(mount, null)
          : new FlatNode(this.include(parent).world, mount);
      this.starts.set(node, this.nodes.length * NODE_SIZE);
      this.nodes.push(flat);
    }
    return this.nodes[this.starts.get(node)! / NODE_SIZE];
  }
}
